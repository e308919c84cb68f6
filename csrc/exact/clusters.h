// Refuting a cap by a few secrets that are hard to tell apart.
//
// A tree for a position is also a tree for any subset of its secrets: the same guesses are legal,
// as that depends only on the rows. So if a subset cannot be found in time, neither can the
// position. Small subsets are quick to search, and the same one turns up in many positions.
#ifndef PW_CLUSTERS_H
#define PW_CLUSTERS_H

#include "node.h"

// Writes up to PW_MAX_CLUSTERS subsets of a node that are worth a look, and counts them. They live
// in the task. The node must have no illegal guesses.
size_t pw_clusters_of(pw_worker *worker, const pw_node *node, pw_node *subsets);

// Does a count, with no search, show that the guesses left cannot find all of a cluster's secrets?
bool pw_outlasts_guesses(pw_worker *worker, pw_node cluster);

#endif
