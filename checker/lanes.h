// Counting and pricing the parts of many guesses of pegs at once.
//
// A block stands for CK_WIDTH codes, its lanes. For each trait it has a row of that many bytes: 1
// where the lane has the trait, and else 0. A proof has 2^15 secrets at most, so 16 bits count
// them.
#ifndef CK_LANES_H
#define CK_LANES_H

#include "board.h"
#include "offers.h"

enum { CK_WIDTH = 64 };

// Where the rows of a code's traits, of one kind, start in a block.
typedef struct ck_spelling {
    uint16_t rows[CK_MAX_PEGS];
} ck_spelling;

ck_spelling ck_spell(uint64_t traits);

// Lays out codes by their spellings. The blocks last for the run.
const uint8_t *ck_new_blocks(ck_run *run, const ck_board *board, const ck_spelling *spellings,
                             const ck_code *codes, size_t count);

// Where the block that starts with a lane lies among them.
static inline size_t ck_block_at(const ck_board *board, size_t lane) {
    return lane * (size_t)(board->length * board->colors);
}

typedef uint16_t ck_sizes[CK_WIDTH];

// sizes[k] becomes the number of secrets that share k traits with each lane. None shares over
// `most`.
void ck_count_shared(int length, int most, const uint8_t *block, const ck_spelling *spellings,
                     ck_set secrets, ck_sizes *sizes);

// The prices of a scan in another form. A part of m secrets, up to `room`, has a price of m times
// `slope`, and one more for each secret beyond each of the `bends`. A larger part is endless.
typedef struct {
    int32_t slope;
    const uint32_t *bends;
    size_t bend_count;
    uint32_t room, secrets;
} ck_tariff;

// The result is in the scratch arena.
ck_tariff ck_tariff_of(ck_run *run, const int64_t *prices, size_t secrets);

// No finite price is as high: n secrets need under n^2 guesses.
#define CK_ENDLESS_LANE INT32_MAX

// Prices each lane: the slope for each secret but its `wins`, and the bends of its sets. Set i has
// sizes[i] secrets, in parts[i] even parts, or in one if `parts` is NULL. Returns the least price.
int32_t ck_price_lanes(const ck_tariff *tariff, int sets, ck_sizes *sizes, const int *parts,
                       const uint16_t *wins, int32_t *prices);

static inline int64_t ck_widened(int32_t price) {
    return price == CK_ENDLESS_LANE ? CK_ENDLESS : price;
}

#endif
