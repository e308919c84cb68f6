// One run of the checker: its input, its memory, and its way out when the proof fails.
#ifndef CK_RUN_H
#define CK_RUN_H

#include <setjmp.h>

#include "checker.h"

enum { CK_MAX_GUESSES = 200 };

// These change only the speed. A hot function is also compiled for newer x86 processors.
#if defined(__GNUC__)
#define CK_INLINE static inline __attribute__((always_inline))
#define CK_UNROLL _Pragma("GCC unroll 7")
#else
#define CK_INLINE static inline
#define CK_UNROLL
#endif
#if defined(__GNUC__) && __GNUC__ >= 8 && !defined(__clang__)
#pragma GCC optimize("no-loop-unroll-and-jam") // It keeps loops over lanes from being vectorized.
#endif
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_THREAD__)
#if __GNUC__ >= 12
#define CK_HOT __attribute__((target_clones("arch=x86-64-v4", "avx2", "default")))
#else
#define CK_HOT __attribute__((target_clones("avx2", "default")))
#endif
#else
#define CK_HOT
#endif

typedef struct ck_block ck_block;

// Memory that is given back in the reverse order of its taking. A copy of an arena is a mark.
typedef struct {
    ck_block *block;
    size_t used;
} ck_arena;

typedef struct {
    const ck_host *host;
    ck_verdict verdict;
    jmp_buf exit;
    ck_arena lasting, path, scratch; // For the whole run, for the last claim's rows, for one line.
    ck_arena recent[2];              // For what can be worked out again.
    size_t held;                     // The bytes of them all.
    char *input;
    size_t input_start, input_end, input_size;
    bool has_long_line; // Line 1 is longer than a later line may be.
    uint64_t work, step, guesses;
} ck_run;

// Ends the run with a reason in the manner of printf.
_Noreturn void ck_fail(ck_run *run, ck_outcome outcome, const char *format, ...);

// End the run as invalid, or as malformed, unless the condition holds.
void ck_need(ck_run *run, bool condition, const char *reason);
void ck_expect(ck_run *run, bool condition, const char *reason);

// Passes on what a function of the host returned, unless that says to stop.
int ck_heed(ck_run *run, int returned);

// Accounts for work, of about a nanosecond a unit, and polls when due.
void ck_spend(ck_run *run, uint64_t work);

// Begins the step of a guess on the line in hand, and says whether it is in this run's share.
bool ck_takes_step(ck_run *run, uint32_t guess);

// Zeroed memory. Never returns NULL.
void *ck_take(ck_run *run, ck_arena *arena, size_t bytes);
void ck_release(ck_run *run, ck_arena *arena, ck_arena mark);

#define CK_NEW(run, arena, type, count)                                                            \
    ((type *)ck_take(run, &(run)->arena, sizeof(type) * (count)))

// The next line that is not blank, with a 0 after it, or NULL at the end. It lasts until the next.
const char *ck_next_line(ck_run *run, size_t *length);

#endif
