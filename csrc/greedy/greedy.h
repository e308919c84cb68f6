// Playing by a greedy rule. These are entry points; a position must have a secret left.
//
// Given `families`, every guess of the game is legal and the position need not list them. A
// game with weights has no use for them.
#ifndef PW_GREEDY_H
#define PW_GREEDY_H

#include "kernel/rules.h"
#include "tree.h"

pw_status pw_greedy_guess(pw_task *task, const pw_game *game, const pw_families *families,
                          pw_greedy_kind kind, pw_position position, pw_code *guess);

// The whole strategy from a position. It lives in the task.
pw_status pw_greedy_tree(pw_task *task, const pw_game *game, const pw_families *families,
                         pw_greedy_kind kind, pw_position position, pw_tree *tree);

// The cost of each of the position's guesses, which may be in any order.
pw_status pw_greedy_costs(pw_task *task, const pw_game *game, pw_greedy_kind kind,
                          pw_position position, pw_cost *costs);

#endif
