#include "task.h"

#include <stdlib.h>
#include <string.h>

#include "bits.h"

// Under AddressSanitizer every allocation is a chunk of its own, so that overruns are seen.
#ifdef __SANITIZE_ADDRESS__
enum { LEAST_CHUNK = 0, ALIGNMENT = 1 };
#else
enum { LEAST_CHUNK = 1 << 20, ALIGNMENT = 64 };
#endif

struct pw_chunk {
    pw_chunk *below;
    size_t size;
    char *bytes;
};

static void free_chunks(pw_task *task, pw_chunk *chunk) {
    while (chunk) {
        pw_chunk *below = chunk->below;
        task->held -= chunk->size;
        free(chunk);
        chunk = below;
    }
}

static pw_chunk *obtain_chunk(pw_task *task, size_t bytes) {
    for (pw_chunk **link = &task->spare; *link; link = &(*link)->below) {
        pw_chunk *chunk = *link;
        if (LEAST_CHUNK > 0 && chunk->size >= bytes) {
            *link = chunk->below;
            return chunk;
        }
    }
    // Every spare is too small. Dropping them keeps the arena near its peak demand.
    free_chunks(task, task->spare);
    task->spare = NULL;

    size_t size = pw_max(bytes, LEAST_CHUNK);
    pw_chunk *chunk =
        size <= task->most_bytes - task->held ? malloc(sizeof *chunk + size + ALIGNMENT - 1) : NULL;
    if (!chunk)
        pw_fail(task, PW_NO_MEMORY);
    char *start = (char *)(chunk + 1);
    chunk->bytes = start + (pw_round_up((uintptr_t)start, ALIGNMENT) - (uintptr_t)start);
    chunk->size = size;
    task->held += size;
    task->work += size * (PW_NS / 2); // The system must find and clear its pages.
    return chunk;
}

void pw_task_init(pw_task *task, pw_poll poll, void *context) {
    memset(task, 0, sizeof *task);
    task->poll = poll;
    task->context = context;
    task->next_poll = PW_POLL_WORK;
    task->most_bytes = SIZE_MAX / 2;
}

void pw_task_free(pw_task *task) {
    free_chunks(task, task->top.chunk);
    free_chunks(task, task->spare);
    task->top = (pw_mark){0};
    task->spare = NULL;
}

_Noreturn void pw_fail(pw_task *task, pw_status status) {
    task->status = status;
    longjmp(task->exit, 1);
}

void *pw_alloc(pw_task *task, size_t bytes) {
    bytes = pw_round_up(bytes, ALIGNMENT);
    pw_mark *top = &task->top;
    if (!top->chunk || top->chunk->size - top->used < bytes) {
        pw_chunk *chunk = obtain_chunk(task, bytes);
        chunk->below = top->chunk;
        *top = (pw_mark){chunk, 0};
    }
    top->used += bytes;
    return top->chunk->bytes + top->used - bytes;
}

void *pw_alloc_zeroed(pw_task *task, size_t bytes) {
    return memset(pw_alloc(task, bytes), 0, bytes);
}

void pw_release(pw_task *task, pw_mark mark) {
    while (task->top.chunk != mark.chunk) {
        pw_chunk *chunk = task->top.chunk;
        task->top.chunk = chunk->below;
        chunk->below = task->spare;
        task->spare = chunk;
    }
    task->top = mark;
}
