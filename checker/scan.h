// A scan goes over the legal guesses of a position, and prices each by the sizes of its parts.
#ifndef CK_SCAN_H
#define CK_SCAN_H

#include "offers.h"

// What counting the parts of guesses needs for a whole run.
typedef struct {
    ck_run *run;
    const ck_game *game;
    // By secret, once it has been needed: the low byte of each guess's feedback, in whole blocks.
    uint8_t **rows;
    size_t high;       // Where the high bytes start in a row, or 0 if no feedback has one.
    uint32_t *tallies; // By feedback. All zero between uses.
} ck_counter;

ck_counter ck_new_counter(ck_run *run, const ck_game *game);

// Offers every legal guess that could matter.
void ck_scan_all(ck_counter *counter, ck_scan *scan);

// Offers just these guesses.
void ck_scan_some(ck_counter *counter, ck_scan *scan, ck_set guesses);

// A guess merges the secrets that get the feedback of an earlier one. This is the fewest that one
// of these secrets merges as the guess, or 2 if that is more.
size_t ck_fewest_merged(ck_counter *counter, ck_set secrets);

typedef struct {
    int feedback;
    ck_set secrets;
} ck_part;

typedef struct {
    ck_part *at; // The smallest first. The win is left out.
    size_t count;
} ck_parts;

// The parts are in the scratch arena.
ck_parts ck_split(ck_counter *counter, ck_set secrets, ck_code guess);

#endif
