// A fast checker for pegwise proofs, in plain C11 that shares no code with the engine.
//
// It accepts what src/pegwise/proofs/checker.py accepts, and relies on the same facts, which
// docs/proofs.md lists. It reads one line at a time, and keeps only the position of each claim.
#ifndef CK_CHECKER_H
#define CK_CHECKER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { CK_OTHER, CK_LETTER, CK_DIGIT, CK_MARK } ck_category;

// A step of the work is one claim, or in a large claim one guess. Its number is its line times
// 2^CK_GUESS_BITS, plus that guess. So the steps of a proof come in rising order.
enum { CK_GUESS_BITS = 17 };

// Several runs can check one proof together. Each must read the same bytes. It checks the steps
// from `first` on whose hash is `offset` modulo `stride`, and takes all others on trust. The proof
// is valid only if every step is in the share of a run that says so.
typedef struct {
    uint64_t offset, stride, first;
} ck_share;

#define CK_WHOLE ((ck_share){.stride = 1})

// What the checker needs of its caller. A function that returns a negative number stops it.
typedef struct {
    void *context;
    // Fills the buffer with some of the proof, and returns how much; 0 at the end.
    int (*read)(void *context, char *buffer, int size);
    // Returns the ck_category of a Unicode code point.
    int (*categorize)(void *context, uint32_t character);
    // Receives the proof's first line, which is what a valid proof shows.
    int (*announce)(void *context, const char *line, size_t length);
    // Called several times a second, with a step before which the share is done, and the number of
    // guesses that were bounded one by one.
    int (*poll)(void *context, uint64_t step, uint64_t guesses);
    size_t memory; // The most bytes that the run may take, besides those of the line in hand.
    ck_share share;
} ck_host;

typedef enum { CK_VALID, CK_INVALID, CK_MALFORMED, CK_OVER_MEMORY, CK_STOPPED } ck_outcome;

typedef struct {
    ck_outcome outcome;
    uint64_t line;        // The last one that was read.
    char reason[600];     // In UTF-8, if the proof is invalid or malformed.
    int64_t total, worst; // Of the proof's strategy, or 0 if it has none.
} ck_verdict;

ck_verdict ck_check(const ck_host *host);

#endif
