// The game of a proof. What all games have is here, and each kind of game is in a file of its own.
#ifndef CK_RULES_H
#define CK_RULES_H

#include "json.h"

enum { CK_MAX_CODES = 1 << CK_GUESS_BITS, CK_MAX_PEGS = 12, CK_MAX_COLORS = 16, CK_MAX_NAME = 60 };

// A block is this many guesses in a row, from a multiple of that number on. Loops over its lanes
// are written so that compilers turn them into vector instructions.
enum { CK_LANES = 128 };

enum { CK_FEW_SECRETS = 24, CK_FEW_FEEDBACKS = 64 };

#define CK_OTHER_KEYS "the game lacks a key, or has an unknown one"

// A code is its index among the game's guesses.
typedef uint32_t ck_code;
#define CK_NO_CODE UINT32_MAX

// In ascending order.
typedef struct {
    const ck_code *at;
    size_t count;
} ck_set;

// Peg p of the image is color[p][peg place[p] of the code]. Where whites are told too, the colors
// must move alike in all places, and color[0] serves for all.
typedef struct {
    uint8_t place[CK_MAX_COLORS], color[CK_MAX_PEGS][CK_MAX_COLORS];
    int pegs, colors; // Only a table sets these.
} ck_symmetry;

typedef enum { CK_NORMAL, CK_HARD, CK_STRICT } ck_mode;

typedef struct ck_game ck_game;
typedef struct ck_scan ck_scan; // See offers.h.

// What a kind of game does. Its scoring must give the win exactly when the guess is the secret.
typedef struct {
    const char *name;
    // Fills in a game, of which only the kind and the mode are set.
    void (*read)(ck_run *run, const ck_json *rules, ck_game *game);
    int (*score)(const ck_game *game, ck_code guess, ck_code secret);
    // Scores some secrets, for a kind that does that faster than a table is read. It may be NULL.
    void (*score_all)(const ck_game *game, ck_code guess, ck_set secrets, uint16_t *feedbacks);
    // Does the work of ck_fewest_merged() if the secrets and the feedbacks are few. It may be NULL.
    size_t (*fewest_merged)(const ck_game *game, ck_set secrets);
    // Scores a block of guesses. Lanes past the last guess get any value. It may be NULL.
    void (*score_block)(const ck_game *game, ck_code first, ck_code secret, uint16_t *feedbacks);
    // Does a scan of a position in which every guess is legal. It may be NULL.
    void (*scan)(ck_run *run, const ck_game *game, ck_scan *scan);
    // Writes the guesses that hard mode allows after a row to `kept`, and counts them. It is NULL
    // if there is no hard mode.
    size_t (*hard_allows)(const ck_game *game, ck_code played, int feedback, ck_set guesses,
                          ck_code *kept);
    // A kind without symmetries ends the run when asked to read one, and has no `image`.
    ck_symmetry (*read_symmetry)(ck_run *run, const ck_game *game, const ck_json *spelling);
    ck_code (*image)(const ck_game *game, const ck_symmetry *symmetry, ck_code code);
} ck_game_kind;

struct ck_game {
    const ck_game_kind *kind;
    const void *details; // Only the kind's own functions read these.
    ck_mode mode;
    ck_set codes, secrets;
    const ck_text *names, **sorted_names; // The first is indexed by code.
    int feedbacks;                        // The last one is the win.
    const ck_text *feedback_names;
};

// Returns CK_NO_CODE if the value is not the name of a guess.
ck_code ck_code_named(const ck_game *game, const ck_json *name);

static inline int ck_score(const ck_game *game, ck_code guess, ck_code secret) {
    return game->kind->score(game, guess, secret);
}

// A name as a message shows it: in UTF-8, with "?" for any character that could break the line.
typedef struct {
    char text[4 * CK_MAX_NAME + 1];
} ck_label;

ck_label ck_shown(ck_text name);

// The rest helps the kinds to read their rules. What it returns lasts for the run.

// Copies a list of 1 to `most` strings.
const ck_text *ck_read_names(ck_run *run, const ck_json *list, size_t most);

// Returns pointers to the names in sorted order, and ends the run if two names are the same.
const ck_text **ck_sort_names(ck_run *run, const ck_text *names, size_t count);

// Gives the game one code for each name.
void ck_set_codes(ck_run *run, ck_game *game, const ck_text *names, size_t count);

// Gives the game its secrets, from a list that must name one or more codes in ascending order.
void ck_read_secrets(ck_run *run, ck_game *game, const ck_json *list);

// Returns whether hexadecimal digits are a permutation of `count` things, CK_MAX_COLORS at most.
bool ck_read_permutation(ck_run *run, const ck_json *digits, int count, uint8_t *out);

static inline ck_category ck_category_of(ck_run *run, uint32_t character) {
    return (ck_category)ck_heed(run, run->host->categorize(run->host->context, character));
}

static inline int ck_copies(const uint32_t *letters, int length, uint32_t letter) {
    int count = 0;
    for (int place = 0; place < length; place++)
        count += letters[place] == letter;
    return count;
}

#endif
