#include "targets.h"

extern const pw_kernel pw_portable_kernel, pw_avx2_kernel, pw_avx512_kernel, pw_neon_kernel;
extern const pw_kernel pw_wasm_kernel;

#ifdef PW_X86
// The CPU is asked directly. __builtin_cpu_supports needs a start-up routine that not every
// toolchain runs in a shared library, and without it reports nothing.
#ifdef _MSC_VER
#include <immintrin.h>
#include <intrin.h>

static void cpuid(unsigned leaf, unsigned info[4]) { __cpuidex((int *)info, (int)leaf, 0); }
static unsigned saved_registers(void) { return (unsigned)_xgetbv(0); }
#else
#include <cpuid.h>

static void cpuid(unsigned leaf, unsigned info[4]) {
    __cpuid_count(leaf, 0, info[0], info[1], info[2], info[3]);
}

static unsigned saved_registers(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

enum { PLAIN, AVX2, AVX512 };

// The widest vectors that the CPU has, and whose registers the system saves.
static int widest(void) {
    const unsigned avx2_and_bmi = 1u << 3 | 1u << 5 | 1u << 8, avx512_f_bw = 1u << 16 | 1u << 30;
    unsigned info[4];
    cpuid(0, info);
    if (info[0] < 7)
        return PLAIN;
    cpuid(1, info);
    unsigned saved = info[2] >> 27 & 1 ? saved_registers() : 0;
    cpuid(7, info);
    if ((saved & 0x06) != 0x06 || (info[1] & avx2_and_bmi) != avx2_and_bmi)
        return PLAIN;
    return (saved & 0xE6) == 0xE6 && (info[1] & avx512_f_bw) == avx512_f_bw ? AVX512 : AVX2;
}
#endif

const pw_kernel *pw_kernel_at(int index) {
    const pw_kernel *usable[3];
    int count = 0;
#if defined(PW_X86)
    int vectors = widest();
#ifdef PW_EMULATE_AVX512
    vectors = AVX512;
#endif
    if (vectors >= AVX512)
        usable[count++] = &pw_avx512_kernel;
    if (vectors >= AVX2)
        usable[count++] = &pw_avx2_kernel;
#elif defined(PW_ARM)
    usable[count++] = &pw_neon_kernel;
#elif defined(PW_WASM)
    usable[count++] = &pw_wasm_kernel;
#endif
    usable[count++] = &pw_portable_kernel;
    return index >= 0 && index < count ? usable[index] : NULL;
}
