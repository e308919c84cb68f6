// Going through the secrets that fit some rows, on a board too big to list. Unlike sampling, this
// cannot miss one, so it finds a secret if there is any, and else shows that there is none.
//
// For each stock that fits the colors in common, the pegs are placed by backtracking. A cell is one
// color in one place, and all that is known has one form: exactly n cells of some set are filled.
// Each place has one, each color has its stock, and each row's guess has its blacks. A set that has
// all its cells closes the rest, and one that needs all its open cells fills them. Neither step can
// lose a secret. When neither applies, one cell of the tightest set is tried filled, and then
// closed.
#ifndef PW_ENUMERATE_H
#define PW_ENUMERATE_H

#include "pegs.h"

// If it stops early, the scale is a rough one, from the share of the choices that it has been
// through.
pw_sample pw_enumerate_pegs(pw_task *task, const pw_game *game, pw_rows rows, pw_quota quota);

#endif
