#include "dominance.h"

enum { MOST_QUESTIONS = 2 * PW_MAX_LENGTH, MOST_INDEX_BYTES = 1 << 26 };

// A word's questions, numbered letter * 2 * length + (a place, or length + earlier copies).
static void list_questions(const pw_game *game, pw_code code, uint32_t *questions) {
    const uint16_t *word = pw_letters(game, code);
    uint32_t length = (uint32_t)game->length;
    for (uint32_t place = 0; place < length; place++) {
        uint32_t earlier = 0;
        for (uint32_t other = 0; other < place; other++)
            earlier += word[other] == word[place];
        questions[place] = word[place] * 2 * length + place;
        questions[length + place] = word[place] * 2 * length + length + earlier;
    }
}

// Numbers the live questions from 1, and gives 0 to the idle ones.
static uint32_t *number_live(pw_task *task, const pw_game *game, pw_codes secrets, size_t *live) {
    size_t count = 2 * (size_t)game->length * (size_t)pw_as_words(game)->alphabet;
    uint32_t *numbers = PW_NEW_ZEROED(task, uint32_t, count), questions[MOST_QUESTIONS];
    for (size_t i = 0; i < secrets.count; i++) {
        list_questions(game, secrets.at[i], questions); // Those that this secret says yes to.
        for (int q = 0; q < 2 * game->length; q++)
            numbers[questions[q]]++;
    }
    *live = 0;
    for (size_t q = 0; q < count; q++)
        numbers[q] = numbers[q] && numbers[q] < secrets.count ? (uint32_t)++*live : 0;
    return numbers;
}

// Is there a column with a bit in all of these rows?
static bool any_in_all(const uint64_t *index, size_t stride, size_t columns, const uint32_t *rows,
                       size_t count) {
    enum { STEP = 8 };
    for (size_t first = 0; first * 64 < columns; first += STEP) {
        uint64_t common[STEP], any = 0;
        for (size_t w = 0; w < STEP; w++)
            common[w] = UINT64_MAX;
        for (size_t row = 0; row < count; row++)
            for (size_t w = 0; w < STEP; w++)
                common[w] &= index[rows[row] * stride + first + w];
        for (size_t w = 0; w < STEP; w++)
            any |= common[w];
        if (any)
            return true;
    }
    return false;
}

pw_codes pw_drop_dominated_words(pw_task *task, const pw_game *game, pw_codes guesses,
                                 pw_codes secrets) {
    pw_code *kept = PW_NEW(task, pw_code, guesses.count);
    pw_mark mark = task->top;
    size_t live, most = 2 * (size_t)game->length, stride = pw_round_up(guesses.count, 512) / 64;
    const uint32_t *numbers = number_live(task, game, secrets, &live);
    pw_spend(task, PW_NS * most * (guesses.count + secrets.count) * 2);
    if (8 * stride * live > MOST_INDEX_BYTES) {
        pw_release(task, mark);
        return guesses;
    }

    // Each word's live questions. Words with as many are chained, in order, from first[].
    uint32_t *asked = PW_NEW(task, uint32_t, most *guesses.count);
    uint32_t *next = PW_NEW(task, uint32_t, guesses.count), first[MOST_QUESTIONS + 1];
    for (size_t count = 0; count <= most; count++)
        first[count] = UINT32_MAX;
    for (uint32_t i = (uint32_t)guesses.count; i--;) {
        uint32_t questions[MOST_QUESTIONS], *own = asked + i * most;
        size_t count = 0;
        list_questions(game, guesses.at[i], questions);
        for (size_t q = 0; q < most; q++) {
            own[count] = numbers[questions[q]];
            count += own[count] != 0;
        }
        next[i] = first[count];
        first[count] = i;
    }

    // Words that ask more go first. index[question] has a bit for each kept word that asks it.
    uint64_t *index = PW_NEW_ZEROED(task, uint64_t, (live + 1) * stride);
    bool *keeps = PW_NEW_ZEROED(task, bool, guesses.count);
    size_t columns = 0;
    for (size_t count = most; count > 0; count--) {
        for (uint32_t i = first[count]; i != UINT32_MAX; i = next[i]) {
            const uint32_t *own = asked + i * most;
            pw_spend(task, PW_NS * (4 * most + count * (columns / 256 + 2)));
            if (any_in_all(index, stride, columns, own, count))
                continue;
            for (size_t q = 0; q < count; q++)
                index[own[q] * stride + columns / 64] |= UINT64_C(1) << columns % 64;
            columns++;
            keeps[i] = true;
        }
    }
    for (size_t i = 0; i < secrets.count; i++)
        keeps[pw_locate(guesses, secrets.at[i])] = true;
    size_t count = 0;
    for (size_t i = 0; i < guesses.count; i++) {
        kept[count] = guesses.at[i];
        count += keeps[i];
    }
    pw_release(task, mark);
    return (pw_codes){kept, count};
}
