// Counting and sampling the secrets that fit some rows, on a peg board too big to list.
//
// A secret is built in steps: first how many pegs each color has, which settles the colors in
// common with every row, and then the color of each place, which settles the blacks. All partial
// secrets take a step together, and those that can no longer fit are dropped. When a step leaves
// more than `population`, it keeps that many, each with the same chance, and `scale` grows to
// match.
//
// So every secret that fits is equally likely to be found, and found * scale is an unbiased
// estimate of their number. If the scale is 1, nothing was thinned out, and these are all of them.
#ifndef PW_SAMPLE_H
#define PW_SAMPLE_H

#include "../game.h"

typedef struct {
    const pw_code *guesses;
    const uint8_t *blacks, *commons; // Common is black plus white.
    size_t count;
} pw_rows;

typedef struct {
    pw_codes found; // Distinct, in no useful order. They live in the task.
    double scale;
} pw_sample;

// Entry point. The population must be from 1 to 2^24.
pw_status pw_sample_secrets(pw_task *task, const pw_game *game, bool secrets_repeat, pw_rows rows,
                            size_t population, uint64_t seed, pw_sample *sample);

#endif
