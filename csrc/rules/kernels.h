// The vector code of the rules, which is compiled into each kernel from rules/kernels.inc.
#ifndef PW_RULE_KERNELS_H
#define PW_RULE_KERNELS_H

#include "kernel/kernel.h"
#include "kernel/survey.h"

struct pw_family;
struct pw_family_scan;
struct pw_peg_survey;

struct pw_rule_kernels {
    void (*score_pegs)(const pw_game *game, const pw_scoring *job);
    void (*scan_peg_families)(pw_task *task, const struct pw_family_scan *scan);
    void (*survey_pegs)(struct pw_peg_survey *survey);
    pw_members (*open_peg_family)(const struct pw_peg_survey *survey,
                                  const struct pw_family *family);
    void (*score_surveyed_pegs)(const struct pw_peg_survey *survey, const pw_spelling *guess,
                                uint16_t *feedbacks);
    void (*score_words)(const pw_game *game, const pw_scoring *job);
};

#endif
