// The vector code of the rules, which is compiled into each kernel from rules/kernels.inc.
#ifndef PW_RULE_KERNELS_H
#define PW_RULE_KERNELS_H

#include "kernel/kernel.h"

struct pw_family_scan;

struct pw_rule_kernels {
    void (*score_pegs)(const pw_game *game, const pw_scoring *job);
    void (*scan_peg_families)(pw_task *task, const struct pw_family_scan *scan);
    void (*score_words)(const pw_game *game, const pw_scoring *job);
};

#endif
