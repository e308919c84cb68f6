// The guesses of a surveyed position, by rising size bound. See kernel/survey.h.
//
// Families are opened in the order of their own bounds, and only when a guess with so high a bound
// is wanted. No member is under its family's bound, so no guess is missed or comes too late.
#ifndef PW_SHORTLIST_H
#define PW_SHORTLIST_H

#include "node.h"

typedef struct pw_shortlist pw_shortlist;

// Does this node get its guesses from a survey, rather than from its table? Then so do its parts.
static inline bool pw_is_surveyed(const pw_worker *worker, const pw_node *node) {
    return worker->surveyor && node->count <= PW_MOST_SURVEYED;
}

// Surveys the node, and lowers its fan to what that finds. No guess with a bound of `limit` or more
// will be asked for. `floor` becomes the least bound of any guess, or a lower one that reaches the
// limit, or with no limit, the node's `enough`.
pw_shortlist *pw_new_shortlist(pw_worker *worker, pw_node *node, pw_total limit, pw_total *floor);

// Lowers the node's fan to the most parts of any guess, which takes a look at dozens of families.
// Returns whether the list rests on a higher fan, so that a new one would have higher bounds.
bool pw_lower_fan(pw_worker *worker, pw_node *node, const pw_shortlist *list);

// Makes guesses with equal bounds come by their codes, as those of a table do, and not by their
// families. That opens every family under the limit. No guess must have been given yet.
void pw_break_ties_by_code(pw_worker *worker, pw_shortlist *list, pw_total limit);

// Gives the next guess and its bound, if that is under `limit`. If not, `bound` is one that holds
// for all the guesses not given.
bool pw_next_listed(pw_worker *worker, pw_shortlist *list, pw_total limit, pw_code *guess,
                    pw_total *bound);

#endif
