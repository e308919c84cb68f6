// The symmetries of a board on which only the blacks are told.
//
// A black compares one place of the guess with the same place of the secret. So the places may be
// permuted, and each place's colors may be permuted on their own. That group is huge, and it leaves
// few positions that are not images of each other.
#ifndef PW_BLACKS_H
#define PW_BLACKS_H

#include "kernel/rules.h"

enum { PW_MAX_ITEMS = 52 }; // Places times colors. The table of 4x13 is the last under a gigabyte.

// For a `pw_tabulated` that has a board.
extern const pw_symmetries pw_black_symmetries;

#endif
