// Refuting a cap by a few secrets that are hard to tell apart.
//
// A tree for a position is also a tree for any subset of its secrets: the same guesses are legal,
// as that depends only on the rows. So if a subset cannot be found in time, neither can the
// position. Small subsets are quick to search, and the same one turns up in many positions.
#ifndef PW_CLUSTERS_H
#define PW_CLUSTERS_H

#include "node.h"

// Is one of the node's clusters shown to have no tree within the cap? The node must have no illegal
// guesses.
bool pw_has_hopeless_cluster(pw_worker *worker, const pw_node *node);

#endif
