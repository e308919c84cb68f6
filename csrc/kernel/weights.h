// Secrets that are not all equally likely. The weights of a game must sum to 2^34 at most.
#ifndef PW_WEIGHTS_H
#define PW_WEIGHTS_H

#include "key.h"

static inline int64_t pw_weight(const pw_game *game, pw_code secret) {
    return game->weights ? game->weights[pw_locate(game->weighed, secret)] : 1;
}

// The secrets again, the heaviest first, and of equal ones the lowest.
pw_codes pw_by_weight(pw_task *task, const pw_game *game, pw_codes secrets);

const int64_t *pw_weights_of(pw_task *task, const pw_game *game, pw_codes secrets);

// Says whether a set holds `image`, with the weight that `secret` has.
static inline bool pw_holds_alike(const pw_game *game, pw_codes set, pw_code secret,
                                  pw_code image) {
    return image == secret ||
           (pw_contains(set, image) && pw_weight(game, image) == pw_weight(game, secret));
}

// The key of a secret's image, which has the secret's weight.
static inline pw_key pw_image_key(const pw_game *game, pw_code secret, pw_code image) {
    pw_key key = pw_key_of(image);
    if (!game->weights)
        return key;
    pw_key scale = pw_key_of(PW_KEY_WEIGHT | (uint64_t)pw_weight(game, secret));
    return (pw_key){pw_mix(key.low ^ scale.low), pw_mix(key.high ^ scale.high)};
}

#endif
