// Symmetries of a peg board: a permutation of the places with a permutation of the colors.
//
// Applying one to both a guess and a secret keeps their feedback. So a set of secrets and its image
// have the same least total, and if the image is the set itself, a guess and its image are equally
// good. Nothing here needs to find every symmetry: one that is missed only costs time.
#ifndef PW_SYMMETRY_H
#define PW_SYMMETRY_H

#include "colors.h"
#include "key.h"

// Peg p of the image is color[peg place[p] of the code].
typedef struct {
    uint8_t place[PW_MAX_LENGTH], color[PW_MAX_COLORS];
} pw_symmetry;

pw_symmetry pw_identity(void);
pw_code pw_image(const pw_game *game, const pw_symmetry *symmetry, pw_code code);

// The symmetry that takes a set a to a set b, given those that take each to a common third set.
pw_symmetry pw_symmetry_between(const pw_game *game, const pw_symmetry *a, const pw_symmetry *b);

// The key of the set's image under a symmetry that is chosen from how the set uses places and
// colors. Sets that are images of each other nearly always get the same key.
pw_key pw_standard_key(const pw_game *game, pw_codes secrets, pw_symmetry *chosen);

// Symmetries that map a set onto itself.
typedef struct {
    pw_color_classes colors;
    pw_symmetry movers[PW_MAX_LENGTH * PW_MAX_LENGTH / 2]; // These also move places.
    int mover_count;
} pw_group;

void pw_find_group(const pw_game *game, pw_codes secrets, pw_group *group);

// False only if the group maps this guess to a lower one.
bool pw_is_lowest(const pw_game *game, const pw_group *group, pw_code guess);

#endif
