// Small arithmetic helpers, and the few things that compilers spell differently.
#ifndef PW_BITS_H
#define PW_BITS_H

#include <stddef.h>
#include <stdint.h>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define PW_INLINE static __forceinline
#define PW_UNROLL

static inline int pw_lowest_bit(uint64_t bits) {
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
}

static inline void pw_prefetch(const void *address) {
#ifdef _M_X64
    _mm_prefetch(address, _MM_HINT_T0);
#else
    __prefetch(address);
#endif
}
#else
#define PW_INLINE static inline __attribute__((always_inline))
#ifdef __clang__
#define PW_UNROLL // Clang unrolls loops of constant length unasked.
#else
#define PW_UNROLL _Pragma("GCC unroll 12")
#endif

static inline int pw_lowest_bit(uint64_t bits) { return __builtin_ctzll(bits); }
static inline void pw_prefetch(const void *address) { __builtin_prefetch(address); }
#endif

static inline size_t pw_min(size_t a, size_t b) { return a < b ? a : b; }
static inline size_t pw_max(size_t a, size_t b) { return a > b ? a : b; }
static inline size_t pw_round_up(size_t n, size_t step) { return (n + step - 1) / step * step; }

static inline int pw_count_bits(uint64_t bits) {
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    return (int)(((bits + (bits >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F)) *
                     UINT64_C(0x0101010101010101) >>
                 56);
}

// The lowest `count` bits, for a count of 0 to 64.
static inline uint64_t pw_low_bits(size_t count) {
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

#endif
