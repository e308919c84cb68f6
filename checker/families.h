// Scanning all the guesses of a peg board, a family at a time. families.c says why that is sound.
#ifndef CK_FAMILIES_H
#define CK_FAMILIES_H

#include "board.h"
#include "offers.h"

typedef struct {
    const struct ck_family *at;
    size_t count;
} ck_families;

// What it returns lasts for the run.
ck_families ck_list_families(ck_run *run, const ck_board *board, size_t codes);

void ck_scan_families(ck_run *run, const ck_board *board, ck_families families, ck_scan *scan);

#endif
