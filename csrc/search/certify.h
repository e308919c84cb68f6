// Writing the certificate of a lower bound, in the format of docs/proofs.md.
//
// This is a second pass over a finished search. It asks the search which parts refute each guess,
// and writes claims for only those, each no stronger than the claim above it needs.
#ifndef PW_CERTIFY_H
#define PW_CERTIFY_H

#include "node.h"

// Receives whole lines of text. Returns nonzero to stop the task.
typedef int (*pw_sink)(void *context, const char *text, size_t length);

// The claims written so far. One thread at a time may use it.
typedef struct pw_certificate pw_certificate;

// `first_line` is the number that its first claim has in the file. NULL if there is no memory.
pw_certificate *pw_certificate_new(uint32_t first_line);
void pw_certificate_free(pw_certificate *certificate);

typedef struct {
    pw_codes all_guesses; // Claims name guesses by their index in this list.
    pw_position position;
    pw_code opener; // The row that led to the position from the proof's start, if feedback >= 0.
    int feedback;
    pw_total least;
    pw_sink sink;
    void *context;
} pw_request;

// Entry point: writes claims that end with "this position needs at least `least`".
pw_status pw_certify(pw_task *task, const pw_search *search, pw_certificate *certificate,
                     const pw_request *request);

#endif
