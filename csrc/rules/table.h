// Any game, from a table of its feedback. A code is an index into the game's guesses.
#ifndef PW_TABLE_H
#define PW_TABLE_H

#include "kernel/rules.h"

typedef struct {
    pw_game game;
    // feedback[rows[secret] * guesses + guess], in bytes, or in 16 bits for over 256 kinds.
    const void *feedback;
    const uint32_t *rows; // For each code. One that is never scored as a secret may have any row.
    size_t guesses;
    // If the table counts the blacks of every code of a board, in order: the board, and each code
    // at four bits a peg. Else `pegs` is NULL.
    int places, colors;
    const pw_code *pegs;
} pw_tabulated;

// Both arrays must last as long as the game.
pw_tabulated pw_tabulated_game(const pw_kernel *kernel, pw_mode mode, int feedbacks,
                               const void *feedback, const uint32_t *rows, size_t guesses);

// Gives such a table its board, which lets the search use its symmetries.
void pw_set_board(pw_tabulated *table, int places, int colors, const pw_code *pegs);

#endif
