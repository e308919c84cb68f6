// Greedy choice among all guesses of a peg board, one color family at a time.
//
// A family is all the arrangements of one multiset of colors. The number of colors that a secret
// has in common with a guess is the same for the whole family, so it is counted once, and it sorts
// the secrets into groups. Within a group only the blacks are left to count. This prunes twice:
//
// - A group with c colors in common falls into at most c + 1 parts, whatever the arrangement. If
//   even the most even split of every group costs too much, the whole family is skipped.
// - A vector of guesses is dropped as soon as, in every lane, the groups counted so far and an even
//   split of the others cost too much.
#ifndef PW_FAMILIES_H
#define PW_FAMILIES_H

#include "colors.h"

typedef struct pw_family {
    pw_code lowest;               // The arrangement in ascending order.
    uint64_t numbers;             // Pegs of each color, four bits a color.
    uint8_t holds[PW_MAX_LENGTH]; // The second half of its spelling.
    size_t count;
    // planes[place * count + arrangement]. A vector may be read past the end.
    const uint8_t *planes;
} pw_family;

struct pw_families {
    pw_family *at;         // By lowest code.
    size_t count, largest; // `largest` is the most arrangements of any.
    uint8_t *holds;        // For each PW_BLOCK families, the holds of peg_planes.
};

static inline uint8_t *pw_holds_of_block(const pw_game *game, const pw_families *families,
                                         size_t block) {
    return families->holds + block * PW_BLOCK * (size_t)(pw_colors(game) * game->length);
}

static inline pw_code pw_arrangement(const pw_game *game, const pw_family *family, size_t index) {
    pw_code code = 0;
    for (int place = 0; place < game->length; place++)
        code = code << 4 | family->planes[place * family->count + index];
    return code;
}

const pw_families *pw_list_peg_families(pw_task *task, const pw_game *game);

// A summed rule's part costs, shifted down until every sum fits 16 bits, as two tables of bytes.
// They are rounded down, so a coarse sum that is over a limit proves that the true one is.
typedef struct {
    int shift;
    uint8_t low[PW_BYTE_MAX + 1], high[PW_BYTE_MAX + 1];
} pw_coarse_rule;

enum { PW_COARSE_MAX = 0xFE00 };

static inline uint32_t pw_coarsen(const pw_coarse_rule *coarse, pw_cost cost) {
    return cost >> coarse->shift < PW_COARSE_MAX ? (uint32_t)(cost >> coarse->shift)
                                                 : PW_COARSE_MAX;
}

typedef struct pw_family_scan {
    const pw_game *game;
    const pw_families *families;
    const pw_greedy_rule *rule;
    const pw_coarse_rule *coarse;
    pw_codes secrets;
    pw_color_classes colors;
    pw_cost floor; // No guess costs less.
    pw_order
        order_floor; // PW_IMPOSSIBLE if the possible secrets have been offered already, else 0.
    pw_leader *leader;
} pw_family_scan;

void pw_scan_peg_families(pw_task *task, const pw_game *game, const pw_families *families,
                          const pw_greedy_rule *rule, pw_codes secrets, bool secrets_offered,
                          pw_leader *leader);

// For the kernel.

static inline pw_cost pw_family_limit(const pw_family_scan *scan, const pw_family *family) {
    return pw_limit(scan->leader, scan->order_floor | family->lowest);
}

// Collects up to `most` families worth a look, from index *next on, and their lowest codes.
size_t pw_next_families(const pw_family_scan *scan, size_t *next, size_t most,
                        const pw_family **batch, pw_code *lowest);
void pw_offer_arrangement(const pw_family_scan *scan, const pw_family *family, size_t index,
                          pw_cost cost);

#endif
