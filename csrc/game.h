// The rules of a game, and operations on lists of its codes.
#ifndef PW_GAME_H
#define PW_GAME_H

#include "task.h"

enum { PW_MAX_LENGTH = 12, PW_MAX_COLORS = 16, PW_MAX_LETTERS = 10, PW_MAX_DEPTH = 200 };

// A word is its index in the sorted list of all guesses. Pegs take four bits each, the first peg
// highest, so that codes compare as their text does:
//
//     bit  63 ... 16   15-12   11-8    7-4     3-0
//          0           peg 0   peg 1   peg 2   peg 3       "1566" is 0x0455
typedef uint64_t pw_code;

// Codes in ascending order, unless a function says that any order will do.
typedef struct {
    const pw_code *at;
    size_t count;
} pw_codes;

typedef enum { PW_NORMAL, PW_STRICT, PW_HARD } pw_mode;

typedef struct pw_kernel pw_kernel;

typedef struct {
    const pw_kernel *kernel;
    pw_mode mode;
    int length;
    int colors;          // Or letters in the alphabet.
    bool guesses_repeat; // May a guess hold a color twice?
    // For words, else NULL: each guess's letters, numbered from 0.
    const uint16_t *letters;
    const uint64_t *letter_sets; // Bit (letter % 64) for each letter of a word.
    size_t words;
    // Feedback is an index below this count, and the last one is the win. Pegs order it by the
    // number of colors in common, then by blacks, leaving out "all but one black, one white".
    // Words read it as a number in base 3: grey 0, yellow 1, green 2, the first letter highest.
    int feedbacks;
} pw_game;

// What the rows played so far have left: the possible secrets, and the legal guesses.
typedef struct {
    pw_codes secrets, guesses;
    int played;
} pw_position;

pw_game pw_peg_game(const pw_kernel *kernel, pw_mode mode, int pegs, int colors,
                    bool guesses_repeat);

// Fills `letter_sets`, one for each word. Both arrays must last as long as the game.
pw_game pw_word_game(const pw_kernel *kernel, pw_mode mode, int length, const uint16_t *letters,
                     size_t words, uint64_t *letter_sets);

static inline const uint16_t *pw_letters(const pw_game *game, pw_code word) {
    return game->letters + word * (size_t)game->length;
}

static inline int pw_win(const pw_game *game) { return game->feedbacks - 1; }

static inline int pw_peg(const pw_game *game, pw_code code, int place) {
    return (int)(code >> 4 * (game->length - 1 - place) & 15);
}

// The index of the feedback with `common` colors in common and no black.
static inline int pw_first_feedback(int common) { return common * (common + 1) / 2; }

bool pw_is_code(const pw_game *game, pw_code code);
// The index of a code, if it is there.
size_t pw_locate(pw_codes codes, pw_code code);
bool pw_contains(pw_codes codes, pw_code code);

// The number of peg codes, with or without repeated colors, and those codes in order.
uint64_t pw_count_codes(const pw_game *game, bool repeats);
void pw_list_codes(const pw_game *game, bool repeats, pw_code *out);

#endif
