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

// The guesses to try, in order, with their bounds; and the least bound of those left out.
typedef struct {
    pw_code *guesses;
    pw_total *bounds;
    size_t count;
    pw_total skipped;
} pw_options;

pw_status pw_search_options(pw_task *task, const pw_search *search, pw_position position,
                            pw_total limit, pw_options *options);

// The best play that starts with one of `guesses`, which may be in any order. If the total is under
// the limit, `best` is the first guess that reaches it. It may pass over a guess that another of
// the position dominates, so only the best over all the options is the position's total.
pw_status pw_search_among(pw_task *task, const pw_search *search, pw_position position,
                          pw_codes guesses, pw_total limit, pw_total *total, pw_code *best);

// Records a result that was put together from calls to pw_search_among().
pw_status pw_search_remember(pw_task *task, const pw_search *search, pw_position position,
                             pw_bound bound);

// A best guess, or a whole best tree, for a position that has one within the cap.
pw_status pw_search_guess(pw_task *task, const pw_search *search, pw_position position,
                          pw_code *guess);
pw_status pw_search_tree(pw_task *task, const pw_search *search, pw_position position,
                         pw_tree *tree);

#endif
