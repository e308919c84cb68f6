// Dropping the words that a set of secrets, and so every subset of it, has no use for.
//
// A word's feedback tells exactly the answers to two kinds of question: for each of its letters "is
// it in this place?", and for the nth copy of a letter "has the secret n or more of it?". A
// question is idle if all the secrets answer it alike. If one word asks every live question that
// another asks, its parts lie within the other's, and splitting a part never raises the total: the
// tree for the whole serves each piece. So the other word is dropped, unless it could win.
//
// This holds only in normal mode, where a guess does not restrict later guesses.
#ifndef PW_DOMINANCE_H
#define PW_DOMINANCE_H

#include "words.h"

pw_codes pw_drop_dominated_words(pw_task *task, const pw_game *game, pw_codes guesses,
                                 pw_codes secrets);

#endif
