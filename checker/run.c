#include "run.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK = 1 << 20, CHUNK = 1 << 16, WORK_PER_POLL = 1 << 24 };

// Line 1 may be longer than the others, because it can hold a table.
enum { MAX_LINE = 1 << 25, MAX_FIRST_LINE = 1 << 28 };

struct ck_block {
    ck_block *previous;
    size_t size;
    uint64_t data[];
};

void ck_fail(ck_run *run, ck_outcome outcome, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(run->verdict.reason, sizeof run->verdict.reason, format, arguments);
    va_end(arguments);
    run->verdict.outcome = outcome;
    longjmp(run->exit, 1);
}

void ck_need(ck_run *run, bool condition, const char *reason) {
    if (!condition)
        ck_fail(run, CK_INVALID, "%s", reason);
}

void ck_expect(ck_run *run, bool condition, const char *reason) {
    if (!condition)
        ck_fail(run, CK_MALFORMED, "%s", reason);
}

int ck_heed(ck_run *run, int returned) {
    if (returned < 0)
        ck_fail(run, CK_STOPPED, "stopped");
    return returned;
}

void ck_spend(ck_run *run, uint64_t work) {
    if ((run->work += work) < WORK_PER_POLL)
        return;
    run->work = 0;
    ck_heed(run, run->host->poll(run->host->context, run->step, run->guesses));
}

bool ck_takes_step(ck_run *run, uint32_t guess) {
    ck_share share = run->host->share;
    run->step = run->verdict.line << CK_GUESS_BITS | guess;
    uint64_t hash = run->step * UINT64_C(0x9E3779B97F4A7C15) >> 32;
    return run->step >= share.first && hash % share.stride == share.offset;
}

void *ck_take(ck_run *run, ck_arena *arena, size_t bytes) {
    bytes = (bytes + 7) / 8 * 8;
    if (!arena->block || bytes > arena->block->size - arena->used) {
        size_t size = bytes > BLOCK ? bytes : BLOCK;
        if (size > run->host->memory - run->held)
            ck_fail(run, CK_OVER_MEMORY, "it needs more memory than is allowed");
        ck_block *block = malloc(sizeof *block + size);
        ck_expect(run, block, "there is not enough memory to go on");
        block->previous = arena->block;
        run->held += block->size = size;
        *arena = (ck_arena){block, 0};
    }
    arena->used += bytes;
    return memset((char *)arena->block->data + arena->used - bytes, 0, bytes);
}

void ck_release(ck_run *run, ck_arena *arena, ck_arena mark) {
    while (arena->block != mark.block) {
        ck_block *block = arena->block;
        arena->block = block->previous;
        run->held -= block->size;
        free(block);
    }
    arena->used = mark.used;
}

// Makes room for one more chunk of input, and for the 0 that ends a line.
static void grow_input(ck_run *run) {
    if (run->input_end + CHUNK < run->input_size)
        return;
    run->input_size = 2 * (run->input_end + CHUNK);
    char *larger = realloc(run->input, run->input_size);
    ck_expect(run, larger, "there is not enough memory to go on");
    run->input = larger;
}

// Returns the length of the next line with its line end, which is 0 only at the end of the input.
static size_t buffer_line(ck_run *run, size_t most) {
    for (size_t searched = 0;;) {
        grow_input(run);
        const char *line = run->input + run->input_start;
        size_t held = run->input_end - run->input_start;
        const char *end = memchr(line + searched, '\n', held - searched);
        if (end || held > most)
            return end ? (size_t)(end + 1 - line) : held;
        if (run->input_start)
            memmove(run->input, line, held);
        int got = ck_heed(run, run->host->read(run->host->context, run->input + held, CHUNK));
        run->input_start = 0;
        run->input_end = held + (size_t)got;
        if (!got)
            return held;
        searched = held;
    }
}

const char *ck_next_line(ck_run *run, size_t *length) {
    size_t most = run->verdict.line ? MAX_LINE : MAX_FIRST_LINE;
    for (; (*length = buffer_line(run, most)); most = MAX_LINE) {
        run->verdict.line++;
        ck_expect(run, *length <= most, "the line is too long");
        run->has_long_line |= *length > MAX_LINE;
        char *line = run->input + run->input_start;
        run->input_start += *length;
        *length -= line[*length - 1] == '\n';
        line[*length] = 0;
        ck_spend(run, 16 + *length);
        if (strspn(line, " \t\r\v\f") < *length)
            return line;
        ck_expect(run, run->verdict.line > 1 || !run->has_long_line, "the line is too long");
    }
    return NULL;
}
