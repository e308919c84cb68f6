// One call into the core: its scratch memory, and its way out when it must stop early.
//
// All scratch memory comes from the task's arena, so a call that is interrupted or runs out of
// memory can jump straight back to its entry point and leak nothing. A task belongs to one thread.
#ifndef PW_TASK_H
#define PW_TASK_H

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    PW_OK,
    PW_STOPPED,
    PW_NO_MEMORY,
    PW_TOO_DEEP,
    PW_UNTRUE, // The caller asked for a tree or a certificate that does not exist.
} pw_status;

// Called every few milliseconds of work. Returns nonzero to stop the task.
typedef int (*pw_poll)(void *context);

typedef struct pw_chunk pw_chunk;

// A point in the arena. Releasing it frees everything allocated since.
typedef struct {
    pw_chunk *chunk;
    size_t used;
} pw_mark;

typedef struct {
    pw_mark top;
    pw_chunk *spare; // Released chunks, kept for reuse.
    pw_poll poll;
    void *context;
    uint64_t work, next_poll; // See pw_spend().
    size_t held, most_bytes;  // The arena fails with PW_NO_MEMORY rather than hold more.
    pw_status status;
    jmp_buf exit;
} pw_task;

void pw_task_init(pw_task *task, pw_poll poll, void *context);
void pw_task_free(pw_task *task);

// Opens an entry point: a later pw_fail() makes that function return the status.
#define PW_ENTER(task)                                                                             \
    do {                                                                                           \
        if (setjmp((task)->exit))                                                                  \
            return (task)->status;                                                                 \
    } while (0)

_Noreturn void pw_fail(pw_task *task, pw_status status);

// Uninitialised memory, aligned to a cache line. Never returns NULL.
void *pw_alloc(pw_task *task, size_t bytes);
void *pw_alloc_zeroed(pw_task *task, size_t bytes);
void pw_release(pw_task *task, pw_mark mark);

#define PW_NEW(task, type, count) ((type *)pw_alloc(task, sizeof(type) * (count)))
#define PW_NEW_ZEROED(task, type, count) ((type *)pw_alloc_zeroed(task, sizeof(type) * (count)))

// Work is counted, never timed, so that a budget of it gives the same answers on every run. A unit
// is about what one lane of a short vector loop takes, and PW_NS of them about a nanosecond on
// AVX2. Each loop that can dominate a search must be counted. bench/sweep.py shows one that is not.
enum { PW_NS = 16, PW_POLL_WORK = 2000000 * PW_NS };

// Accounts for work, and polls when due.
static inline void pw_spend(pw_task *task, uint64_t work) {
    task->work += work;
    if (task->work < task->next_poll)
        return;
    task->next_poll = task->work + PW_POLL_WORK;
    if (task->poll && task->poll(task->context))
        pw_fail(task, PW_STOPPED);
}

#endif
