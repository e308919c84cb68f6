#include "weights.h"

#include <stdlib.h>

typedef struct {
    int64_t weight;
    pw_code code;
} weighed;

static int heaviest_first(const void *a, const void *b) {
    const weighed *x = a, *y = b;
    if (x->weight != y->weight)
        return x->weight > y->weight ? -1 : 1;
    return (x->code > y->code) - (x->code < y->code);
}

pw_codes pw_by_weight(pw_task *task, const pw_game *game, pw_codes secrets) {
    pw_code *codes = PW_NEW(task, pw_code, secrets.count);
    pw_mark mark = task->top;
    weighed *order = PW_NEW(task, weighed, secrets.count);
    for (size_t i = 0; i < secrets.count; i++)
        order[i] = (weighed){pw_weight(game, secrets.at[i]), secrets.at[i]};
    qsort(order, secrets.count, sizeof *order, heaviest_first);
    for (size_t i = 0; i < secrets.count; i++)
        codes[i] = order[i].code;
    pw_release(task, mark);
    pw_spend(task, 100 * PW_NS * secrets.count);
    return (pw_codes){codes, secrets.count};
}

const int64_t *pw_weights_of(pw_task *task, const pw_game *game, pw_codes secrets) {
    int64_t *weights = PW_NEW(task, int64_t, secrets.count);
    for (size_t i = 0; i < secrets.count; i++)
        weights[i] = pw_weight(game, secrets.at[i]);
    pw_spend(task, 24 * PW_NS * secrets.count);
    return weights;
}
