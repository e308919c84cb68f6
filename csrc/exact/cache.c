#ifdef __linux__
#define _DEFAULT_SOURCE
#include <sys/mman.h>
#endif

#include "cache.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "bits.h"

enum { WAYS = 3, FIRST_BUCKETS = 1 << 10, HUGE_PAGE = 1 << 21, SAMPLING = 64 };

// About what the largest cache of a CPU holds.
enum { NEAR_BUCKETS = 1 << 18 };

// A value is 0 in an empty slot. Its low bits rise with the bound, and then with a simpler basis:
//
//     63-61 log4(secrets), at most 7   60 exact   59 feasible   58-2 bound   1-0 3 - basis
enum { BOUND_SHIFT = 2, FEASIBLE_SHIFT = 59, EXACT_SHIFT = 60, SIZE_SHIFT = 61 };

// One cache line, which has room for 96 bits of each key. `version` is odd during a write, and a
// reader that sees it change finds nothing.
typedef struct {
    _Atomic uint32_t version, key_highs[WAYS];
    _Atomic uint64_t key_lows[WAYS], values[WAYS];
} bucket;

struct pw_cache {
    bucket *buckets;
    void *allocation;
    size_t capacity;         // Buckets allocated. The system backs only those that are touched.
    _Atomic size_t in_use;   // A power of two.
    char apart[64];          // Keeps writes below from slowing the reads above.
    _Atomic size_t inserted; // Estimated from one key in SAMPLING.
    _Atomic uint64_t tries;
};

#define READ(place) atomic_load_explicit(&(place), memory_order_acquire)
#define WRITE(place, value) atomic_store_explicit(&(place), value, memory_order_release)

pw_cache *pw_cache_new(size_t most_bytes) {
    pw_cache *cache = calloc(1, sizeof *cache);
    if (!cache)
        return NULL;
    size_t capacity = 1;
    while (capacity <= most_bytes / sizeof(bucket) / 2)
        capacity *= 2;
    while (capacity && !(cache->allocation = calloc(capacity + 1, sizeof(bucket))))
        capacity /= 2;
    if (!capacity) {
        free(cache);
        return NULL;
    }
    uintptr_t start = (uintptr_t)cache->allocation;
    cache->buckets = (bucket *)pw_round_up(start, sizeof(bucket));
    cache->capacity = capacity;
    atomic_init(&cache->in_use, pw_min(capacity, FIRST_BUCKETS));
#ifdef MADV_HUGEPAGE
    // Probes are random, so with small pages most would also miss the TLB. The start keeps small
    // pages, which a short search does not have to clear whole.
    uintptr_t from = pw_round_up(start + HUGE_PAGE / 4, HUGE_PAGE);
    uintptr_t to = (start + capacity * sizeof(bucket)) / HUGE_PAGE * HUGE_PAGE;
    if (from < to)
        madvise((void *)from, to - from, MADV_HUGEPAGE);
#endif
    return cache;
}

void pw_cache_free(pw_cache *cache) {
    if (cache)
        free(cache->allocation);
    free(cache);
}

static bucket *bucket_of(const pw_cache *cache, pw_key key) {
    return &cache->buckets[key.low & (READ(cache->in_use) - 1)];
}

static bool holds(bucket *home, int way, pw_key key) {
    return READ(home->key_lows[way]) == key.low && READ(home->key_highs[way]) == (uint32_t)key.high;
}

static bool try_lock(bucket *home) {
    uint32_t version = READ(home->version) & ~1u;
    return atomic_compare_exchange_strong(&home->version, &version, version + 1);
}

static void unlock(bucket *home) { WRITE(home->version, READ(home->version) + 1); }

// Returns whether the key is new.
static bool put(bucket *home, pw_key key, uint64_t value) {
    if (!try_lock(home))
        return false;
    int way = 0, smallest = 0;
    for (; way < WAYS && !holds(home, way, key); way++)
        if (READ(home->values[way]) < READ(home->values[smallest]))
            smallest = way;
    bool is_new = way == WAYS;
    if (is_new) {
        WRITE(home->key_lows[smallest], key.low);
        WRITE(home->key_highs[smallest], (uint32_t)key.high);
        WRITE(home->values[smallest], value);
    } else { // Both are true, so the higher bound stays, and the flags of either.
        uint64_t old = READ(home->values[way]), bounds = (UINT64_C(1) << FEASIBLE_SHIFT) - 1;
        uint64_t least = (old & bounds) > (value & bounds) ? old & bounds : value & bounds;
        WRITE(home->values[way], ((old | value) & ~bounds) | least);
    }
    unlock(home);
    return is_new;
}

// Other threads go on meanwhile. An entry that has not moved yet is merely not found.
static void grow(pw_cache *cache, size_t in_use) {
    if (!atomic_compare_exchange_strong(&cache->in_use, &in_use, 2 * in_use))
        return;
    for (bucket *old = cache->buckets; old < cache->buckets + in_use; old++) {
        if (!try_lock(old))
            continue;
        for (int way = 0; way < WAYS; way++) {
            pw_key key = {READ(old->key_lows[way]), READ(old->key_highs[way])};
            if (key.low & in_use && READ(old->values[way])) {
                put(old + in_use, key, READ(old->values[way]));
                WRITE(old->values[way], 0);
            }
        }
        unlock(old);
    }
}

bool pw_cache_is_large(const pw_cache *cache) { return READ(cache->in_use) > NEAR_BUCKETS; }

void pw_cache_prefetch(const pw_cache *cache, pw_key key) { pw_prefetch(bucket_of(cache, key)); }

pw_bound pw_cache_find(const pw_cache *cache, pw_key key) {
    bucket *home = bucket_of(cache, key);
    uint32_t version = READ(home->version);
    uint64_t value = 0;
    for (int way = 0; way < WAYS; way++)
        if (holds(home, way, key))
            value = READ(home->values[way]);
    if (version & 1 || READ(home->version) != version)
        value = 0;
    return (pw_bound){(pw_total)(value >> BOUND_SHIFT & PW_NEVER), value >> EXACT_SHIFT & 1,
                      value >> FEASIBLE_SHIFT & 1, value ? 3 - value % 4 : PW_BY_SCAN};
}

void pw_cache_store(pw_cache *cache, pw_key key, pw_bound bound, size_t secrets) {
    uint64_t value = (3u - bound.basis) | (uint64_t)bound.least << BOUND_SHIFT |
                     (uint64_t)bound.exact << EXACT_SHIFT |
                     (uint64_t)bound.feasible << FEASIBLE_SHIFT;
    while ((secrets /= 4) && value >> SIZE_SHIFT < 7)
        value += UINT64_C(1) << SIZE_SHIFT;
    if (!put(bucket_of(cache, key), key, value) || key.high % SAMPLING)
        return;
    size_t in_use = READ(cache->in_use);
    if (atomic_fetch_add(&cache->inserted, SAMPLING) > in_use && in_use < cache->capacity)
        grow(cache, in_use);
}

void pw_add_tries(pw_cache *cache, uint64_t tries) { atomic_fetch_add(&cache->tries, tries); }

uint64_t pw_tries(const pw_cache *cache) { return READ(cache->tries); }
