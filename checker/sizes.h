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

// A lower bound, which is final if the means that gave it can show no more.
typedef struct {
    int64_t least;
    bool is_final;
} ck_bound;

// What guessing each secret shows of the total of over two. It is no higher than the scanned bound,
// and where it is final it is the total itself.
ck_bound ck_try_secrets(ck_counter *counter, ck_set secrets, int64_t left, size_t fan);

// The scanned bound of a position is the least cost of a legal guess, by size bounds with the
// position's own fan. A guess that neither wins nor splits costs no less than a secret does, so it
// makes no difference here. This returns that bound or `wanted`, whichever is less. The prices are
// the size bounds for `fan`, and no secret may separate all the others: the scan ends at 2n.
int64_t ck_scanned_bound(ck_counter *counter, ck_position position, const int64_t *prices,
                         size_t fan, int64_t wanted);

#endif
