// See kernels.h.
#include "kernels.h"

#include "pegs/score.inc"

#include "pegs/families.inc"

#include "pegs/survey.inc"

#include "words/score.inc"

static const struct pw_rule_kernels rule_kernels = {
    score_pegs, scan_families, survey_pegs, open_peg_family, score_surveyed_pegs, score_words,
};
