// Byte lanes on AArch64 NEON. portable.c defines the operations.
#include "targets.h"

#ifdef PW_ARM
#include <arm_neon.h>

#define KERNEL pw_neon_kernel
#define KERNEL_NAME "neon"
#define TARGET
#define OP PW_INLINE

enum { WIDTH = 16 };
typedef uint8x16_t vec;

OP vec load(const uint8_t *from) { return vld1q_u8(from); }
OP void store(uint8_t *to, vec v) { vst1q_u8(to, v); }
OP vec splat(int byte) { return vdupq_n_u8((uint8_t)byte); }
OP vec spread(uint32_t word) { return vreinterpretq_u8_u32(vdupq_n_u32(word)); }

OP vec add(vec a, vec b) { return vaddq_u8(a, b); }
OP vec sub(vec a, vec b) { return vsubq_u8(a, b); }
OP vec least(vec a, vec b) { return vminq_u8(a, b); }
OP vec most(vec a, vec b) { return vmaxq_u8(a, b); }
OP vec excess(vec a, vec b) { return vqsubq_u8(a, b); }
OP vec both(vec a, vec b) { return vandq_u8(a, b); }
OP vec either(vec a, vec b) { return vorrq_u8(a, b); }
OP vec high_nibble(vec v) { return vshrq_n_u8(v, 4); }

OP vec equal(vec a, vec b) { return vceqq_u8(a, b); }
OP vec count_equal(vec count, vec a, vec b) { return sub(count, equal(a, b)); }
OP uint64_t equal_bits(vec a, vec b) {
    static const uint8_t bit[16] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    vec bits = both(equal(a, b), load(bit));
    return vaddv_u8(vget_low_u8(bits)) | (uint64_t)vaddv_u8(vget_high_u8(bits)) << 8;
}

OP vec table(const uint8_t *entries) { return load(entries); }
OP vec lookup(vec entries, vec index) { return vqtbl1q_u8(entries, index); }
// Unlike x86, the table instruction gives 0 for every index past 15.
OP vec window(vec v, int first) { return sub(v, splat(first)); }

#include "kernels.inc"
#endif
