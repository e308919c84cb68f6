// Every loop over lanes is written so that compilers turn it into vector instructions.
#include "lanes.h"

#include <string.h>

ck_spelling ck_spell(uint64_t traits) {
    ck_spelling spelling = {{0}};
    for (int trait = 0, count = 0; trait < CK_MAX_TRAITS; trait++)
        if (traits >> trait & 1)
            spelling.rows[count++] = (uint16_t)(trait * CK_WIDTH);
    return spelling;
}

const uint8_t *ck_new_blocks(ck_run *run, const ck_board *board, const ck_spelling *spellings,
                             const ck_code *codes, size_t count) {
    size_t bytes = ck_block_at(board, (count + CK_WIDTH - 1) / CK_WIDTH * CK_WIDTH);
    uint8_t *blocks = CK_NEW(run, lasting, uint8_t, bytes + CK_WIDTH);
    blocks += -(uintptr_t)blocks % CK_WIDTH; // A row then lies in one line of the CPU's cache.
    for (size_t i = 0; i < count; i++) {
        uint8_t *lane = blocks + ck_block_at(board, i - i % CK_WIDTH) + i % CK_WIDTH;
        for (int place = 0; place < board->length; place++)
            lane[spellings[codes[i]].rows[place]] = 1;
    }
    return blocks;
}

// out[k] becomes the sum, over the secrets, of the traits shared but k at most. It wraps around.
CK_INLINE void sum_shared(int length, int most, const uint8_t *block, const ck_spelling *spellings,
                          ck_set secrets, uint8_t (*out)[CK_WIDTH]) {
    uint8_t sums[CK_MAX_PEGS + 1][CK_WIDTH];
    CK_UNROLL
    for (int k = 1; k <= most; k++)
        for (size_t lane = 0; lane < CK_WIDTH; lane++)
            sums[k][lane] = 0;
    for (size_t i = 0; i < secrets.count; i++) {
        const uint16_t *rows = spellings[secrets.at[i]].rows;
        uint8_t shared[CK_WIDTH] = {0};
        CK_UNROLL
        for (int place = 0; place < length; place++)
            for (size_t lane = 0; lane < CK_WIDTH; lane++)
                shared[lane] += block[rows[place] + lane];
        CK_UNROLL
        for (uint8_t k = 1; k <= most; k++)
            for (size_t lane = 0; lane < CK_WIDTH; lane++)
                sums[k][lane] += k == most || shared[lane] < k ? shared[lane] : k;
    }
    CK_UNROLL
    for (int k = 1; k <= most; k++)
        for (size_t lane = 0; lane < CK_WIDTH; lane++)
            out[k][lane] = sums[k][lane];
}

// With constants, the compiler can unroll the loops and keep the sums in registers.
CK_INLINE void sum_in_length(int length, int most, const uint8_t *block,
                             const ck_spelling *spellings, ck_set secrets,
                             uint8_t (*sums)[CK_WIDTH]) {
    if (most <= 2)
        sum_shared(length, 2, block, spellings, secrets, sums);
    else if (most == 3)
        sum_shared(length, 3, block, spellings, secrets, sums);
    else
        sum_shared(length, length, block, spellings, secrets, sums);
}

CK_HOT void ck_count_shared(int length, int most, const uint8_t *block,
                            const ck_spelling *spellings, ck_set secrets, ck_sizes *sizes) {
    for (int k = 0; k <= most; k++)
        for (size_t lane = 0; lane < CK_WIDTH; lane++)
            sizes[k][lane] = (uint16_t)(k ? 0 : secrets.count);
    for (size_t first = 0; most && first < secrets.count; first += UINT8_MAX) {
        size_t rest = secrets.count - first;
        ck_set some = {secrets.at + first, rest < UINT8_MAX ? rest : UINT8_MAX};
        uint8_t sums[CK_MAX_PEGS + 1][CK_WIDTH];
        memset(sums[0], 0, CK_WIDTH);
        if (length == 4)
            sum_in_length(4, most, block, spellings, some, sums);
        else if (length == 5)
            sum_in_length(5, most, block, spellings, some, sums);
        else
            sum_in_length(length, most, block, spellings, some, sums);
        for (int k = 1; k <= most; k++) {
            for (size_t lane = 0; lane < CK_WIDTH; lane++) {
                uint8_t at_least = (uint8_t)(sums[k][lane] - sums[k - 1][lane]);
                sizes[k][lane] += at_least;
                sizes[k - 1][lane] -= at_least;
            }
        }
    }
}

// A bend is where the step of the prices rises, which is by 1.
ck_tariff ck_tariff_of(ck_run *run, const int64_t *prices, size_t secrets) {
    uint32_t *bends = CK_NEW(run, scratch, uint32_t, secrets), room = 0;
    while (room < secrets && prices[room + 1] < CK_ENDLESS)
        room++;
    ck_tariff tariff = {room ? (int32_t)prices[1] : 0, bends, 0, room, (uint32_t)secrets};
    for (uint32_t size = 1; size < room; size++)
        if (prices[size + 1] - prices[size] > prices[size] - prices[size - 1])
            bends[tariff.bend_count++] = size;
    return tariff;
}

// The secrets beyond a size, over all parts. An even split has all its parts on one side of a size.
CK_INLINE void count_beyond(uint32_t size, int sets, ck_sizes *sizes, const int *parts,
                            uint16_t *restrict beyond) {
    for (size_t lane = 0; lane < CK_WIDTH; lane++)
        beyond[lane] = 0;
    for (int i = 0; i < sets; i++) {
        uint32_t held = parts ? size * (uint32_t)parts[i] : size;
        uint16_t most = (uint16_t)(held < UINT16_MAX ? held : UINT16_MAX);
        for (size_t lane = 0; lane < CK_WIDTH; lane++)
            beyond[lane] += (uint16_t)((sizes[i][lane] > most ? sizes[i][lane] : most) - most);
    }
}

CK_HOT int32_t ck_price_lanes(const ck_tariff *tariff, int sets, ck_sizes *sizes, const int *parts,
                              const uint16_t *wins, int32_t *restrict prices) {
    ck_sizes beyond;
    for (size_t lane = 0; lane < CK_WIDTH; lane++)
        prices[lane] = tariff->slope * ((int32_t)tariff->secrets - wins[lane]);
    for (size_t bend = 0; bend < tariff->bend_count; bend++) {
        count_beyond(tariff->bends[bend], sets, sizes, parts, beyond);
        for (size_t lane = 0; lane < CK_WIDTH; lane++)
            prices[lane] += beyond[lane];
    }
    if (tariff->room < tariff->secrets) {
        count_beyond(tariff->room, sets, sizes, parts, beyond);
        for (size_t lane = 0; lane < CK_WIDTH; lane++)
            prices[lane] = beyond[lane] ? CK_ENDLESS_LANE : prices[lane];
    }
    int32_t least = CK_ENDLESS_LANE;
    for (size_t lane = 0; lane < CK_WIDTH; lane++)
        least = prices[lane] < least ? prices[lane] : least;
    return least;
}
