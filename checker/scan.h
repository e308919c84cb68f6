// A scan goes over the legal guesses of a position, and prices each by the sizes of its parts.
#ifndef CK_SCAN_H
#define CK_SCAN_H

#include "positions.h"

struct ck_scan {
    ck_position position;
    // Of a losing part, by its size. They start with 0, and no step is less than the one before,
    // except that they may stay at CK_ENDLESS from some size on.
    const int64_t *prices;
    int64_t limit;  // Only guesses whose price is under this matter.
    bool *marks;    // If given, each such guess is marked. Otherwise it lowers the limit.
    int64_t enough; // The scan may end once the limit is this low.
    ck_code last;   // The last guess that mattered, if any did.
};

static inline void ck_offer(ck_scan *scan, ck_code guess, int64_t price) {
    if (price >= scan->limit)
        return;
    scan->last = guess;
    if (scan->marks)
        scan->marks[guess] = true;
    else
        scan->limit = price;
}

// Fact 6: no split of some secrets into at most so many parts has a lower price than the even one.
// If that has an endless part, so has every split, and no limit is above CK_ENDLESS.
static inline int64_t ck_even_price(const ck_scan *scan, uint32_t secrets, uint32_t parts) {
    uint32_t size = secrets / parts, larger = secrets % parts;
    return (parts - larger) * scan->prices[size] + larger * scan->prices[size + (larger > 0)];
}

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
