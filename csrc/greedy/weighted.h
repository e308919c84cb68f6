// The greedy rules where secrets have weights. With equal weights each is its usual self.
//
// For parts of m secrets that weigh w in all, and whose heaviest weighs h, the cost is:
//
//     PW_LARGEST_PART   the largest w
//     PW_SQUARES        the sum of w * m, which goes with the number of secrets left on average
//     PW_ENTROPY        the sum of w * log2(w), in units of 2^-50 of the whole weight
//     PW_MOST_PARTS     the sum of w - h, which is the weight that the next guess cannot win
//
// Ties go to the heaviest possible secret, and then to the lowest code. PW_FIRST plays that secret.
#ifndef PW_GREEDY_WEIGHTED_H
#define PW_GREEDY_WEIGHTED_H

#include "kernel/cost.h"

void pw_weighted_costs(pw_task *task, const pw_game *game, pw_greedy_kind kind,
                       pw_position position, pw_cost *costs);

pw_code pw_weighted_guess(pw_task *task, const pw_game *game, pw_greedy_kind kind,
                          pw_position position);

#endif
