// Symmetries of a peg board: a permutation of the places with a permutation of the colors.
//
// Applying one to both a guess and a secret keeps their blacks and their colors in common, and so
// their feedback.
#ifndef PW_SYMMETRY_H
#define PW_SYMMETRY_H

#include "pegs.h"

extern const pw_symmetries pw_peg_symmetries;

#endif
