// Positions, and the bounds that the accepted claims give them.
#ifndef CK_POSITIONS_H
#define CK_POSITIONS_H

#include "rules.h"

// As a total, infinity: no finite one comes near it. As a number of guesses left, no cap.
#define CK_ENDLESS (INT64_C(1) << 44)

// A total less some guesses.
static inline int64_t ck_less(int64_t total, int64_t guesses) {
    return total < CK_ENDLESS ? total - guesses : CK_ENDLESS;
}

typedef struct {
    ck_set secrets, legal;
    int64_t left;
} ck_position;

bool ck_contains(ck_set set, ck_code code);

// The position after a row, and the image of a position. The image is in the scratch arena.
ck_position ck_after(ck_run *run, ck_arena *arena, const ck_game *game, const ck_position *position,
                     ck_code guess, int feedback);
ck_position ck_mapped(ck_run *run, const ck_game *game, const ck_position *position,
                      const ck_symmetry *symmetry);
bool ck_maps_onto_itself(ck_run *run, const ck_game *game, const ck_position *position,
                         const ck_symmetry *symmetry);

// The legal guesses after a row.
ck_set ck_still_legal(ck_run *run, ck_arena *arena, const ck_game *game, ck_set legal,
                      ck_code guess, int feedback);

typedef struct {
    ck_position position; // `left` is at most the number of secrets.
    int64_t least;
} ck_claim;

// A hash table. A hash only finds candidates: whole sets are compared.
typedef struct {
    ck_arena *arena;
    struct ck_slot *slots;
    size_t capacity, count, bytes;
} ck_claims;

// Empties a table that has its arena to itself.
void ck_forget(ck_run *run, ck_claims *claims);

// Could there be a claim about a position with these secrets and this many guesses left?
bool ck_may_be_claimed(const ck_claims *claims, ck_set secrets, int64_t left);

// 0 if there is no claim.
int64_t ck_claimed(const ck_claims *claims, const ck_position *position);

// Returns the position's claim, which lasts as long as the table and rises with later ones.
const ck_claim *ck_add_claim(ck_run *run, ck_claims *claims, const ck_game *game,
                             const ck_position *position, int64_t least);

#endif
