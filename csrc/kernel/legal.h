// The guesses that a game's mode still allows after one more row.
#ifndef PW_LEGAL_H
#define PW_LEGAL_H

#include "game.h"

pw_codes pw_still_legal(pw_task *task, const pw_game *game, pw_codes guesses, pw_code guess,
                        int feedback);

// The same as an entry point. The result lives as long as the task and `guesses`.
pw_status pw_legal_guesses(pw_task *task, const pw_game *game, pw_codes guesses, pw_code guess,
                           int feedback, pw_codes *legal);

#endif
