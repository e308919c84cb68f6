// Entry points of the exact search. Threads may call them at once on one pw_search.
//
// Results follow the contract in exact.h, and count the guesses from the position on. Every secret
// of a position must be among its guesses, and in normal mode those must be all of the game's.
#ifndef PW_SEARCH_H
#define PW_SEARCH_H

#include "node.h"
#include "tree.h"

pw_status pw_search_solve(pw_task *task, const pw_search *search, pw_position position,
                          pw_total limit, pw_total *total);

// Does any tree keep the cap? That is often far quicker to find out than the total.
pw_status pw_search_has_tree(pw_task *task, const pw_search *search, pw_position position,
                             bool *found);

// The guesses to try, in order, with their bounds; and the least bound of those left out.
typedef struct {
    pw_code *guesses;
    pw_total *bounds;
    size_t count;
    pw_total skipped;
} pw_options;

pw_status pw_search_options(pw_task *task, const pw_search *search, pw_position position,
                            pw_total limit, pw_options *options);

// Tries `guesses` in their order, each under the limit and the best total before it. totals[i]
// stays 0 for a guess that is passed over, because another of the position dominates it or any tree
// will do and one is found. So only the best over all the options is the position's total.
// If `each` is wanted, none is passed over, and all are tried under `limit` itself. A guess need
// not be among the position's, which are those that may follow it.
pw_status pw_search_among(pw_task *task, const pw_search *search, pw_position position,
                          pw_codes guesses, pw_total limit, bool each, pw_total *totals);

// The legal guesses, less those that a symmetry maps to lower ones. They live in the task.
pw_status pw_search_distinct(pw_task *task, const pw_search *search, pw_position position,
                             pw_codes *distinct);

// A best guess, or a whole best tree, for a position that has one within the cap. With a penalty,
// any position with a guess left has a best guess.
pw_status pw_search_guess(pw_task *task, const pw_search *search, pw_position position,
                          pw_code *guess);
pw_status pw_search_tree(pw_task *task, const pw_search *search, pw_position position,
                         pw_tree *tree);

#endif
