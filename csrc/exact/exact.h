// Branch and bound for the least total number of guesses. README.md argues each step.
//
// The functions share one contract. A result under `limit` is the total itself. Any other result
// is a lower bound on it, and PW_NEVER means that no tree meets the cap.
#ifndef PW_EXACT_H
#define PW_EXACT_H

#include "candidates.h"

// If one of the secrets is best without any search, gives the total and that secret's index.
bool pw_has_plain_best(pw_worker *worker, const pw_node *node, pw_total *total, size_t *member);

// The best play from a node. A limit of 0 buys a bound for the price of one scan at most.
pw_bound pw_solve(pw_worker *worker, pw_node node, pw_total limit);

// The best play after a guess. It leaves the bounds that it found in the branches.
pw_total pw_evaluate(pw_worker *worker, pw_branching *branching, pw_total limit);

// The same, from the guess itself.
pw_total pw_try_guess(pw_worker *worker, const pw_node *node, pw_move move, pw_total limit);

// Gives each branch its size bound, and returns the bound that they make for the guess.
pw_total pw_bound_by_size(const pw_worker *worker, pw_branching *branching);

#endif
