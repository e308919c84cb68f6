// The vector kernels. They are written once, in the *.inc files, over a dozen operations on byte
// lanes; portable.c, avx2.c, avx512.c and neon.c each define those and include the rest.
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

#include "../bits.h"
#include "../game.h"

enum {
    PW_MAX_WIDTH = 64, // Rows are padded to a multiple of this, the widest vector.
    PW_BYTE_MAX = 255, // The most secrets that a byte lane can count.
    // A byte holds the feedback of a word's last five letters, and a second one that of the rest.
    PW_LETTERS_IN_BYTE = 5,
    PW_HIGH_WEIGHT = 243,
};

static inline bool pw_has_high_byte(const pw_game *game) { return game->feedbacks > 256; }

// A code is spelled for the kernels as 2 * length numbers. The first half holds each peg's color in
// all four bytes, since a 32-bit broadcast is a plain load. The second half holds
// color * length + (earlier pegs of that color): "has that many and one more of this color".
// For words, the halves hold each letter's low and high byte, both in all four bytes.
typedef uint32_t pw_spelling;

void pw_spell(const pw_game *game, pw_codes codes, pw_spelling *out);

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

// The guesses that are arrangements of one multiset of colors. See search/families.h.
typedef struct pw_family_scan pw_family_scan;

// A guess's loss is 1, and 1 more for each part that it has fewer than `ceiling`. If `sized`, it
// also has 1 for each secret of a part past `two_levels`, and again past `three_levels`. Losses
// stop at 254, and 255 marks a part past `room`.
typedef struct {
    const uint8_t *const *rows; // One for each secret of the set, PW_BYTE_MAX at most.
    size_t count;
    size_t first, end; // The lanes to do. `first` is a multiple of PW_MAX_WIDTH.
    size_t high;       // As in pw_scoring.
    bool sized;        // For pegs only.
    int enough;        // A loss of this or more may be understated, as far down as this.
    uint8_t ceiling, two_levels, three_levels, room;
    uint8_t *out;              // By lane.
    uint8_t least, most_parts; // Results, over those lanes. The win counts as a part.
} pw_losses;

struct pw_kernel {
    const char *name;
    size_t width;

    void (*score)(const pw_game *game, const pw_scoring *job);

    // Adds to sizes[value * width + lane] the number of rows with that value in that lane.
    // The rows are one vector each, adjacent, and at most PW_BYTE_MAX.
    void (*tally)(const uint8_t *rows, size_t count, int values, uint32_t *sizes);

    void (*find_losses)(const pw_game *game, pw_losses *job);

    // Offers the scan's leader every guess that could change its mind.
    void (*scan_families)(pw_task *task, const pw_family_scan *scan);
};

// The kernels that this build and this CPU can run, fastest first; NULL past the last.
const pw_kernel *pw_kernel_at(int index);

#if defined(__x86_64__) || defined(_M_X64)
#define PW_X86 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define PW_ARM 1
#endif

#endif
