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

#include "pegs.h"

// The population must be from 1 to 2^24.
pw_sample pw_sample_pegs(pw_task *task, const pw_game *game, pw_rows rows, size_t population,
                         uint64_t seed);

#endif
