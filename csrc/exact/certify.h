// Writing the certificate of a lower bound, in the format of docs/proofs.md.
//
// This is a second pass over a finished search. It asks the search which parts refute each guess,
// and writes claims for only those, each no stronger than the claim above it needs.
#ifndef PW_CERTIFY_H
#define PW_CERTIFY_H

#include "node.h"

// Receives whole lines of text. Returns nonzero to stop the task.
typedef int (*pw_sink)(void *context, const char *text, size_t length);

typedef enum {
    PW_WHOLE,      // Claims that end with "this position needs at least `least`".
    PW_REFUTATION, // Claims by which each of `guesses` costs at least `least`.
    PW_CONCLUSION, // The last line of PW_WHOLE alone, for when all its options are refuted.
} pw_piece;

typedef struct {
    pw_piece piece;
    pw_codes all_guesses; // Claims name guesses by their index in this list.
    pw_position position;
    const uint32_t *path; // From the proof's start: the index of a guess, its feedback, and so on.
    size_t path_length;   // At most 2 * position.played.
    pw_codes guesses;     // In any order.
    pw_total least;
    uint32_t first_line; // The number of the first line that it writes.
    int scans; // The checker's depth of scans, from 0 to 2. What they show needs no claim.
    pw_sink sink;
    void *context;
} pw_request;

// Entry point: writes one piece of a certificate. A PW_WHOLE or
// PW_REFUTATION piece holds every claim that it needs. A PW_CONCLUSION is valid only after the
// pieces that refute the position's guesses.
pw_status pw_certify(pw_task *task, const pw_search *search, const pw_request *request);

#endif
