// What is known of each position's total, shared by any number of threads without blocking.
//
// The cache may forget or decline any entry, which costs time but never changes a result. It starts
// small and doubles as it fills, so a short search touches little of the memory it is allowed.
#ifndef PW_CACHE_H
#define PW_CACHE_H

#include "key.h"

// A number of guesses, summed over secrets, each times its weight. PW_NEVER stands for "not within
// the cap".
typedef int64_t pw_total;
#define PW_NEVER (((pw_total)1 << 57) - 1)

static inline pw_total pw_sum(pw_total a, pw_total b) {
    return a + b < PW_NEVER ? a + b : PW_NEVER;
}

// What a lower bound rests on, which tells how much of a certificate it needs.
typedef enum {
    PW_BY_SCAN,  // The sizes of the parts of each guess.
    PW_BY_PARTS, // Bounds of that first kind, for parts of each guess.
    PW_BY_MORE,
} pw_basis;

// A lower bound on a total, which is the total itself if `exact`.
typedef struct {
    pw_total least;
    bool exact;
    bool feasible; // Some tree is known to keep the cap.
    uint8_t basis; // A pw_basis.
} pw_bound;

typedef struct pw_cache pw_cache;

// NULL if there is no memory at all.
pw_cache *pw_cache_new(size_t most_bytes);
void pw_cache_free(pw_cache *cache);

// Has it grown so far that a look at it mostly waits for main memory?
bool pw_cache_is_large(const pw_cache *cache);

void pw_cache_prefetch(const pw_cache *cache, pw_key key);

// A bound of 0 if nothing is known.
pw_bound pw_cache_find(const pw_cache *cache, pw_key key);

// Adds this to what is known of the position. When full, smaller sets make way.
void pw_cache_store(pw_cache *cache, pw_key key, pw_bound bound, size_t secrets);

// The threads that share a cache also count there the guesses that they try, to show progress.
void pw_add_tries(pw_cache *cache, uint64_t tries);
uint64_t pw_tries(const pw_cache *cache);

#endif
