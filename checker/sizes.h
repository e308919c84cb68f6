// What the sizes of parts say of a position, without any claim.
//
// A `fan` that is passed in must hold for the position: no guess has more losing parts.
#ifndef CK_SIZES_H
#define CK_SIZES_H

#include "scan.h"

// With `fan` losing parts a guess at most, turn k wins fan^(k-1) games at most.
int64_t ck_size_bound(size_t secrets, size_t fan, int64_t left);

// The size bound of each size up to `secrets`, as prices. They are in the scratch arena.
const int64_t *ck_size_bounds(ck_run *run, size_t secrets, size_t fan, int64_t left);

// The most losing parts that a legal guess has.
size_t ck_fan_of(ck_counter *counter, ck_position position, size_t fan);

// The scanned bound of a position is the least cost of a legal guess, by size bounds with the
// position's own fan. A guess that neither wins nor splits costs no less than a secret does, so it
// makes no difference here. The bound is found in two stages, and the first is often enough.
typedef struct {
    ck_scan scan;
    int64_t bound; // No higher than the scanned bound.
    bool is_final;
} ck_first_stage;

// Tries the secrets, if they are few, and reads no legal guesses. The prices are size bounds.
ck_first_stage ck_try_secrets(ck_counter *counter, ck_position position, const int64_t *prices);

// Goes on with that scan, whose prices were for `fan`. The result does not depend on `fan`.
int64_t ck_scanned_bound(ck_counter *counter, ck_scan scan, size_t fan);

#endif
