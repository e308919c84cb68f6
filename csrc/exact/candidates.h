// The guesses of a position that are worth trying, in the order in which to try them.
#ifndef PW_CANDIDATES_H
#define PW_CANDIDATES_H

#include "bounds.h"

typedef struct {
    size_t lane;
    pw_total bound;
} pw_candidate;

// Goes through a scan by rising bound, and passes over guesses that a symmetry maps to lower ones.
// In a search with a width, it goes through that many of them, the most promising first.
typedef struct {
    pw_node *node;
    pw_scan scan;
    int loss; // The cursor: lanes before `lane` with this loss, and all with less, are done.
    size_t lane;
    pw_candidate *heap; // The cursor of a scan with `bounds`: the guesses not yet given.
    size_t heap_count;
    size_t given;
    bool keeps_table;      // The node is not to be moved to a table in tiers, or not again.
    const pw_group *group; // Found only once a second guess is asked for.
    pw_candidate *chosen;
    size_t chosen_count, next_chosen;
    pw_total skipped; // After the last guess: the least bound of those left out for the limit.
} pw_candidates;

// Moves a node to the table that suits trying this many guesses without scanning them first.
void pw_prepare_to_try(pw_worker *worker, pw_node *node, size_t guesses);

// The scan that a node needs for listing its guesses under `limit`.
pw_scan pw_scan_candidates(pw_worker *worker, pw_node *node, pw_total limit);

pw_candidates pw_candidates_of(pw_worker *worker, pw_node *node, pw_scan scan);

// Gives the next guess whose bound is under `limit`, which must not rise above the scan's. In a
// hard position it moves the node to a table in tiers and starts again, so a lane holds only until
// the next call, and a guess may come twice. What it allocates must last until the last call.
bool pw_next_candidate(pw_worker *worker, pw_candidates *list, pw_total limit, pw_candidate *next);

#endif
