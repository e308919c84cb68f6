// Colors that a set of secrets cannot tell apart.
//
// If swapping two colors maps the set onto itself, a guess and its swapped twin split the set into
// parts that are images of each other. A color in no secret never scores, so where guesses may
// repeat a color, one such color can stand in for all of them. Either way only the lowest of the
// equivalent guesses needs a look, and that is the one that would win the tie.
#ifndef PW_COLORS_H
#define PW_COLORS_H

#include "pegs.h"

typedef struct {
    // Interchangeable colors form a class: its lowest color, and the next one up (or -1).
    int8_t first[PW_MAX_COLORS], next[PW_MAX_COLORS];
    uint32_t follows[PW_MAX_COLORS]; // The bit of the next color down in the class, or 0.
    unsigned needless;               // A bit for each color that a lower one stands in for.
    bool trivial;                    // No two colors are alike.
} pw_color_classes;

pw_color_classes pw_classify_colors(pw_task *task, const pw_game *game, pw_codes secrets);

bool pw_is_lowest_coloring(const pw_game *game, const pw_color_classes *classes, pw_code code);

// The lowest code that is equivalent to this one.
pw_code pw_lowest_recoloring(const pw_game *game, const pw_color_classes *classes, pw_code code);

// A bit for each color that is in no secret.
unsigned pw_absent_colors(pw_task *task, const pw_game *game, pw_codes secrets);

// The guesses whose absent colors are as low as they can be. See `drop_twins` in kernel/rules.h.
pw_codes pw_drop_peg_twins(pw_task *task, const pw_game *game, pw_codes guesses, pw_codes secrets);

#endif
