// Scanning all the guesses of a peg board, a family at a time. families.c says why that is sound.
#ifndef CK_FAMILIES_H
#define CK_FAMILIES_H

#include "board.h"
#include "offers.h"

typedef struct {
    const struct ck_family *at;
    size_t count;
    const uint8_t *blocks;                   // Of the families' held traits.
    const struct ck_spelling *held, *placed; // By code.
} ck_families;

// What it returns lasts for the run.
ck_families ck_list_families(ck_run *run, const ck_board *board, size_t codes);

void ck_scan_families(ck_run *run, const ck_board *board, const ck_families *families,
                      ck_scan *scan);

#endif
