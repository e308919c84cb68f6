#include "words.h"

#include "clusters.h"
#include "dominance.h"
#include "rules/kernels.h"

static bool is_code(const pw_game *game, pw_code code) { return code < pw_as_words(game)->count; }

static void spell(const pw_game *game, pw_codes codes, pw_spelling *out) {
    int length = game->length;
    for (size_t i = 0; i < codes.count; i++, out += 2 * length) {
        const uint16_t *word = pw_letters(game, codes.at[i]);
        for (int place = 0; place < length; place++) {
            out[place] = (word[place] & 255u) * 0x01010101u;
            out[length + place] = (pw_spelling)(word[place] >> 8) * 0x01010101u;
        }
    }
}

static void score(const pw_game *game, const pw_scoring *job) {
    game->kernel->for_rules->score_words(game, job);
}

// What a row demands of later guesses in hard mode.
typedef struct {
    uint16_t letter;
    int place;  // Where a green stands, or -1.
    int copies; // For -1: how many of the letter the word must have.
} demand;

static int list_demands(const pw_game *game, pw_code guess, int feedback, demand *demands) {
    const uint16_t *word = pw_letters(game, guess);
    bool shown[PW_MAX_LENGTH];
    int count = 0;
    for (int place = game->length; place--; feedback /= 3) {
        shown[place] = feedback % 3;
        if (feedback % 3 == 2)
            demands[count++] = (demand){word[place], place, 0};
        int copies = 0;
        for (int later = place; later < game->length; later++)
            copies += shown[later] && word[later] == word[place];
        // One copy is settled by the sets of letters, if those are exact.
        if (shown[place] && (copies > 1 || pw_as_words(game)->alphabet > 64))
            demands[count++] = (demand){word[place], -1, copies};
    }
    return count;
}

static bool meets(const pw_game *game, const uint16_t *word, demand wanted) {
    if (wanted.place >= 0)
        return word[wanted.place] == wanted.letter;
    int copies = 0;
    for (int place = 0; place < game->length; place++)
        copies += word[place] == wanted.letter;
    return copies >= wanted.copies;
}

// Each test filters what the one before it left, so that every loop is short and has no branch.
static pw_codes keep_hard(pw_task *task, const pw_game *game, pw_codes guesses, pw_code guess,
                          int feedback) {
    uint64_t letters = 0;
    for (int place = game->length, rest = feedback; place--; rest /= 3)
        letters |= (uint64_t)(rest % 3 > 0) << pw_letters(game, guess)[place] % 64;
    if (!letters)
        return guesses;
    pw_code *legal = PW_NEW(task, pw_code, guesses.count);
    const uint64_t *letter_sets = pw_as_words(game)->letter_sets;
    size_t count = 0;
    for (size_t i = 0; i < guesses.count; i++) {
        pw_code word = legal[count] = guesses.at[i];
        count += (letter_sets[word] & letters) == letters;
    }
    demand demands[2 * PW_MAX_LENGTH];
    for (int left = list_demands(game, guess, feedback, demands); left--;) {
        size_t before = count;
        pw_spend(task, 2 * PW_NS * count);
        count = 0;
        for (size_t i = 0; i < before; i++) {
            pw_code word = legal[count] = legal[i];
            count += meets(game, pw_letters(game, word), demands[left]);
        }
    }
    pw_spend(task, PW_NS * guesses.count);
    return (pw_codes){legal, count};
}

// A row demands each of its green letters in its place, and each green or yellow one once more.
static pw_key demands_key(const pw_game *game, pw_code guess, int feedback) {
    pw_key key = {0, 0};
    for (int place = game->length; place--; feedback /= 3) {
        uint64_t letter = pw_letters(game, guess)[place];
        if (feedback % 3)
            key = pw_key_add(key, pw_key_of(PW_KEY_ROW | letter << 4 |
                                            (uint64_t)(feedback % 3 == 2 ? place : 15)));
    }
    return key;
}

static const pw_rules RULES = {
    .is_code = is_code,
    .spell = spell,
    .score = score,
    .keep_hard = keep_hard,
    .demands_key = demands_key,
    .drop_dominated = pw_drop_dominated_words,
    .find_clusters = pw_find_word_clusters,
};

pw_words pw_word_game(const pw_kernel *kernel, pw_mode mode, int length, const uint16_t *letters,
                      size_t count, uint64_t *letter_sets) {
    pw_words words = {{&RULES,
                       kernel,
                       mode,
                       length,
                       1,
                       false,
                       length * length * (length == 5 ? 1 : 2) / 4,
                       length * PW_NS,
                       NULL,
                       {NULL, 0}},
                      letters,
                      letter_sets,
                      count,
                      0};
    for (size_t word = 0; word < count; word++) {
        letter_sets[word] = 0;
        for (int place = 0; place < length; place++) {
            int letter = *letters++;
            letter_sets[word] |= UINT64_C(1) << letter % 64;
            words.alphabet = letter < words.alphabet ? words.alphabet : letter + 1;
        }
    }
    for (int place = 0; place < length; place++)
        words.game.feedbacks *= 3;
    return words;
}
