// The codes of a board of pegs.
#ifndef CK_BOARD_H
#define CK_BOARD_H

#include <stdbool.h>
#include <stdint.h>

// Of the boards with CK_MAX_CODES codes at most, 4x16 and 8x8 have the most pegs times colors.
enum { CK_MAX_TRAITS = 64 };

// A code has two traits for each peg: "this color is in this place", and "this color is there more
// than n times". Blacks are the traits of the first kind that two codes share, and blacks plus
// whites those of the second. A set of traits is bits: colors * (the place, or n) + the color.
typedef struct {
    uint64_t placed, held;
} ck_traits;

typedef struct {
    int length, colors;
    bool repeats;      // This is true if a guess may hold a color twice.
    uint32_t *pegs;    // The colors of each code follow those of the code before it.
    ck_traits *traits; // By code.
} ck_board;

// Compilers know this for the instruction that counts bits.
static inline uint32_t ck_count_bits(uint64_t bits) {
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    bits = (bits + (bits >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    return (uint32_t)(bits * UINT64_C(0x0101010101010101) >> 56);
}

#endif
