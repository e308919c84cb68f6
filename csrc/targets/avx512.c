// Byte lanes on AVX-512F and BW, and no later extension. portable.c defines the operations.
#include "targets.h"

#ifdef PW_X86
#ifdef PW_EMULATE_AVX512 // For testing this file on a CPU without AVX-512.
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#else
#include <immintrin.h>
#endif

#define KERNEL pw_avx512_kernel
#define KERNEL_NAME "avx512"
#if defined(__GNUC__) && !defined(PW_EMULATE_AVX512)
#define TARGET __attribute__((target("avx512f,avx512bw,bmi,bmi2")))
#else
#define TARGET
#endif
#define OP PW_INLINE TARGET

enum { WIDTH = 64 };
typedef __m512i vec;

OP vec load(const uint8_t *from) { return _mm512_loadu_si512(from); }
OP void store(uint8_t *to, vec v) { _mm512_storeu_si512(to, v); }
OP vec splat(int byte) { return _mm512_set1_epi8((char)byte); }
OP vec spread(uint32_t word) { return _mm512_set1_epi32((int)word); }

OP vec add(vec a, vec b) { return _mm512_add_epi8(a, b); }
OP vec sub(vec a, vec b) { return _mm512_sub_epi8(a, b); }
OP vec least(vec a, vec b) { return _mm512_min_epu8(a, b); }
OP vec most(vec a, vec b) { return _mm512_max_epu8(a, b); }
OP vec excess(vec a, vec b) { return _mm512_subs_epu8(a, b); }
OP vec both(vec a, vec b) { return _mm512_and_si512(a, b); }
OP vec either(vec a, vec b) { return _mm512_or_si512(a, b); }
OP vec high_nibble(vec v) { return both(_mm512_srli_epi16(v, 4), splat(15)); }

OP uint64_t equal_bits(vec a, vec b) { return _mm512_cmpeq_epi8_mask(a, b); }
OP vec equal(vec a, vec b) { return _mm512_movm_epi8(equal_bits(a, b)); }
OP vec count_equal(vec count, vec a, vec b) {
    return _mm512_mask_add_epi8(count, equal_bits(a, b), count, splat(1));
}

OP vec table(const uint8_t *entries) {
    return _mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)entries));
}
OP vec lookup(vec entries, vec index) { return _mm512_shuffle_epi8(entries, index); }
// The shuffle gives 0 only for an index with its top bit set; adding 0x70 sets it from 16 up.
OP vec window(vec v, int first) { return _mm512_adds_epu8(sub(v, splat(first)), splat(0x70)); }

#include "kernels.inc"
#endif
