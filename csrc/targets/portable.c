// Byte lanes in plain C. This file is also the definition of each operation for the others.
#include <string.h>

#include "targets.h"

#define KERNEL pw_portable_kernel
#define KERNEL_NAME "portable"
#define TARGET
#define OP static inline

// Unrolled copies of these lane loops take minutes to compile, for little gain.
#undef PW_UNROLL
#define PW_UNROLL
#define WITH_LENGTH(length, function, ...) function(length, __VA_ARGS__)

enum { WIDTH = 16 };

typedef struct {
    uint8_t lane[WIDTH];
} vec;

#define EACH_LANE(expression)                                                                      \
    vec result;                                                                                    \
    for (int i = 0; i < WIDTH; i++)                                                                \
        result.lane[i] = (uint8_t)(expression);                                                    \
    return result

OP vec load(const uint8_t *from) { EACH_LANE(from[i]); }
OP void store(uint8_t *to, vec v) { memcpy(to, v.lane, WIDTH); }
OP vec splat(int byte) { EACH_LANE(byte); }
// The same, from a word that holds the byte four times.
OP vec spread(uint32_t word) { EACH_LANE(word); }

OP vec add(vec a, vec b) { EACH_LANE(a.lane[i] + b.lane[i]); }
OP vec sub(vec a, vec b) { EACH_LANE(a.lane[i] - b.lane[i]); }
OP vec least(vec a, vec b) { EACH_LANE(a.lane[i] < b.lane[i] ? a.lane[i] : b.lane[i]); }
OP vec most(vec a, vec b) { EACH_LANE(a.lane[i] > b.lane[i] ? a.lane[i] : b.lane[i]); }
// a - b, or 0 if that is negative.
OP vec excess(vec a, vec b) { return sub(most(a, b), b); }
OP vec both(vec a, vec b) { EACH_LANE(a.lane[i] & b.lane[i]); }
OP vec either(vec a, vec b) { EACH_LANE(a.lane[i] | b.lane[i]); }
OP vec high_nibble(vec v) { EACH_LANE(v.lane[i] >> 4); }

// 255 where equal, else 0.
OP vec equal(vec a, vec b) { EACH_LANE(a.lane[i] == b.lane[i] ? 255 : 0); }
// One more than `count` where equal.
OP vec count_equal(vec count, vec a, vec b) { return sub(count, equal(a, b)); }

// Bit i says whether lane i is equal.
OP uint64_t equal_bits(vec a, vec b) {
    uint64_t bits = 0;
    for (int i = 0; i < WIDTH; i++)
        bits |= (uint64_t)(a.lane[i] == b.lane[i]) << i;
    return bits;
}

// A table of 16 bytes, and its entry for an index below 16. A larger index must come from window().
OP vec table(const uint8_t *entries) { return load(entries); }
OP vec lookup(vec entries, vec index) {
    EACH_LANE(index.lane[i] < 16 ? entries.lane[index.lane[i] & 15] : 0);
}
// An index that finds entry v - first if there is one, and 0 if not.
OP vec window(vec v, int first) { return sub(v, splat(first)); }

#include "kernels.inc"
