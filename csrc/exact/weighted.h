// Lower bounds where secrets have weights, or where one that misses the cap has a penalty.
//
// A tree in which no guess has more than `fan` losing replies wins at most 1, fan, fan^2 ... games
// on its first, second, third ... guess. A sum of weights times guesses is least when the heaviest
// secrets take the earliest of those places, so filling them in that order bounds the total. With
// equal weights and no penalty this is the size bound of bounds.h.
#ifndef PW_WEIGHTED_H
#define PW_WEIGHTED_H

#include "bounds.h"

// Gives each branch that bound, and returns the bound that they make for the guess.
pw_total pw_bound_by_weight(const pw_worker *worker, pw_branching *branching);

// As pw_scan_guesses() does. The scan has `bounds` in place of losses.
pw_scan pw_scan_weighted(pw_worker *worker, pw_node *node);

// If guessing one of the secrets is plainly best, gives the total and that secret's index. It
// always is with two secrets at most, or with one guess left.
bool pw_obvious_weighted(pw_worker *worker, const pw_node *node, pw_total *total, size_t *member);

#endif
