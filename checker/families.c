// Scanning all the guesses of a peg board, a family at a time.
//
// A family is the guesses that hold the same colors. A secret has the same number c of colors in
// common with each of them, and then from 0 to c blacks. So by fact 6, one price is a bound for the
// whole family: that of splitting each such group of secrets evenly, into c + 1 parts. The group
// with all colors in common is special: one of it may be the win, which has no price, and the
// others have at least two pegs out of place.
//
// Both steps count the traits that secrets share with each lane of a block: see lanes.h. The lanes
// are first families, and then the members of a family whose bound is low enough to matter.
#include "families.h"

#include <stdlib.h>

#include "lanes.h"

typedef struct ck_family {
    uint64_t held;
    const ck_code *members;
    size_t count;
    const uint8_t *blocks; // Of the members' placed traits.
} family;

typedef struct {
    uint64_t held;
    ck_code code;
} member;

static int by_colors(const void *a, const void *b) {
    const member *x = a, *y = b;
    return x->held != y->held ? (x->held > y->held) - (x->held < y->held)
                              : (x->code > y->code) - (x->code < y->code);
}

ck_families ck_list_families(ck_run *run, const ck_board *board, size_t codes) {
    member *members = CK_NEW(run, scratch, member, codes);
    ck_spelling *spellings = CK_NEW(run, lasting, ck_spelling, 2 * codes);
    for (ck_code code = 0; code < codes; code++) {
        members[code] = (member){board->traits[code].held, code};
        spellings[code] = ck_spell(board->traits[code].held);
        spellings[codes + code] = ck_spell(board->traits[code].placed);
    }
    qsort(members, codes, sizeof *members, by_colors);
    ck_code *sorted = CK_NEW(run, lasting, ck_code, codes);
    ck_code *firsts = CK_NEW(run, scratch, ck_code, codes);
    family *families = CK_NEW(run, lasting, family, codes);
    size_t count = 0;
    for (size_t i = 0; i < codes; i++) {
        sorted[i] = members[i].code;
        if (!i || members[i].held != members[i - 1].held) {
            firsts[count] = sorted[i];
            families[count++] = (family){.held = members[i].held, .members = &sorted[i]};
        }
        families[count - 1].count++;
    }
    ck_families all = {families, count, .held = spellings, .placed = spellings + codes};
    for (family *kin = families; kin < families + count; kin++)
        kin->blocks = ck_new_blocks(run, board, all.placed, kin->members, kin->count);
    all.blocks = ck_new_blocks(run, board, all.held, firsts, count);
    return all;
}

// One scan of a position.
typedef struct {
    ck_run *run;
    const ck_board *board;
    const ck_families *families;
    ck_scan *scan;
    ck_set secrets;
    ck_tariff tariff;
    uint64_t needless; // A bit for each color whose guesses can be passed over.
    int32_t *floors;   // By family: no member has a lower price.
    int32_t *lowest;   // Of the floors in each block.
    ck_code *groups;   // Room for all the secrets, for each number of colors in common.
} survey;

// Colors that are in no secret never score. Where a guess may repeat one, the lowest of them gives
// the same parts as any.
static uint64_t needless_colors(const ck_board *board, const ck_scan *scan) {
    uint64_t absent = (UINT64_C(1) << board->colors) - 1;
    for (size_t i = 0; i < scan->position.secrets.count; i++)
        absent &= ~board->traits[scan->position.secrets.at[i]].held;
    return board->repeats && !scan->marks_all ? absent & (absent - 1) : 0;
}

// Bounds the price of each family in a block, and returns the least of those floors.
CK_HOT static int32_t find_floors(const survey *self, size_t first) {
    int length = self->board->length, parts[CK_MAX_PEGS + 1];
    for (int common = 0; common <= length; common++)
        parts[common] = common < length ? common + 1 : length - 1;
    ck_sizes groups[CK_MAX_PEGS + 1], wins;
    ck_count_shared(length, length, self->families->blocks + ck_block_at(self->board, first),
                    self->families->held, self->secrets, groups);
    // A member may win or not. A win lowers the price of the bends, and that of a positive slope.
    for (size_t lane = 0; lane < CK_WIDTH; lane++) {
        uint16_t may_win = groups[length][lane] > 0;
        groups[length][lane] -= may_win;
        wins[lane] = self->tariff.slope > 0 ? may_win : 0;
    }
    return ck_price_lanes(&self->tariff, length + 1, groups, parts, wins, self->floors + first);
}

// Offers each member of a family.
CK_HOT static void open_family(const survey *self, const family *kin) {
    int length = self->board->length, win = length * (length + 1) / 2 + length;
    size_t count = self->secrets.count;
    ck_code *ends[CK_MAX_PEGS + 1];
    for (int common = 0; common <= length; common++)
        ends[common] = self->groups + (size_t)common * count;
    const ck_traits *traits = self->board->traits;
    uint64_t held = kin->held;
    for (const ck_code *secret = self->secrets.at, *end = secret + count; secret < end; secret++)
        *ends[ck_count_bits(traits[*secret].held & held)]++ = *secret;

    for (size_t first = 0; first < kin->count; first += CK_WIDTH) {
        ck_sizes
            parts[(CK_MAX_PEGS + 1) * (CK_MAX_PEGS + 2) / 2]; // By colors in common and blacks.
        for (int common = 0; common <= length; common++) {
            const ck_code *group = self->groups + (size_t)common * count;
            ck_count_shared(length, common, kin->blocks + ck_block_at(self->board, first),
                            self->families->placed, (ck_set){group, (size_t)(ends[common] - group)},
                            parts + common * (common + 1) / 2);
        }
        int32_t prices[CK_WIDTH];
        int32_t least = ck_price_lanes(&self->tariff, win, parts, NULL, parts[win], prices);
        for (size_t i = first; i < first + CK_WIDTH && i < kin->count && least < self->scan->limit;
             i++)
            ck_offer(self->scan, kin->members[i], ck_widened(prices[i - first]));
        ck_spend(self->run, 3 * count + 150);
    }
}

// Opens the families that matter and whose floor is from `least` to `most`.
static void open_between(const survey *self, int32_t least, int32_t most) {
    const ck_scan *scan = self->scan;
    for (size_t first = 0; first < self->families->count; first += CK_WIDTH) {
        int32_t lowest = self->lowest[first / CK_WIDTH];
        if (lowest > most || lowest >= scan->limit)
            continue;
        for (size_t i = first; i < first + CK_WIDTH && i < self->families->count; i++) {
            int32_t floor = self->floors[i];
            bool matters = ck_widened(floor) < scan->limit && scan->limit > scan->enough;
            if (matters && least <= floor && floor <= most &&
                !(self->families->at[i].held & self->needless))
                open_family(self, &self->families->at[i]);
        }
    }
}

void ck_scan_families(ck_run *run, const ck_board *board, const ck_families *families,
                      ck_scan *scan) {
    ck_arena mark = run->scratch;
    ck_set secrets = scan->position.secrets;
    size_t blocks = (families->count + CK_WIDTH - 1) / CK_WIDTH, lanes = blocks * CK_WIDTH;
    survey self = {
        .run = run,
        .board = board,
        .families = families,
        .scan = scan,
        .secrets = secrets,
        .tariff = ck_tariff_of(run, scan->prices, secrets.count),
        .needless = needless_colors(board, scan),
        .groups = CK_NEW(run, scratch, ck_code, (size_t)(board->length + 1) * secrets.count),
        .floors = CK_NEW(run, scratch, int32_t, lanes),
        .lowest = CK_NEW(run, scratch, int32_t, blocks),
    };
    int32_t least = CK_ENDLESS_LANE;
    for (size_t block = 0; block < blocks; block++) {
        self.lowest[block] = find_floors(&self, block * CK_WIDTH);
        least = self.lowest[block] < least ? self.lowest[block] : least;
        ck_spend(run, 3 * secrets.count + 50);
    }
    // The families with the least floor go first, as they are likely to lower the limit most.
    if (least < CK_ENDLESS_LANE) {
        open_between(&self, least, least);
        open_between(&self, least + 1, CK_ENDLESS_LANE);
    }
    ck_release(run, &run->scratch, mark);
}
