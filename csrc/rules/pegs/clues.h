// What the rows of a game say about the secret, for finding one without listing the board.
//
// A secret's stock is its number of pegs of each color, four bits a color. The stock alone settles
// the colors in common with every row, so it is chosen first.
#ifndef PW_CLUES_H
#define PW_CLUES_H

#include "pegs.h"

typedef struct {
    const pw_game *game;
    pw_rows rows;
    uint64_t *stocks;          // Of each row's guess.
    uint8_t *blacks, *commons; // Of each row's feedback. Common is black plus white.
} pw_clues;

pw_clues pw_read_clues(pw_task *task, const pw_game *game, pw_rows rows);

// Given the stock of the colors below `color`: bit n is set if that color may have n pegs.
unsigned pw_numbers_for(const pw_clues *clues, uint64_t stock, int color);

#define PW_NIBBLE_ONES UINT64_C(0x1111111111111111)

// Adds up sixteen numbers of four bits, whose sum must be 15 at most.
static inline int pw_sum_nibbles(uint64_t items) { return (int)(items * PW_NIBBLE_ONES >> 60); }

#endif
