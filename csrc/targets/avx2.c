// Byte lanes on AVX2. portable.c defines the operations.
#include "targets.h"

#ifdef PW_X86
#include <immintrin.h>

#define KERNEL pw_avx2_kernel
#define KERNEL_NAME "avx2"
#ifdef __GNUC__
#define TARGET __attribute__((target("avx2,bmi,bmi2")))
#else
#define TARGET
#endif
#define OP PW_INLINE TARGET

enum { WIDTH = 32 };
typedef __m256i vec;

OP vec load(const uint8_t *from) { return _mm256_loadu_si256((const vec *)from); }
OP void store(uint8_t *to, vec v) { _mm256_storeu_si256((vec *)to, v); }
OP vec splat(int byte) { return _mm256_set1_epi8((char)byte); }
OP vec spread(uint32_t word) { return _mm256_set1_epi32((int)word); }

OP vec add(vec a, vec b) { return _mm256_add_epi8(a, b); }
OP vec sub(vec a, vec b) { return _mm256_sub_epi8(a, b); }
OP vec least(vec a, vec b) { return _mm256_min_epu8(a, b); }
OP vec most(vec a, vec b) { return _mm256_max_epu8(a, b); }
OP vec excess(vec a, vec b) { return _mm256_subs_epu8(a, b); }
OP vec both(vec a, vec b) { return _mm256_and_si256(a, b); }
OP vec either(vec a, vec b) { return _mm256_or_si256(a, b); }
OP vec high_nibble(vec v) { return both(_mm256_srli_epi16(v, 4), splat(15)); }

OP vec equal(vec a, vec b) { return _mm256_cmpeq_epi8(a, b); }
OP vec count_equal(vec count, vec a, vec b) { return sub(count, equal(a, b)); }
OP uint64_t equal_bits(vec a, vec b) { return (uint32_t)_mm256_movemask_epi8(equal(a, b)); }

OP vec table(const uint8_t *entries) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)entries));
}
OP vec lookup(vec entries, vec index) { return _mm256_shuffle_epi8(entries, index); }
// The shuffle gives 0 only for an index with its top bit set; adding 0x70 sets it from 16 up.
OP vec window(vec v, int first) { return _mm256_adds_epu8(sub(v, splat(first)), splat(0x70)); }

#include "kernels.inc"
#endif
