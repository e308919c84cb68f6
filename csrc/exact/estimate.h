// What a part is likely to cost. A lookahead tries the guesses whose parts have the least sum of
// these estimates. Nothing else depends on them, so a poor one cannot make a result wrong.
#ifndef PW_ESTIMATE_H
#define PW_ESTIMATE_H

#include <math.h>

#include "game.h"

// A part of m secrets needs 2m - 1 guesses at least. This is what each of its secrets is likely to
// need beyond that. It grows with the logarithm of m, and the more slowly, the more kinds of
// feedback a guess can tell apart: doubling a large part costs 0.39 guesses a secret with the 14
// kinds of four pegs, and 0.19 with Wordle's 243.
static inline double pw_crowding(const pw_game *game, double size) {
    return size > 2 ? 1.5 / log2(game->feedbacks) * log2((size + 10) / 12) : 0;
}

// The likely total of a part of equally likely secrets, in 1/1024 of a guess.
static inline int64_t pw_estimate_part(const pw_game *game, uint32_t size) {
    return (int64_t)(1024 * (size * (2 + pw_crowding(game, size)) - 1));
}

#endif
