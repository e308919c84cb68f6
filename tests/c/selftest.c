// Checks every kernel that this CPU can run against plain definitions, without Python. It is what
// runs under an emulator, for the instruction sets that the build machine lacks.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "exact/search.h"
#include "greedy/greedy.h"
#include "kernel/partition.h"
#include "rules/pegs/families.h"
#include "rules/table.h"
#include "rules/words/words.h"
#include "targets/targets.h"

static int checks;

#define CHECK(condition)                                                                           \
    do {                                                                                           \
        checks++;                                                                                  \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition);                \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

static uint64_t random_below(uint64_t bound) {
    static uint64_t state = 1;
    state = state * UINT64_C(6364136223846793005) + 1442695040888963407;
    return (state >> 33) % bound;
}

static pw_codes random_codes(pw_task *task, const pw_game *game, size_t count) {
    pw_code *codes = PW_NEW_ZEROED(task, pw_code, count);
    for (size_t i = 0; i < count; i++)
        for (int place = 0; place < game->length; place++)
            codes[i] = codes[i] << 4 | random_below((uint64_t)pw_colors(game));
    return (pw_codes){codes, count};
}

static pw_codes all_codes(pw_task *task, const pw_game *game) {
    size_t count = pw_count_codes(game, true);
    pw_code *codes = PW_NEW(task, pw_code, count);
    game->rules->list_codes(game, false, codes);
    return (pw_codes){codes, count};
}

static int peg_feedback(const pw_game *game, pw_code guess, pw_code secret) {
    int guessed[16] = {0}, hidden[16] = {0}, blacks = 0, common = 0;
    for (int place = 0; place < game->length; place++) {
        guessed[pw_peg(game, guess, place)]++;
        hidden[pw_peg(game, secret, place)]++;
        blacks += pw_peg(game, guess, place) == pw_peg(game, secret, place);
    }
    for (int color = 0; color < 16; color++)
        common += guessed[color] < hidden[color] ? guessed[color] : hidden[color];
    return blacks == game->length ? pw_win(game) : common * (common + 1) / 2 + blacks;
}

static int word_feedback(const pw_game *game, pw_code guess, pw_code secret) {
    const uint16_t *guessed = pw_letters(game, guess), *hidden = pw_letters(game, secret);
    bool used[PW_MAX_LENGTH] = {false};
    int feedback = 0;
    for (int place = 0; place < game->length; place++) {
        int digit = guessed[place] == hidden[place] ? 2 : 0;
        for (int other = 0; other < game->length && !digit; other++)
            if (!used[other] && hidden[other] != guessed[other] && hidden[other] == guessed[place])
                digit = used[other] = true;
        feedback = 3 * feedback + digit;
    }
    return feedback;
}

static void check_counts(pw_task *task, const pw_game *game,
                         int (*plain)(const pw_game *, pw_code, pw_code), pw_codes guesses,
                         pw_codes secrets) {
    size_t cells = guesses.count * (size_t)game->feedbacks;
    uint8_t *matrix = PW_NEW(task, uint8_t, 2 * guesses.count * secrets.count);
    uint32_t *counts = PW_NEW_ZEROED(task, uint32_t, cells);
    uint32_t *expected = PW_NEW_ZEROED(task, uint32_t, cells);
    CHECK(pw_score_matrix(task, game, guesses, secrets, matrix) == PW_OK);
    CHECK(pw_partition_counts(task, game, guesses, secrets, counts) == PW_OK);
    size_t wrong = 0;
    for (size_t g = 0; g < guesses.count; g++) {
        for (size_t s = 0; s < secrets.count; s++) {
            int feedback = plain(game, guesses.at[g], secrets.at[s]);
            size_t at = g * secrets.count + s;
            wrong += feedback != (pw_has_high_byte(game) ? ((uint16_t *)matrix)[at] : matrix[at]);
            expected[g * game->feedbacks + feedback]++;
        }
    }
    CHECK(wrong == 0);
    CHECK(memcmp(counts, expected, cells * sizeof *counts) == 0);
}

static void test_counts(pw_task *task, const pw_kernel *kernel) {
    static const size_t sizes[] = {1, 14, 15, 16, 17, 31, 32, 33, 63, 64, 65, 254, 255, 256, 1025};
    for (int pegs = 1; pegs <= PW_MAX_LENGTH; pegs++) {
        pw_pegs board = pw_peg_game(kernel, PW_NORMAL, pegs, pegs % 3 ? 4 + pegs : 16, true, true);
        for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
            pw_codes many = random_codes(task, &board.game, sizes[i]),
                     few = random_codes(task, &board.game, 3);
            check_counts(task, &board.game, peg_feedback, many, few);
            check_counts(task, &board.game, peg_feedback, few, many);
        }
        pw_codes equal = {PW_NEW_ZEROED(task, pw_code, 65537), 65537};
        check_counts(task, &board.game, peg_feedback, (pw_codes){equal.at, 1}, equal);
    }
}

static int total_of(const pw_tree *tree) {
    int total = 0;
    for (size_t node = 0; node < tree->count; node++)
        total += tree->wins[node] * tree->depths[node];
    return total;
}

// The pruned scan must give the same tree as costing every guess. Returns its total.
static int greedy_total(pw_task *task, pw_pegs board, pw_greedy_kind kind) {
    pw_codes codes = all_codes(task, &board.game);
    const pw_families *families;
    pw_tree pruned, plain;
    CHECK(pw_list_families(task, &board.game, &families) == PW_OK);
    pw_position start = {codes, codes, 0};
    CHECK(pw_greedy_tree(task, &board.game, families, kind, start, &pruned) == PW_OK);
    CHECK(pw_greedy_tree(task, &board.game, NULL, kind, start, &plain) == PW_OK);
    CHECK(pruned.count == plain.count);
    CHECK(memcmp(pruned.guesses, plain.guesses, plain.count * sizeof(pw_code)) == 0);
    return total_of(&pruned);
}

static void test_greedy(pw_task *task, const pw_kernel *kernel) {
    static const int published[] = {7471, 5801, 5696, 5722, 5668};
    for (pw_greedy_kind kind = PW_FIRST; kind <= PW_MOST_PARTS; kind++) {
        CHECK(greedy_total(task, pw_peg_game(kernel, PW_NORMAL, 4, 6, true, true), kind) ==
              published[kind]);
        greedy_total(task, pw_peg_game(kernel, PW_NORMAL, 5, 4, true, true), kind);
        greedy_total(task, pw_peg_game(kernel, PW_NORMAL, 6, 3, true, true), kind);
        greedy_total(task, pw_peg_game(kernel, PW_NORMAL, 9, 2, true, true), kind);
    }
}

// A guess's loss by the definition in survey.h, and its parts besides the win.
static int plain_loss(const pw_game *game, pw_code guess, pw_codes secrets, pw_levels levels,
                      int *fan) {
    int sizes[128] = {0};
    for (size_t i = 0; i < secrets.count; i++)
        sizes[peg_feedback(game, guess, secrets.at[i])]++;
    int loss = 1 - sizes[pw_win(game)], largest = 0;
    *fan = 0;
    for (int *size = sizes; size < sizes + pw_win(game); size++) {
        *fan += *size > 0;
        loss += *size - (*size > 0);
        for (int level = 0; level < levels.count; level++)
            loss += *size > levels.at[level] ? *size - levels.at[level] : 0;
        largest = *size > largest ? *size : largest;
    }
    return largest > levels.room ? PW_USELESS : loss;
}

// Each guess must have its true loss, and be within its family's bounds. A family that is left out
// for its twins, which gives it a fan of 0, must not hide the least loss or the most parts.
static void check_survey(pw_task *task, const pw_game *game, const pw_families *families,
                         pw_codes secrets, pw_levels levels) {
    const pw_surveyor *surveyor = game->rules->surveyor;
    const pw_survey *survey = surveyor->survey(task, game, families, secrets, levels);
    size_t wrong = 0, guesses = 0;
    int least[2] = {PW_USELESS, PW_USELESS}, most[2] = {0, 0}; // Of those kept, and of the others.
    for (size_t family = 0; family < families->count; family++) {
        pw_members members = surveyor->open(task, survey, family);
        int lowest = PW_USELESS, highest = 0, fan;
        for (size_t i = 0; i < members.count; i++, guesses++) {
            int loss = plain_loss(game, surveyor->member(survey, family, i), secrets, levels, &fan);
            wrong += loss != members.losses[i];
            lowest = loss < lowest ? loss : lowest;
            highest = fan > highest ? fan : highest;
        }
        wrong += lowest != members.least || highest != members.fan;
        bool is_twin = !survey->fans[family] && survey->losses[family] == PW_USELESS;
        wrong += !is_twin && (survey->losses[family] > lowest || survey->fans[family] < highest);
        wrong += survey->least[family / PW_BLOCK] > survey->losses[family];
        least[is_twin] = lowest < least[is_twin] ? lowest : least[is_twin];
        most[is_twin] = highest > most[is_twin] ? highest : most[is_twin];
    }
    CHECK(wrong == 0 && guesses == pw_count_codes(game, pw_guesses_repeat(game)));
    CHECK(least[0] <= least[1] && most[0] >= most[1] && survey->fan >= most[0]);

    uint16_t *feedbacks = PW_NEW(task, uint16_t, pw_round_up(secrets.count, PW_BLOCK));
    pw_code guess = random_codes(task, game, 1).at[0];
    surveyor->score(task, survey, guess, feedbacks);
    for (size_t i = 0; i < secrets.count; i++)
        wrong += feedbacks[i] != peg_feedback(game, guess, secrets.at[i]);
    CHECK(wrong == 0);
}

static void test_surveys(pw_task *task, const pw_kernel *kernel) {
    static const int boards[][3] = {{1, 5, true}, {2, 16, true}, {3, 9, false}, {4, 6, true},
                                    {5, 4, true}, {6, 3, true},  {7, 3, true},  {12, 2, true}};
    static const size_t sizes[] = {2, 3, 15, 16, 33, 65, 255, 256, 700};
    for (size_t b = 0; b < sizeof boards / sizeof *boards; b++) {
        bool repeats = boards[b][2];
        pw_pegs board =
            pw_peg_game(kernel, PW_NORMAL, boards[b][0], boards[b][1], repeats, repeats);
        const pw_families *families;
        CHECK(pw_list_families(task, &board.game, &families) == PW_OK);
        for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
            size_t all = pw_count_codes(&board.game, repeats), count = pw_min(sizes[i], all);
            pw_code *codes = PW_NEW(task, pw_code, all);
            board.game.rules->list_codes(&board.game, true, codes);
            // Low codes share their first pegs, so they leave large parts and absent colors.
            size_t step = i % 2 ? 1 : all / count;
            for (size_t kept = 0; kept < count; kept++)
                codes[kept] = codes[kept * step + random_below(step)];
            pw_codes secrets = {codes, count};
            int whole = (int)count;
            check_survey(task, &board.game, families, secrets, (pw_levels){.room = whole});
            check_survey(task, &board.game, families, secrets, (pw_levels){{3, 7, 270}, 3, whole});
            check_survey(task, &board.game, families, secrets, (pw_levels){{4}, 1, whole / 2});
        }
    }
}

typedef struct {
    const pw_search *search;
    pw_codes codes;
    pw_status status;
    int total;
} solver;

static void *solve(void *argument) {
    solver *self = argument;
    pw_task task;
    pw_tree tree;
    pw_task_init(&task, NULL, NULL);
    self->status =
        pw_search_tree(&task, self->search, (pw_position){self->codes, self->codes, 0}, &tree);
    self->total = self->status == PW_OK ? total_of(&tree) : 0;
    pw_task_free(&task);
    return NULL;
}

// Every thread runs the whole search on one cache, so they meet on the same entries all the time.
static void check_optimum(pw_task *task, pw_pegs board, int cap, size_t cache_bytes, int threads,
                          bool by_families, int total) {
    pw_search search = {&board.game, pw_cache_new(cache_bytes), PW_LEAST_TOTAL, cap, 0, 1 << 20, 0,
                        NULL};
    if (by_families)
        CHECK(pw_list_families(task, &board.game, &search.families) == PW_OK);
    solver solvers[4];
    pthread_t handles[4];
    for (int i = 0; i < threads; i++) {
        solvers[i] = (solver){.search = &search, .codes = all_codes(task, &board.game)};
        CHECK(i == 0 || pthread_create(&handles[i], NULL, solve, &solvers[i]) == 0);
    }
    solve(&solvers[0]); // This thread is the first, since WebAssembly has no other.
    for (int i = 0; i < threads; i++) {
        CHECK(i == 0 || pthread_join(handles[i], NULL) == 0);
        CHECK(solvers[i].total == total);
    }
    pw_cache_free(search.cache);
}

static void test_search(pw_task *task, const pw_kernel *kernel, int threads) {
    check_optimum(task, pw_peg_game(kernel, PW_STRICT, 4, 6, true, true), PW_UNCAPPED, 1 << 20,
                  threads, false, 5660);
    for (int by_families = 0; by_families < 2; by_families++) {
        pw_pegs classic = pw_peg_game(kernel, PW_NORMAL, 4, 6, true, true);
        // The first cache grows, and the second is full.
        check_optimum(task, classic, PW_UNCAPPED, 1 << 24, threads, by_families, 5625);
        check_optimum(task, classic, 5, 1 << 14, threads, by_families, 5626);
        check_optimum(task, pw_peg_game(kernel, PW_NORMAL, 5, 4, true, true), PW_UNCAPPED, 1 << 20,
                      threads, by_families, 3954);
        check_optimum(task, pw_peg_game(kernel, PW_NORMAL, 6, 3, true, true), PW_UNCAPPED, 1 << 20,
                      threads, by_families, 2649);
    }
}

// Words from an alphabet of four letters, two of which share a low byte if the alphabet is large.
static pw_words word_game(pw_task *task, const pw_kernel *kernel, pw_mode mode, int length,
                          bool large, pw_codes *words) {
    enum { WORDS = 150 };
    uint16_t *letters = PW_NEW_ZEROED(task, uint16_t, (size_t)length *WORDS);
    pw_code *codes = PW_NEW(task, pw_code, WORDS);
    for (size_t word = 0; word < WORDS; word++) {
        codes[word] = word;
        // Steps that share no factor with the number of possible words keep them distinct.
        for (size_t place = 0, rest = word * 40503; place < (size_t)length; place++, rest /= 4)
            letters[word * length + place] = (uint16_t)(large && rest % 4 == 3 ? 256 : rest % 4);
    }
    *words = (pw_codes){codes, WORDS};
    return pw_word_game(kernel, mode, length, letters, WORDS, PW_NEW(task, uint64_t, WORDS));
}

static pw_total least_total(pw_task *task, const pw_game *game, pw_codes words) {
    pw_search search = {game, pw_cache_new(1 << 20), PW_LEAST_TOTAL, PW_UNCAPPED, 0, 1 << 20, 0,
                        NULL};
    pw_total total;
    pw_position start = {words, words, 0};
    CHECK(pw_search_solve(task, &search, start, PW_NEVER, &total) == PW_OK);
    pw_cache_free(search.cache);
    return total;
}

// The Python tests hold the portable kernel's search to brute force, and this holds others to it.
static void test_words(pw_task *task, const pw_kernel *kernel, const pw_kernel *portable) {
    for (int length = 4; length <= PW_MAX_LETTERS; length++) {
        for (int large = 0; large < 2; large++) {
            pw_codes words;
            pw_words list =
                word_game(task, kernel, large ? PW_HARD : PW_NORMAL, length, large, &words);
            check_counts(task, &list.game, word_feedback, (pw_codes){words.at, 65}, words);
            pw_total total = least_total(task, &list.game, words);
            list.game.kernel = portable;
            CHECK(total == least_total(task, &list.game, words));
        }
    }
}

// The board 4x5 as a table must have the same counts and the same optimum.
static void test_table(pw_task *task, const pw_kernel *kernel) {
    pw_pegs board = pw_peg_game(kernel, PW_NORMAL, 4, 5, true, true);
    pw_codes codes = all_codes(task, &board.game);
    uint8_t *feedback = PW_NEW(task, uint8_t, codes.count *codes.count);
    uint32_t *rows = PW_NEW(task, uint32_t, codes.count);
    pw_code *indices = PW_NEW(task, pw_code, codes.count);
    CHECK(pw_score_matrix(task, &board.game, codes, codes, feedback) == PW_OK);
    for (uint32_t i = 0; i < codes.count; i++)
        indices[i] = rows[i] = i;
    pw_tabulated table =
        pw_tabulated_game(kernel, PW_NORMAL, board.game.feedbacks, feedback, rows, codes.count);
    pw_codes all = {indices, codes.count};
    check_counts(task, &table.game, table.game.rules->score_pair, (pw_codes){indices + 3, 300},
                 all);
    CHECK(least_total(task, &table.game, all) == 2463);
}

// Costs 20, 15 and 8 with a tolerance of 10: the first ties with the second but not with the third.
static void test_ties_that_are_not_transitive(void) {
    pw_leader leader = {10, 1000, 1000, UINT64_MAX, false};
    do {
        leader.unsure = false;
        pw_offer(&leader, 20, 1);
        pw_offer(&leader, 15, 2);
        pw_offer(&leader, 8, 3);
    } while (leader.unsure);
    CHECK(leader.order == 2);
}

static const pw_kernel *kernel_named(const char *name) {
    for (int index = 0;; index++) {
        CHECK(pw_kernel_at(index) != NULL);
        if (strcmp(pw_kernel_at(index)->name, name) == 0)
            return pw_kernel_at(index);
    }
}

// Usage: selftest KERNEL, or selftest threads
int main(int argc, char **argv) {
    CHECK(argc == 2);
    pw_task task;
    pw_task_init(&task, NULL, NULL);
    if (strcmp(argv[1], "threads") == 0) {
        test_search(&task, pw_kernel_at(0), 4);
    } else {
        const pw_kernel *kernel = kernel_named(argv[1]);
        test_counts(&task, kernel);
        test_greedy(&task, kernel);
        test_surveys(&task, kernel);
        test_search(&task, kernel, 1);
        test_words(&task, kernel, kernel_named("portable"));
        test_table(&task, kernel);
        test_ties_that_are_not_transitive();
    }
    pw_task_free(&task);
    printf("%s: %d passed, 0 failed\n", argv[1], checks);
    return 0;
}
