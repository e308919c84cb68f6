// Lower bounds on a position's total from the sizes of parts alone. docs/proofs.md argues them.
#ifndef PW_BOUNDS_H
#define PW_BOUNDS_H

#include "shortlist.h"
#include "sizes.h"

enum { PW_HOPELESS = 255 };

// A bound for each guess of a node's table: one guess for every secret, plus the size bound of
// each part. It is base + losses[lane], unless the loss is PW_HOPELESS, for a guess that is
// useless.
typedef struct {
    pw_total base;
    uint8_t *losses;
    size_t lanes;       // Those that were scanned.
    pw_total rest;      // No other lane has a lower bound.
    pw_total floor;     // The least bound of all.
    pw_total *bounds;   // By lane, in place of `base` and `losses`, if the search is weighted.
    int64_t *estimates; // By lane, if this is a lookahead's scan of a large set. See estimate.h.
    pw_shortlist *shortlist; // In place of all but `floor`, if the node is surveyed.
} pw_scan;

// Scans far enough to find the floor and every guess under `limit`, and lowers the node's fan to
// what it finds. The node must have no illegal guesses.
pw_scan pw_scan_guesses(pw_worker *worker, pw_node *node, pw_total limit);

// Are most guesses likely to leave a part that is refuted without a table?
bool pw_has_crowded_parts(const pw_worker *worker, const pw_node *node);

// Moves a node that suits it to a table whose guesses are sorted by their number of parts. Scans of
// its subsets can then stop early.
bool pw_suits_tiers(const pw_worker *worker, const pw_node *node);
void pw_sort_into_tiers(pw_worker *worker, pw_node *node);

// Past this, a secret so seldom separates the others that a scan is the cheaper way to find out.
enum { PW_FEW_SECRETS = 24 };

// The bound from guessing each of a few secrets, or 0. If it is exact, `member` reaches it.
pw_bound pw_try_secrets(pw_worker *worker, const pw_node *node, size_t *member);

#endif
