// Byte lanes on WebAssembly's SIMD. portable.c defines the operations.
#include "targets.h"

#ifdef PW_WASM
#include <wasm_simd128.h>

#define KERNEL pw_wasm_kernel
#define KERNEL_NAME "wasm"
#define TARGET
#define OP PW_INLINE

enum { WIDTH = 16 };
typedef v128_t vec;

OP vec load(const uint8_t *from) { return wasm_v128_load(from); }
OP void store(uint8_t *to, vec v) { wasm_v128_store(to, v); }
OP vec splat(int byte) { return wasm_u8x16_splat((uint8_t)byte); }
OP vec spread(uint32_t word) { return wasm_u32x4_splat(word); }

OP vec add(vec a, vec b) { return wasm_i8x16_add(a, b); }
OP vec sub(vec a, vec b) { return wasm_i8x16_sub(a, b); }
OP vec least(vec a, vec b) { return wasm_u8x16_min(a, b); }
OP vec most(vec a, vec b) { return wasm_u8x16_max(a, b); }
OP vec excess(vec a, vec b) { return wasm_u8x16_sub_sat(a, b); }
OP vec both(vec a, vec b) { return wasm_v128_and(a, b); }
OP vec either(vec a, vec b) { return wasm_v128_or(a, b); }
OP vec high_nibble(vec v) { return wasm_u8x16_shr(v, 4); }

OP vec equal(vec a, vec b) { return wasm_i8x16_eq(a, b); }
OP vec count_equal(vec count, vec a, vec b) { return sub(count, equal(a, b)); }
OP uint64_t equal_bits(vec a, vec b) { return wasm_i8x16_bitmask(equal(a, b)); }

OP vec table(const uint8_t *entries) { return load(entries); }
OP vec lookup(vec entries, vec index) { return wasm_i8x16_swizzle(entries, index); }
// A swizzle gives 0 for every index past 15.
OP vec window(vec v, int first) { return sub(v, splat(first)); }

#include "kernels.inc"
#endif
