// Games of words, such as Wordle. Feedback is a number in base 3: grey is 0, yellow is 1 and green
// is 2, and the first letter is the highest digit, so the win comes last.
#include <stdlib.h>
#include <string.h>

#include "rules.h"

enum { MAX_LETTERS = 10, CODE_POINTS = 0x110000 };

typedef struct {
    int length;
    const uint32_t *letters; // Each word has `length` numbers, which are equal for equal letters.
} spellings;

static const uint32_t *letters_of(const spellings *self, ck_code code) {
    return self->letters + (size_t)code * (size_t)self->length;
}

// Returns whether each code point is in the game's alphabet, or NULL if the game has none.
static const bool *read_alphabet(ck_run *run, const ck_json *rules) {
    const ck_json *alphabet = ck_find(run, rules, "alphabet");
    if (!alphabet)
        return NULL;
    ck_text text = ck_string(run, alphabet);
    ck_expect(run, text.length, CK_SENSELESS);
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
        ck_expect(run, count < MAX_LETTERS, CK_SENSELESS);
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
    ck_expect(run, length >= 2, CK_SENSELESS);
    size_t count = game->codes.count * (size_t)length, distinct = 0;
    ck_text *all = CK_NEW(run, scratch, ck_text, 2 * count), *sorted = all + count;
    for (size_t code = 0; code < game->codes.count; code++) {
        ck_expect(run, spell(run, alphabet, game->names[code], word) == length, CK_SENSELESS);
        memcpy(all + code * (size_t)length, word, (size_t)length * sizeof *word);
    }
    qsort(memcpy(sorted, all, count * sizeof *all), count, sizeof *all, by_text);
    for (size_t i = 0; i < count; i++)
        if (!i || ck_compare(sorted[i], sorted[distinct - 1]))
            sorted[distinct++] = sorted[i];
    uint32_t *letters = CK_NEW(run, lasting, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        const ck_text *found = bsearch(&all[i], sorted, distinct, sizeof *all, by_text);
        letters[i] = (uint32_t)(found - sorted);
    }
    return (spellings){length, letters};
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
    ck_expect(run, rules->count == (alphabet ? 5u : 4u) && guesses->count, CK_SENSELESS);
    for (size_t i = 1; i < guesses->count; i++)
        ck_expect(run, ck_compare(names[i - 1], names[i]) < 0, "the lists are amiss");
    ck_set_codes(run, game, names, guesses->count);
    ck_read_secrets(run, game, ck_member(run, rules, "answers"));
    spellings *self = CK_NEW(run, lasting, spellings, 1);
    *self = number_letters(run, game, alphabet);
    list_feedbacks(run, game, self->length);
    game->details = self;
}

// The letters that are not green turn yellow from the left.
static int score(const ck_game *game, ck_code guess, ck_code secret) {
    const spellings *self = game->details;
    const uint32_t *ours = letters_of(self, guess), *theirs = letters_of(self, secret);
    int feedback = 0;
    for (int place = 0; place < self->length; place++) {
        int spare = 0;
        for (int other = 0; other < self->length; other++)
            spare +=
                (ours[other] != theirs[other]) *
                ((theirs[other] == ours[place]) - (other < place && ours[other] == ours[place]));
        feedback = 3 * feedback + (ours[place] == theirs[place] ? 2 : spare > 0);
    }
    return feedback;
}

// Green letters must stay in place, and every letter that was shown must be used again.
static bool hard_allows(const ck_game *game, ck_code played, int feedback, ck_code guess) {
    const spellings *self = game->details;
    const uint32_t *before = letters_of(self, played), *now = letters_of(self, guess);
    uint32_t shown[MAX_LETTERS];
    int count = 0;
    for (int place = self->length; place--; feedback /= 3) {
        if (feedback % 3 == 2 && now[place] != before[place])
            return false;
        if (feedback % 3)
            shown[count++] = before[place];
    }
    for (int i = 0; i < count; i++)
        if (ck_copies(now, self->length, shown[i]) < ck_copies(shown, count, shown[i]))
            return false;
    return true;
}

static ck_symmetry refuse_symmetry(ck_run *run, const ck_game *game, const ck_json *spelling) {
    (void)game, (void)spelling;
    ck_fail(run, CK_INVALID, "a word game has no symmetries");
}

const ck_game_kind ck_words = {
    .name = "words",
    .read = read_words,
    .score = score,
    .hard_allows = hard_allows,
    .read_symmetry = refuse_symmetry,
};
