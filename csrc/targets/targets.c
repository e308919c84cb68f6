#include "targets.h"

extern const pw_kernel pw_portable_kernel, pw_avx2_kernel, pw_avx512_kernel, pw_neon_kernel;

#if defined(PW_X86) && defined(_MSC_VER)
#include <immintrin.h>
#include <intrin.h>

// Has the CPU these bits of CPUID leaf 7, and does the system save these registers?
static bool supports(unsigned features, unsigned registers) {
    int info[4];
    __cpuid(info, 0);
    if (info[0] < 7)
        return false;
    __cpuid(info, 1);
    bool has_xgetbv = info[2] >> 27 & 1;
    if (!has_xgetbv || (_xgetbv(0) & registers) != registers)
        return false;
    __cpuidex(info, 7, 0);
    return ((unsigned)info[1] & features) == features;
}

static bool has_avx2(void) { return supports(1u << 3 | 1u << 5 | 1u << 8, 0x06); }
static bool has_avx512(void) { return has_avx2() && supports(1u << 16 | 1u << 30, 0xE6); }
#elif defined(PW_X86)
static bool has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2");
}

static bool has_avx512(void) {
#ifdef PW_EMULATE_AVX512
    return true;
#else
    return has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw");
#endif
}
#endif

const pw_kernel *pw_kernel_at(int index) {
    const pw_kernel *usable[3];
    int count = 0;
#if defined(PW_X86)
    if (has_avx512())
        usable[count++] = &pw_avx512_kernel;
    if (has_avx2())
        usable[count++] = &pw_avx2_kernel;
#elif defined(PW_ARM)
    usable[count++] = &pw_neon_kernel;
#endif
    usable[count++] = &pw_portable_kernel;
    return index >= 0 && index < count ? usable[index] : NULL;
}
