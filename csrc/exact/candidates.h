// The guesses of a position that are worth trying, in the order in which to try them.
#ifndef PW_CANDIDATES_H
#define PW_CANDIDATES_H

#include "bounds.h"

typedef struct {
    pw_move move;
    pw_total bound;
} pw_candidate;

typedef struct {
    size_t lane;
    pw_total bound;
} pw_rated_lane;

// Goes through a scan by rising bound, and passes over guesses that a symmetry maps to lower ones.
// In a search with a width, it goes through that many of them, the most promising first.
typedef struct {
    pw_node *node;
    pw_scan scan;
    int loss; // The cursor: lanes before `lane` with this loss, and all with less, are done.
    size_t lane;
    pw_rated_lane *heap; // The cursor of a scan with `bounds`: the guesses not yet given.
    size_t heap_count;
    size_t given;
    bool never_restarts;   // See pw_next_candidate().
    const pw_group *group; // Found only once a second guess is asked for.
    pw_rated_lane *chosen;
    size_t chosen_count, next_chosen;
    pw_total skipped; // After the last guess: the least bound of those left out for the limit.
} pw_candidates;

// Moves a node to the table that suits trying this many guesses without scanning them first.
void pw_prepare_to_try(pw_worker *worker, pw_node *node, size_t guesses);

// After that, the move for a guess. False if the guess has no place among the node's, which may
// have dropped it for one that is at least as good.
bool pw_find_move(const pw_worker *worker, const pw_node *node, pw_code guess, pw_move *move);

// The scan that a node needs for listing its guesses under `limit`.
pw_scan pw_scan_candidates(pw_worker *worker, pw_node *node, pw_total limit);

pw_candidates pw_candidates_of(pw_worker *worker, pw_node *node, pw_scan scan);

// Gives the next guess whose bound is under `limit`, which must not rise above the scan's. In a
// hard position it lowers the fan, or moves the node to a table in tiers, and starts again. So a
// lane holds only until the next call, and a guess may come twice. What it allocates must last
// until the last call.
bool pw_next_candidate(pw_worker *worker, pw_candidates *list, pw_total limit, pw_candidate *next);

#endif
