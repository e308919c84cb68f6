// Bounding the cost of guesses, by the sizes of their parts and the claims so far.
#ifndef CK_COSTS_H
#define CK_COSTS_H

#include "sizes.h"

typedef struct {
    ck_counter counter;
    ck_claims claims;
    bool scans_leaves; // If so, a part has its scanned bound without a claim.
    ck_claims scanned; // The latest of those bounds. Each depends on its position alone.
} ck_prover;

ck_prover ck_new_prover(ck_run *run, const ck_game *game, bool scans_leaves);

// Is a guess shown to cost at least `least`?
bool ck_guess_costs(ck_prover *prover, const ck_position *position, ck_code guess, int64_t least);

// Ends the run unless every legal guess is shown to cost at least `least`, here or by another run
// of the team.
void ck_check_claim(ck_prover *prover, const ck_position *position, int64_t least,
                    const ck_symmetry *symmetries, size_t symmetry_count);

#endif
