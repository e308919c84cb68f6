// Scanning all the guesses of a peg board, with sets of secrets as bits.
//
// A family is the guesses that hold the same colors. A secret has the same number c of colors in
// common with each of them, and then from 0 to c blacks. So by fact 6, one price is a bound for the
// whole family: that of splitting each such group of secrets evenly, into c + 1 parts. The group
// with all colors in common is special: one of it may be the win, which has no price, and the
// others have at least two pegs out of place.
#include "families.h"

#include <stdlib.h>

// Traits are listed here by the number of their bit.
typedef struct {
    ck_code code;
    uint8_t placed[CK_MAX_PEGS];
    uint64_t held;
} member;

typedef struct ck_family {
    uint8_t held[CK_MAX_PEGS];
    uint64_t bits; // The same, as a set.
    const member *first, *end;
} family;

static inline int lowest_bit(uint64_t bits) { return (int)ck_count_bits(~bits & (bits - 1)); }

static void list_bits(uint64_t bits, uint8_t *list) {
    for (; bits; bits &= bits - 1)
        *list++ = (uint8_t)lowest_bit(bits);
}

static int by_colors(const void *a, const void *b) {
    uint64_t x = ((const member *)a)->held, y = ((const member *)b)->held;
    return (x > y) - (x < y);
}

ck_families ck_list_families(ck_run *run, const ck_board *board, size_t codes) {
    member *members = CK_NEW(run, lasting, member, codes);
    for (ck_code code = 0; code < codes; code++) {
        members[code] = (member){.code = code, .held = board->traits[code].held};
        list_bits(board->traits[code].placed, members[code].placed);
    }
    qsort(members, codes, sizeof *members, by_colors);
    family *families = CK_NEW(run, lasting, family, codes);
    size_t count = 0;
    for (size_t i = 0; i < codes; i++) {
        if (!i || members[i].held != members[i - 1].held) {
            list_bits(members[i].held, families[count].held);
            families[count].bits = members[i].held;
            families[count++].first = &members[i];
        }
        families[count - 1].end = &members[i + 1];
    }
    return (ck_families){families, count};
}

// Up to 64 of a position's secrets, and sets of those.
typedef struct {
    uint64_t all, placed[CK_MAX_TRAITS], held[CK_MAX_TRAITS]; // The last two are by trait.
    uint64_t groups[CK_MAX_PEGS + 1]; // By the number of colors in common with the family in hand.
} slice;

// sharing[k] becomes the set of those that have exactly k of the traits.
CK_INLINE void compare(int length, uint64_t all, const uint64_t *having, const uint8_t *traits,
                       uint64_t *sharing) {
    uint64_t at_least[CK_MAX_PEGS + 2] = {all};
    CK_UNROLL
    for (int seen = 0; seen < length; seen++)
        CK_UNROLL
    for (int k = seen; k >= 0; k--)
        at_least[k + 1] |= at_least[k] & having[traits[seen]];
    CK_UNROLL
    for (int k = 0; k <= length; k++)
        sharing[k] = at_least[k] ^ at_least[k + 1];
}

// The price of a guess of the family in hand.
CK_INLINE int64_t price_of(int length, const ck_scan *scan, const slice *slices, size_t count,
                           const member *guess) {
    uint32_t sizes[CK_MAX_PEGS + 1][CK_MAX_PEGS + 1] = {{0}}; // By colors in common, then blacks.
    for (const slice *some = slices; some < slices + count; some++) {
        uint64_t blacks[CK_MAX_PEGS + 1] = {0};
        compare(length, some->all, some->placed, guess->placed, blacks);
        CK_UNROLL
        for (int c = 0; c <= length; c++) {
            CK_UNROLL
            for (int b = 0; b <= c; b++)
                sizes[c][b] += ck_count_bits(some->groups[c] & blacks[b]);
        }
    }
    int64_t price = 0;
    CK_UNROLL
    for (int c = 0; c <= length; c++) {
        CK_UNROLL
        for (int b = 0; b <= c; b++)
            price += c < length || b <= length - 2 ? scan->prices[sizes[c][b]] : 0;
    }
    return price;
}

// floors[m * (length + 1) + c] bounds the price of a group of m secrets with c colors in common.
static const int64_t *list_floors(ck_run *run, const ck_scan *scan, uint32_t length) {
    uint32_t count = (uint32_t)scan->position.secrets.count, losing = length > 1 ? length - 1 : 1;
    int64_t *floors = CK_NEW(run, scratch, int64_t, (count + 1) * (length + 1));
    for (uint32_t m = 1; m <= count; m++) {
        for (uint32_t c = 0; c < length; c++)
            floors[m * (length + 1) + c] = ck_even_price(scan, m, c + 1);
        int64_t lost = ck_even_price(scan, m, losing), won = ck_even_price(scan, m - 1, losing);
        floors[m * (length + 1) + length] = won < lost ? won : lost;
    }
    return floors;
}

// Colors that are in no secret never score. Where a guess may repeat one, the lowest of them gives
// the same parts as any. The others are needless, unless the scan is to mark each guess.
static uint64_t needless_colors(const ck_board *board, const ck_scan *scan, const slice *slices,
                                size_t count) {
    uint64_t absent = (UINT64_C(1) << board->colors) - 1;
    for (const slice *some = slices; some < slices + count; some++)
        for (int color = 0; color < board->colors; color++)
            absent &= ~((uint64_t)(some->held[color] != 0) << color);
    return board->repeats && !scan->marks ? absent & (absent - 1) : 0;
}

CK_INLINE void scan_slices(int length, ck_run *run, const ck_board *board, ck_families families,
                           ck_scan *scan, slice *slices, size_t count) {
    const int64_t *floors = list_floors(run, scan, (uint32_t)length);
    uint64_t needless = needless_colors(board, scan, slices, count);
    const family *end = families.at + families.count;
    for (const family *kin = families.at; kin < end && scan->limit > scan->enough; kin++) {
        if (kin->bits & needless)
            continue;
        uint32_t sizes[CK_MAX_PEGS + 1] = {0};
        for (slice *some = slices; some < slices + count; some++) {
            compare(length, some->all, some->held, kin->held, some->groups);
            CK_UNROLL
            for (int c = 0; c <= length; c++)
                sizes[c] += ck_count_bits(some->groups[c]);
        }
        int64_t floor = 0;
        CK_UNROLL
        for (int c = 0; c <= length; c++)
            floor += floors[sizes[c] * (uint32_t)(length + 1) + (uint32_t)c];
        for (const member *guess = kin->first; floor < scan->limit && guess < kin->end; guess++) {
            ck_offer(scan, guess->code, price_of(length, scan, slices, count, guess));
            run->work += 16 * count;
        }
    }
    ck_spend(run, 4 * count * families.count);
}

CK_HOT void ck_scan_families(ck_run *run, const ck_board *board, ck_families families,
                             ck_scan *scan) {
    ck_set secrets = scan->position.secrets;
    size_t count = (secrets.count + 63) / 64;
    slice *slices = CK_NEW(run, scratch, slice, count);
    for (size_t i = 0; i < secrets.count; i++) {
        slice *own = &slices[i / 64];
        uint64_t bit = UINT64_C(1) << i % 64;
        own->all |= bit;
        for (uint64_t rest = board->traits[secrets.at[i]].placed; rest; rest &= rest - 1)
            own->placed[lowest_bit(rest)] |= bit;
        for (uint64_t rest = board->traits[secrets.at[i]].held; rest; rest &= rest - 1)
            own->held[lowest_bit(rest)] |= bit;
    }
    // With a constant length, the compiler can unroll the loops.
    if (board->length == 4 && count == 1)
        scan_slices(4, run, board, families, scan, slices, 1);
    else if (board->length == 5 && count == 1)
        scan_slices(5, run, board, families, scan, slices, 1);
    else if (board->length == 4)
        scan_slices(4, run, board, families, scan, slices, count);
    else if (board->length == 5)
        scan_slices(5, run, board, families, scan, slices, count);
    else if (board->length == 6)
        scan_slices(6, run, board, families, scan, slices, count);
    else
        scan_slices(board->length, run, board, families, scan, slices, count);
}
