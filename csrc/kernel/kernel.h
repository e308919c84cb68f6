// The vector kernels. They are written once, in the *.inc files, over a dozen operations on byte
// lanes. Each file in targets/ defines those for one instruction set, and includes the rest.
//
// A vector holds one byte for each of `width` guesses, and one secret is broadcast against it:
//
//                  lane 0   lane 1   lane 2  ...
//     plane 0        1        1        1             the first peg of each guess
//     plane 1        1        2        3             the second peg
//     ...
//     row of s       3        0        7             the feedback that each guess gets from s
#ifndef PW_KERNEL_H
#define PW_KERNEL_H

#include "bits.h"
#include "game.h"

enum {
    PW_MAX_WIDTH = 64, // Rows are padded to a multiple of this, the widest vector.
    PW_BYTE_MAX = 255, // The most secrets that a byte lane can count.
    // Past 256 kinds, feedback takes two bytes: low + PW_HIGH_WEIGHT * high. The weight is 3^5, so
    // that a word's last five letters fill the low byte.
    PW_HIGH_WEIGHT = 243,
};

static inline bool pw_has_high_byte(const pw_game *game) { return game->feedbacks > 256; }

// A code is spelled for the kernels as 2 * length numbers, whose meaning is up to the game's rules.
// A byte to be broadcast is best held four times over, since a 32-bit broadcast is a plain load.
typedef uint32_t pw_spelling;

// The feedback between codes in the lanes and `count` spelled ones: a row for each of those, padded
// to whole vectors with copies of its last lane.
typedef struct {
    pw_codes lanes; // In any order.
    bool lanes_are_guesses;
    const pw_spelling *spelled;
    size_t count;
    uint8_t *rows;
    size_t stride;
    size_t high; // How far after a feedback's low byte its high byte goes, if it has one.
} pw_scoring;

// A guess's loss says how far it falls short of splitting a set perfectly, in guesses summed over
// the secrets. It is 1, plus 1 for each part that the guess has fewer than `ceiling`.
//
// If `sized`, large parts count too. Two more guesses can find at most `two_levels` secrets of a
// part, so each further secret adds 1, and each beyond `three_levels` adds 1 again.
//
// Losses stop at 254. A loss of 255 marks a part of more than `room` secrets, which the guesses
// that are left cannot all find.
typedef struct {
    const uint8_t *const *rows; // One for each secret of the set, PW_BYTE_MAX at most.
    size_t count;
    size_t first, end; // The lanes to do. `first` is a multiple of PW_MAX_WIDTH.
    size_t high;       // As in pw_scoring.
    bool sized;        // Only for a game with few_feedbacks.
    int enough;        // A loss of this or more may be understated, as far down as this.
    int wanted;        // `enough` may fall as far as this, but stays above the least loss.
    uint8_t ceiling, two_levels, three_levels, room;
    uint8_t *out;              // By lane.
    uint8_t least, most_parts; // Results, over those lanes. The win counts as a part.
} pw_losses;

struct pw_kernel {
    const char *name;
    size_t width;

    // Adds to sizes[value * width + lane] the number of rows with that value in that lane.
    // The rows are one vector each, adjacent, and at most PW_BYTE_MAX.
    void (*tally)(const uint8_t *rows, size_t count, int values, uint32_t *sizes);

    void (*find_losses)(const pw_game *game, pw_losses *job);

    // sums[lane] becomes the weight of the job's rows that equal an earlier one in that lane. Of
    // the job it reads only the rows, their count, `end` and `high`, and it sets `most_parts`.
    void (*weigh_repeats)(pw_losses *job, const uint32_t *weights, uint32_t *sums);

    // out[lane] becomes the size of the largest part, and `least` the least of those. Of the job it
    // reads what weigh_repeats does.
    void (*find_largest)(pw_losses *job);

    const struct pw_rule_kernels *for_rules; // See rules/kernels.h.
};

#endif
