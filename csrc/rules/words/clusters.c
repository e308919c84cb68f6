#include "clusters.h"

#include <string.h>

// A word's hash is a sum over its letters, so leaving one out takes a subtraction. Words whose
// hashes collide only make a worse cluster, as any subset will do.
static uint32_t term(const pw_game *game, pw_code word, int place) {
    static const uint32_t factors[PW_MAX_LETTERS] = {
        0x9E3779B1, 0x85EBCA6B, 0xC2B2AE35, 0x27D4EB2F, 0x165667B1,
        0xD3A2646D, 0xFD7046C5, 0xB55A4F09, 0x7FEB352D, 0x846CA68B,
    };
    return pw_letters(game, word)[place] * factors[place];
}

typedef struct {
    uint32_t hash, count;
} pattern;

size_t pw_find_word_clusters(pw_task *task, const pw_game *game, pw_codes secrets, size_t least,
                             pw_cluster *clusters) {
    int bits = 4;
    while (((size_t)1 << bits) < 2 * secrets.count)
        bits++;
    size_t slots = (size_t)1 << bits, found = 0;
    pattern *patterns = PW_NEW(task, pattern, slots);
    uint32_t *hashes = PW_NEW_ZEROED(task, uint32_t, secrets.count);
    uint32_t *slot_of = PW_NEW(task, uint32_t, secrets.count);
    for (size_t i = 0; i < secrets.count; i++)
        for (int place = 0; place < game->length; place++)
            hashes[i] += term(game, secrets.at[i], place);

    for (int place = 0; place < game->length; place++) {
        memset(patterns, 0, slots * sizeof *patterns);
        uint32_t largest = 0;
        for (size_t i = 0; i < secrets.count; i++) {
            uint32_t hash = hashes[i] - term(game, secrets.at[i], place),
                     slot = hash >> (32 - bits);
            while (patterns[slot].count && patterns[slot].hash != hash)
                slot = (slot + 1) & (uint32_t)(slots - 1);
            patterns[slot_of[i] = slot].hash = hash;
            largest = ++patterns[slot].count > largest ? patterns[slot].count : largest;
        }
        for (uint32_t slot = 0; slot < slots && largest > least; slot++) {
            uint32_t count = patterns[slot].count;
            bool is_full = found == PW_MAX_CLUSTERS;
            if (count <= least || (is_full && count <= clusters[found - 1].count))
                continue;
            size_t at = is_full ? found - 1 : found++;
            for (; at && clusters[at - 1].count < count; at--)
                clusters[at] = clusters[at - 1];
            clusters[at] = (pw_cluster){PW_NEW(task, uint32_t, count), 0};
            for (uint32_t i = 0; i < secrets.count; i++)
                if (slot_of[i] == slot)
                    clusters[at].members[clusters[at].count++] = i;
        }
    }
    pw_spend(task, 6 * PW_NS * secrets.count * (size_t)game->length);
    return found;
}
