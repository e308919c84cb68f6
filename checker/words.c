// Games of words, such as Wordle. Feedback is a number in base 3: grey is 0, yellow is 1 and green
// is 2, and the first letter is the highest digit, so the win comes last.
#include <stdlib.h>
#include <string.h>

#include "rules.h"

enum { MAX_LETTERS = 10, CODE_POINTS = 0x110000 };

#define UNEVEN "the words must all have the same length, from 2 to 10"

typedef struct {
    int length;
    // By place and then by code, in whole blocks: numbers that are equal for equal letters.
    uint32_t *letters[MAX_LETTERS];
} spellings;

// Returns whether each code point is in the game's alphabet, or NULL if the game has none.
static const bool *read_alphabet(ck_run *run, const ck_json *rules) {
    const ck_json *alphabet = ck_find(run, rules, "alphabet");
    if (!alphabet)
        return NULL;
    ck_text text = alphabet->text; // Only a string has any.
    ck_expect(run, text.length, "the alphabet must be text, and not empty");
    bool *listed = CK_NEW(run, scratch, bool, CODE_POINTS);
    for (size_t i = 0; i < text.length; i++)
        listed[text.at[i]] = true;
    return listed;
}

// A mark, such as an accent, joins the letter before it. Returns the number of letters.
static int spell(ck_run *run, const bool *alphabet, ck_text word, ck_text *letters) {
    int count = 0;
    for (size_t i = 0; i < word.length; i++) {
        ck_category category = ck_category_of(run, word.at[i]);
        if (count && category == CK_MARK) {
            letters[count - 1].length++;
            continue;
        }
        bool is_letter = category == CK_LETTER || (alphabet && alphabet[word.at[i]]);
        ck_expect(run, is_letter, "a word has a non-letter");
        ck_expect(run, count < MAX_LETTERS, UNEVEN);
        letters[count++] = (ck_text){word.at + i, 1};
    }
    return count;
}

static int by_text(const void *a, const void *b) {
    return ck_compare(*(const ck_text *)a, *(const ck_text *)b);
}

static spellings number_letters(ck_run *run, const ck_game *game, const bool *alphabet) {
    ck_text word[MAX_LETTERS];
    int length = spell(run, alphabet, game->names[0], word);
    ck_expect(run, length >= 2, UNEVEN);
    size_t count = game->codes.count * (size_t)length, distinct = 0;
    ck_text *all = CK_NEW(run, scratch, ck_text, 2 * count), *sorted = all + count;
    for (size_t code = 0; code < game->codes.count; code++) {
        ck_expect(run, spell(run, alphabet, game->names[code], word) == length, UNEVEN);
        memcpy(all + code * (size_t)length, word, (size_t)length * sizeof *word);
    }
    qsort(memcpy(sorted, all, count * sizeof *all), count, sizeof *all, by_text);
    for (size_t i = 0; i < count; i++)
        if (!i || ck_compare(sorted[i], sorted[distinct - 1]))
            sorted[distinct++] = sorted[i];
    spellings self = {.length = length};
    for (int place = 0; place < length; place++) {
        self.letters[place] = CK_NEW(run, lasting, uint32_t, game->codes.count + CK_LANES);
        for (size_t code = 0; code < game->codes.count; code++) {
            const ck_text *letter = &all[code * (size_t)length + (size_t)place];
            const ck_text *found = bsearch(letter, sorted, distinct, sizeof *all, by_text);
            self.letters[place][code] = (uint32_t)(found - sorted);
        }
    }
    return self;
}

static void list_feedbacks(ck_run *run, ck_game *game, int length) {
    game->feedbacks = 1;
    for (int place = 0; place < length; place++)
        game->feedbacks *= 3;
    ck_text *names = CK_NEW(run, lasting, ck_text, (size_t)game->feedbacks);
    for (int feedback = 0; feedback < game->feedbacks; feedback++) {
        uint32_t *name = CK_NEW(run, lasting, uint32_t, (size_t)length);
        for (int place = length, rest = feedback; place--; rest /= 3)
            name[place] = (uint32_t)"byg"[rest % 3];
        names[feedback] = (ck_text){name, (size_t)length};
    }
    game->feedback_names = names;
}

static void read_words(ck_run *run, const ck_json *rules, ck_game *game) {
    const ck_json *guesses = ck_member(run, rules, "guesses");
    const ck_text *names = ck_read_names(run, guesses, CK_MAX_CODES);
    const bool *alphabet = read_alphabet(run, rules);
    ck_expect(run, rules->count == (alphabet ? 5u : 4u), CK_OTHER_KEYS);
    for (size_t i = 1; i < guesses->count; i++)
        ck_expect(run, ck_compare(names[i - 1], names[i]) < 0,
                  "the guesses are repeated, or not in order");
    ck_set_codes(run, game, names, guesses->count);
    ck_read_secrets(run, game, ck_member(run, rules, "answers"));
    spellings *self = CK_NEW(run, lasting, spellings, 1);
    *self = number_letters(run, game, alphabet);
    list_feedbacks(run, game, self->length);
    game->details = self;
}

// Scores `lanes` guesses from `first` on. The letters that are not green turn yellow from the left.
CK_INLINE void score_lanes(const spellings *self, ck_code first, size_t lanes, ck_code secret,
                           uint16_t *restrict feedbacks) {
    memset(feedbacks, 0, lanes * sizeof *feedbacks);
    for (int place = 0; place < self->length; place++) {
        const uint32_t *ours = self->letters[place] + first, green = self->letters[place][secret];
        int spare[CK_LANES];
        memset(spare, 0, lanes * sizeof *spare);
        for (int other = 0; other < self->length; other++) {
            const uint32_t *beside = self->letters[other] + first;
            uint32_t theirs = self->letters[other][secret];
            int is_earlier = other < place;
            for (size_t lane = 0; lane < lanes; lane++) {
                int gain = (theirs == ours[lane]) - (is_earlier & (beside[lane] == ours[lane]));
                spare[lane] += (beside[lane] != theirs) * gain;
            }
        }
        for (size_t lane = 0; lane < lanes; lane++) {
            int is_green = ours[lane] == green, is_shown = is_green | (spare[lane] > 0);
            feedbacks[lane] = (uint16_t)(3 * feedbacks[lane] + is_green + is_shown);
        }
    }
}

static int score(const ck_game *game, ck_code guess, ck_code secret) {
    uint16_t feedback;
    score_lanes(game->details, guess, 1, secret, &feedback);
    return feedback;
}

CK_HOT static void score_block(const ck_game *game, ck_code first, ck_code secret,
                               uint16_t *feedbacks) {
    score_lanes(game->details, first, CK_LANES, secret, feedbacks);
}

// Green letters must stay in place, and every letter that was shown must be used again.
CK_HOT static size_t hard_allows(const ck_game *game, ck_code played, int feedback, ck_set guesses,
                                 ck_code *kept) {
    const spellings *self = game->details;
    uint32_t shown[MAX_LETTERS];
    int greens[MAX_LETTERS], shown_count = 0, green_count = 0;
    for (int place = self->length; place--; feedback /= 3) {
        if (feedback % 3 == 2)
            greens[green_count++] = place;
        if (feedback % 3)
            shown[shown_count++] = self->letters[place][played];
    }
    // Each demand in turn thins out the list.
    size_t count = guesses.count;
    const ck_code *from = guesses.at;
    for (int i = 0; i < green_count; i++, from = kept) {
        const uint32_t *letters = self->letters[greens[i]], wanted = letters[played];
        size_t before = count;
        for (size_t at = count = 0; at < before; at++)
            count += letters[kept[count] = from[at]] == wanted;
    }
    for (int i = 0; i < shown_count; i++, from = kept) {
        int wanted = ck_copies(shown, shown_count, shown[i]);
        size_t before = count;
        for (size_t at = count = 0; at < before; at++) {
            ck_code guess = kept[count] = from[at];
            int copies = 0;
            for (int place = 0; place < self->length; place++)
                copies += self->letters[place][guess] == shown[i];
            count += copies >= wanted;
        }
    }
    if (from != kept)
        memcpy(kept, from, count * sizeof *kept);
    return count;
}

static ck_symmetry refuse_symmetry(ck_run *run, const ck_game *game, const ck_json *spelling) {
    (void)game, (void)spelling;
    ck_fail(run, CK_INVALID, "a word game has no symmetries");
}

const ck_game_kind ck_words = {
    .name = "words",
    .read = read_words,
    .score = score,
    .score_block = score_block,
    .hard_allows = hard_allows,
    .read_symmetry = refuse_symmetry,
};
