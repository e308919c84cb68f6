// The size bound of every guess of a game, found a family at a time and with no table.
//
// A part of m secrets costs one guess for each, one more for each beyond the first, one more for
// each beyond the 1 + fan that two guesses can find, and so on. Call those numbers the levels. A
// guess that leaves parts of sizes m from n secrets then costs at least 2n - 1 + loss, where
//
//     loss = (1, unless the guess can win) + the sum, over parts and levels, of max(0, m - level).
//
// If a family's members all split some g secrets into k parts at most, then those parts hold no
// more than k * level secrets within a level. So max(0, g - k * level) bounds their share of the
// loss, for the whole family at once. Few families are left whose members need a look.
#ifndef PW_SURVEY_H
#define PW_SURVEY_H

#include "game.h"

// All the guesses of a game, sorted into families whose members can be bounded together.
typedef struct pw_families pw_families;

// With so many levels after the first, and so many secrets at most, a loss fits 15 bits. Further
// levels are left out, which only lowers a bound.
enum { PW_LEVELS = 3, PW_MOST_SURVEYED = 8191 };

// The loss of a guess that leaves a part of more than `room` secrets, or of a family whose members
// all do. A family also gets it, and a fan of 0, if each member has the parts of a lower guess.
enum { PW_USELESS = INT16_MAX };

// Families are bounded in blocks of this many.
enum { PW_BLOCK = 64 };

typedef struct {
    int at[PW_LEVELS], count; // After the first, which is 1, and below the number of secrets.
    int room;                 // The secrets that the guesses after this one can find.
} pw_levels;

// A game's rules extend this with the secrets, in the form that they score fastest.
typedef struct {
    int16_t *losses; // By family: no member has less. The last block is padded with PW_USELESS.
    int16_t *least;  // Of the losses in each block.
    uint8_t *fans;   // By family: no member has more parts besides the win. 0 in the padding.
    size_t blocks;
    int fan; // The highest of those.
} pw_survey;

typedef struct {
    const int16_t *losses; // By member. They last until the next family is opened.
    size_t count;
    int least, fan; // The least of the losses, and the most parts besides the win.
} pw_members;

typedef struct {
    // Do the families hold just these guesses, and so many each that a survey beats a table?
    bool (*suits)(const pw_game *game, const pw_families *families, pw_codes guesses);
    // The result lives in the task.
    pw_survey *(*survey)(pw_task *task, const pw_game *game, const pw_families *families,
                         pw_codes secrets, pw_levels levels);
    // The loss of each member of a family.
    pw_members (*open)(pw_task *task, const pw_survey *survey, size_t family);
    pw_code (*member)(const pw_survey *survey, size_t family, size_t index);
    // The feedback that any guess gets from each secret, padded to a multiple of PW_BLOCK.
    void (*score)(pw_task *task, const pw_survey *survey, pw_code guess, uint16_t *feedbacks);
} pw_surveyor;

#endif
