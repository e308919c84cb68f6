// A game, as the kernels and the searches see it: what it can do, and never which one it is.
//
// Each kind of game is in rules/, where it fills in a `pw_rules` and extends `pw_game` with its own
// data. No file outside that folder looks inside a code.
#ifndef PW_GAME_H
#define PW_GAME_H

#include "task.h"

enum { PW_MAX_LENGTH = 12, PW_MAX_DEPTH = 200 };

// A secret or a guess. What its bits mean is up to the game's rules.
typedef uint64_t pw_code;

// Codes in ascending order, unless a function says that any order will do.
typedef struct {
    const pw_code *at;
    size_t count;
} pw_codes;

typedef enum { PW_NORMAL, PW_STRICT, PW_HARD } pw_mode;

typedef struct pw_rules pw_rules;   // See kernel/rules.h.
typedef struct pw_kernel pw_kernel; // See kernel/kernel.h.

typedef struct {
    const pw_rules *rules;
    const pw_kernel *kernel;
    pw_mode mode;
    int length;    // The places of a code, PW_MAX_LENGTH at most.
    int feedbacks; // Feedback is an index below this count, and the last one is the win.
    // Are there so few kinds of feedback that each can have a counter in a vector register? Then
    // the sizes of a guess's parts are cheap. Otherwise only their number is.
    bool few_feedbacks;
    // The work of scoring one pair, and of laying one code out in a lane. See pw_spend().
    unsigned pair_work, lane_work;
    // How likely each of the secrets `weighed` is, from 1 up. NULL if all are equally likely.
    const int64_t *weights;
    pw_codes weighed;
} pw_game;

// What the rows played so far have left: the possible secrets, and the legal guesses.
typedef struct {
    pw_codes secrets, guesses;
    int played;
} pw_position;

static inline int pw_win(const pw_game *game) { return game->feedbacks - 1; }

// The index of a code, if it is there.
size_t pw_locate(pw_codes codes, pw_code code);
bool pw_contains(pw_codes codes, pw_code code);

#endif
