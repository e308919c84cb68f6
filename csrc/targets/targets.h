// The kernels, compiled once for each instruction set.
#ifndef PW_TARGETS_H
#define PW_TARGETS_H

#include "kernel/kernel.h"

// The kernels that this build and this CPU can run, fastest first; NULL past the last.
const pw_kernel *pw_kernel_at(int index);

#if defined(__x86_64__) || defined(_M_X64)
#define PW_X86 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define PW_ARM 1
#elif defined(__wasm_simd128__)
#define PW_WASM 1
#endif

#endif
