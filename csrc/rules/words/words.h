// Wordle's feedback, for a list of words.
//
// A code is a word's index in the list. Feedback is a number in base 3: grey 0, yellow 1, green 2,
// the first letter highest. A spelling holds each letter's low byte, and then each one's high byte.
#ifndef PW_WORDS_H
#define PW_WORDS_H

#include "kernel/rules.h"

enum { PW_MAX_LETTERS = 10 };

typedef struct {
    pw_game game;
    const uint16_t *letters;     // Of each word in turn, numbered from 0.
    const uint64_t *letter_sets; // Bit (letter % 64) for each letter of a word.
    size_t count;
    int alphabet; // The number of different letters.
} pw_words;

// Fills `letter_sets`, one for each word. Both arrays must last as long as the game.
pw_words pw_word_game(const pw_kernel *kernel, pw_mode mode, int length, const uint16_t *letters,
                      size_t count, uint64_t *letter_sets);

static inline const pw_words *pw_as_words(const pw_game *game) { return (const pw_words *)game; }

static inline const uint16_t *pw_letters(const pw_game *game, pw_code word) {
    return pw_as_words(game)->letters + word * (size_t)game->length;
}

#endif
