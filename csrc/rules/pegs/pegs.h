// Mastermind's feedback, on any board.
//
// A code takes four bits a peg, the first peg highest, so that codes compare as their text does:
//
//     bit  63 ... 16   15-12   11-8    7-4     3-0
//          0           peg 0   peg 1   peg 2   peg 3       "1566" is 0x0455
//
// Feedback is ordered by the number of colors in common, then by blacks. It leaves out "all but one
// black, and one white", which cannot happen.
//
// The first half of a spelling holds each peg's color. The second half holds
// color * length + (earlier pegs of that color), which stands for "has that many and one more of
// this color".
#ifndef PW_PEGS_H
#define PW_PEGS_H

#include "kernel/rules.h"

enum { PW_MAX_COLORS = 16 };

typedef struct {
    pw_game game;
    int colors;
    bool secrets_repeat, guesses_repeat; // May such a code hold a color twice?
} pw_pegs;

pw_pegs pw_peg_game(const pw_kernel *kernel, pw_mode mode, int pegs, int colors,
                    bool secrets_repeat, bool guesses_repeat);

static inline const pw_pegs *pw_as_pegs(const pw_game *game) { return (const pw_pegs *)game; }
static inline int pw_colors(const pw_game *game) { return pw_as_pegs(game)->colors; }
static inline bool pw_guesses_repeat(const pw_game *game) {
    return pw_as_pegs(game)->guesses_repeat;
}

static inline int pw_peg(const pw_game *game, pw_code code, int place) {
    return (int)(code >> 4 * (game->length - 1 - place) & 15);
}

// The index of the feedback with `common` colors in common and no black.
static inline int pw_first_feedback(int common) { return common * (common + 1) / 2; }

// The number of codes, with or without repeated colors.
uint64_t pw_count_codes(const pw_game *game, bool repeats);

#endif
