// Builds one kernel from the lane operations of the file that includes this.
#include <string.h>

// GCC cannot see that two unrolled loops over the same run-time length touch the same vectors.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

// Calls `function` with the code's length as its first argument: a constant for the usual lengths,
// so that the loops over places unroll and the planes stay in registers.
#ifndef WITH_LENGTH
#define WITH_LENGTH(length, function, ...)                                                         \
    ((length) == 4   ? function(4, __VA_ARGS__)                                                    \
     : (length) == 5 ? function(5, __VA_ARGS__)                                                    \
     : (length) == 6 ? function(6, __VA_ARGS__)                                                    \
                     : function(length, __VA_ARGS__))
#endif

// Bit i says whether lane i of a is at most that of b.
OP uint64_t at_most_bits(vec a, vec b) { return equal_bits(most(a, b), b); }

#include "kernel/tally.inc"

#include "kernel/repeats.inc"

#include "kernel/losses.inc"

#include "rules/kernels.inc"

const pw_kernel KERNEL = {
    .name = KERNEL_NAME,
    .width = WIDTH,
    .tally = tally,
    .find_losses = find_losses,
    .weigh_repeats = weigh_repeats,
    .find_largest = find_largest,
    .for_rules = &rule_kernels,
};
