// Secrets that are not all equally likely. The weights of a game must sum to 2^34 at most.
#ifndef PW_WEIGHTS_H
#define PW_WEIGHTS_H

#include "game.h"

static inline int64_t pw_weight(const pw_game *game, pw_code secret) {
    return game->weights ? game->weights[pw_locate(game->weighed, secret)] : 1;
}

// The secrets again, the heaviest first, and of equal ones the lowest.
pw_codes pw_by_weight(pw_task *task, const pw_game *game, pw_codes secrets);

const int64_t *pw_weights_of(pw_task *task, const pw_game *game, pw_codes secrets);

#endif
