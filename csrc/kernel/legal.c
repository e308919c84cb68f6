#include "legal.h"

#include "partition.h"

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
        if (shown[place] && (copies > 1 || game->colors > 64))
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
    const uint64_t *letter_sets = game->letter_sets;
    size_t count = 0;
    for (size_t i = 0; i < guesses.count; i++) {
        pw_code word = legal[count] = guesses.at[i];
        count += (letter_sets[word] & letters) == letters;
    }
    demand demands[2 * PW_MAX_LENGTH];
    for (int left = list_demands(game, guess, feedback, demands); left--;) {
        size_t before = count;
        count = 0;
        for (size_t i = 0; i < before; i++) {
            pw_code word = legal[count] = legal[i];
            count += meets(game, pw_letters(game, word), demands[left]);
        }
    }
    pw_spend(task, 16 * guesses.count);
    return (pw_codes){legal, count};
}

static pw_codes keep_strict(pw_task *task, const pw_game *game, pw_codes guesses, pw_code guess,
                            int feedback) {
    pw_code *legal = PW_NEW(task, pw_code, guesses.count);
    pw_mark mark = task->top;
    uint16_t *feedbacks = PW_NEW(task, uint16_t, guesses.count);
    pw_score_guess(task, game, guess, guesses, feedbacks);
    size_t count = 0;
    for (size_t i = 0; i < guesses.count; i++) {
        legal[count] = guesses.at[i];
        count += feedbacks[i] == feedback;
    }
    pw_release(task, mark);
    return (pw_codes){legal, count};
}

pw_codes pw_still_legal(pw_task *task, const pw_game *game, pw_codes guesses, pw_code guess,
                        int feedback) {
    if (game->mode == PW_NORMAL)
        return guesses;
    return (game->mode == PW_HARD ? keep_hard : keep_strict)(task, game, guesses, guess, feedback);
}

pw_status pw_legal_guesses(pw_task *task, const pw_game *game, pw_codes guesses, pw_code guess,
                           int feedback, pw_codes *legal) {
    PW_ENTER(task);
    *legal = pw_still_legal(task, game, guesses, guess, feedback);
    return PW_OK;
}
