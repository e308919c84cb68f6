// Checking a claim: that every legal guess of its position costs at least so much.
#ifndef CK_CLAIMS_H
#define CK_CLAIMS_H

#include "costs.h"

// Is a guess shown to cost at least `least`?
bool ck_guess_costs(ck_prover *prover, const ck_position *position, ck_code guess, int64_t least);

// Ends the run unless every legal guess is shown to cost at least `least`, here or by another run
// of the team.
void ck_check_claim(ck_prover *prover, const ck_position *position, int64_t least,
                    const ck_symmetry *symmetries, size_t symmetry_count);

#endif
