// The legal guesses after a row, where the secrets alone do not tell them.
//
// In hard mode thousands of a position's guesses make the same few demands, such as "has an e". So
// a worker remembers its latest results, and neither filters nor hashes the same list again.
#ifndef PW_LEGALITY_H
#define PW_LEGALITY_H

#include "key.h"

typedef struct {
    pw_codes guesses;
    pw_key key; // Of those guesses.
} pw_legal;

typedef struct pw_legal_memo pw_legal_memo;

pw_key pw_guesses_key(pw_task *task, pw_codes guesses);

// For lists of up to `guesses` guesses. It lives in the task.
pw_legal_memo *pw_new_legal_memo(pw_task *task, size_t guesses);

// The list that it returns lasts only until the next call.
pw_legal pw_legal_after(pw_task *task, const pw_game *game, pw_legal_memo *memo, pw_legal before,
                        pw_code guess, int feedback);

#endif
