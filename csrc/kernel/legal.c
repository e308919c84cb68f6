#include "legal.h"

#include "partition.h"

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
    pw_spend(task, guesses.count * PW_NS);
    return (pw_codes){legal, count};
}

pw_codes pw_still_legal(pw_task *task, const pw_game *game, pw_codes guesses, pw_code guess,
                        int feedback) {
    if (game->mode == PW_NORMAL)
        return guesses;
    return (game->mode == PW_HARD ? game->rules->keep_hard : keep_strict)(task, game, guesses,
                                                                          guess, feedback);
}

pw_status pw_legal_guesses(pw_task *task, const pw_game *game, pw_codes guesses, pw_code guess,
                           int feedback, pw_codes *legal) {
    PW_ENTER(task);
    *legal = pw_still_legal(task, game, guesses, guess, feedback);
    return PW_OK;
}
