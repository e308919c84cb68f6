#include "weighted.h"

#include <math.h>

#include "kernel/partition.h"
#include "kernel/weights.h"

#define ENTROPY_UNIT 1125899906842624.0
#define ENTROPY_TIE 1e-9

typedef struct {
    int64_t weight, heaviest, count;
} part;

typedef struct {
    pw_greedy_kind kind;
    const int64_t *weights;
    size_t secrets;
    double entropy_scale;
    part *parts; // By feedback. All zero between uses.
    uint16_t *seen;
    pw_cost *costs;
} weigher;

static pw_cost add_part(const weigher *self, pw_cost cost, part next) {
    double weight = (double)next.weight;
    switch (self->kind) {
    case PW_SQUARES:
        return cost + next.weight * next.count;
    case PW_ENTROPY:
        return cost + (pw_cost)(weight * log2(weight) * self->entropy_scale);
    case PW_MOST_PARTS:
        return cost + next.weight - next.heaviest;
    default:
        return next.weight > cost ? next.weight : cost;
    }
}

static size_t weigh_row(void *context, size_t index, const uint16_t *row) {
    const weigher self = *(const weigher *)context;
    size_t count = 0;
    for (size_t i = self.secrets; i--;) { // The heaviest of each part comes last.
        part *own = &self.parts[row[i]];
        self.seen[count] = row[i];
        count += !own->count++;
        own->weight += own->heaviest = self.weights[i];
    }
    pw_cost cost = 0;
    for (size_t i = 0; i < count; i++) {
        cost = add_part(&self, cost, self.parts[self.seen[i]]);
        self.parts[self.seen[i]] = (part){0, 0, 0};
    }
    self.costs[index] = cost;
    return 4 * count; // With a logarithm for each, a part is four times the usual work.
}

void pw_weighted_costs(pw_task *task, const pw_game *game, pw_greedy_kind kind,
                       pw_position position, pw_cost *costs) {
    pw_mark mark = task->top;
    pw_codes secrets = pw_by_weight(task, game, position.secrets);
    weigher self = {
        .kind = kind,
        .weights = pw_weights_of(task, game, secrets),
        .secrets = secrets.count,
        .parts = PW_NEW_ZEROED(task, part, game->feedbacks),
        .seen = PW_NEW(task, uint16_t, game->feedbacks + 1),
        .costs = costs,
    };
    int64_t whole = 0;
    for (size_t i = 0; i < secrets.count; i++)
        whole += self.weights[i];
    self.entropy_scale = ENTROPY_UNIT / (double)whole;
    pw_visit_rows(task, game, position.guesses, secrets, weigh_row, &self);
    pw_release(task, mark);
}

pw_code pw_weighted_guess(pw_task *task, const pw_game *game, pw_greedy_kind kind,
                          pw_position position) {
    pw_mark mark = task->top;
    pw_codes secrets = pw_by_weight(task, game, position.secrets), guesses = position.guesses;
    pw_code best = secrets.at[0];
    if (secrets.count > 2 && kind != PW_FIRST) {
        pw_cost *costs = PW_NEW(task, pw_cost, guesses.count), tied = INT64_MAX;
        pw_weighted_costs(task, game, kind, position, costs);
        for (size_t i = 0; i < guesses.count; i++)
            tied = costs[i] < tied ? costs[i] : tied;
        tied += kind == PW_ENTROPY ? (pw_cost)(ENTROPY_TIE * ENTROPY_UNIT) : 0;
        for (size_t i = guesses.count; i--;)
            best = costs[i] <= tied ? guesses.at[i] : best;
        for (size_t i = secrets.count; i--;)
            best = costs[pw_locate(guesses, secrets.at[i])] <= tied ? secrets.at[i] : best;
    }
    pw_release(task, mark);
    return best;
}
