// 128-bit keys of sets. A set's key is the sum of its members' keys, so one pass over the secrets
// yields the keys of all the parts of a guess.
#ifndef PW_KEY_H
#define PW_KEY_H

#include "game.h"

typedef struct {
    uint64_t low, high;
} pw_key;

// Each purpose draws from its own range of inputs, so that their keys are unrelated.
#define PW_KEY_GUESS (UINT64_C(1) << 60)
#define PW_KEY_CAP (UINT64_C(2) << 60)
#define PW_KEY_IMAGES (UINT64_C(3) << 60)
#define PW_KEY_ROW (UINT64_C(4) << 60)
#define PW_KEY_REPLY (UINT64_C(5) << 60)
#define PW_KEY_WEIGHT (UINT64_C(6) << 60)

// The output function of SplitMix64.
static inline uint64_t pw_mix(uint64_t x) {
    x = (x ^ x >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    x = (x ^ x >> 27) * UINT64_C(0x94D049BB133111EB);
    return x ^ x >> 31;
}

// Two outputs of that generator, at positions that no other input uses.
static inline pw_key pw_key_of(uint64_t input) {
    const uint64_t step = UINT64_C(0x9E3779B97F4A7C15);
    return (pw_key){pw_mix((2 * input + 1) * step), pw_mix((2 * input + 2) * step)};
}

static inline pw_key pw_key_add(pw_key a, pw_key b) {
    return (pw_key){a.low + b.low, a.high + b.high};
}

static inline bool pw_key_equal(pw_key a, pw_key b) { return a.low == b.low && a.high == b.high; }

#endif
