// How guesses split secrets, for lists of any size and in any order, on the game's kernel.
#ifndef PW_PARTITION_H
#define PW_PARTITION_H

#include "rules.h"

// The feedback that one guess gets from each secret.
void pw_score_guess(pw_task *task, const pw_game *game, pw_code guess, pw_codes secrets,
                    uint16_t *feedbacks);

// rows[secret * stride + guess], each row padded with its last lane to a multiple of PW_MAX_WIDTH.
// `high` is as in pw_scoring, and 0 without a high byte.
void pw_score_rows(pw_task *task, const pw_game *game, pw_codes guesses, pw_codes secrets,
                   uint8_t *rows, size_t stride, size_t high);

// The secrets regrouped by feedback. Each part keeps their order.
typedef struct {
    int feedback;
    pw_codes secrets;
} pw_part;

typedef struct {
    pw_part *at; // By feedback, none of them empty.
    size_t count;
} pw_parts;

pw_parts pw_split(pw_task *task, const pw_game *game, pw_code guess, pw_codes secrets);

// Receives the nonempty parts of guesses.at[index]: how many, their feedbacks and their sizes.
typedef void (*pw_visitor)(void *context, size_t index, size_t parts, const uint16_t *feedbacks,
                           const uint32_t *sizes);

void pw_visit_partitions(pw_task *task, const pw_game *game, pw_codes guesses, pw_codes secrets,
                         pw_visitor visit, void *context);

// Receives the feedback that guesses.at[index] gets from each secret, and returns its number of
// parts, by which its work is counted.
typedef size_t (*pw_row_visitor)(void *context, size_t index, const uint16_t *row);

void pw_visit_rows(pw_task *task, const pw_game *game, pw_codes guesses, pw_codes secrets,
                   pw_row_visitor visit, void *context);

// The nonempty parts of some guesses, one guess after another and each by feedback. Those of
// guess i end before ends[i]. A part's weight is its size, unless the game has weights.
typedef struct {
    uint64_t *ends, *sizes, *weights;
    uint16_t *feedbacks;
    size_t count;
} pw_part_table;

// Entry points. Results that are not written to `out` live as long as the task.

// out[guess][secret], in bytes, or in 16 bits for over 256 kinds of feedback.
pw_status pw_score_matrix(pw_task *task, const pw_game *game, pw_codes guesses, pw_codes secrets,
                          void *out);
// out[guess][feedback], which must start as zeros.
pw_status pw_partition_counts(pw_task *task, const pw_game *game, pw_codes guesses,
                              pw_codes secrets, uint32_t *out);
pw_status pw_measure_parts(pw_task *task, const pw_game *game, pw_codes guesses, pw_codes secrets,
                           pw_part_table *table);
pw_status pw_split_secrets(pw_task *task, const pw_game *game, pw_code guess, pw_codes secrets,
                           pw_parts *parts);

#endif
