#include "cost.h"

#include <math.h>

#include "bits.h"

// Rounding moves a sum by at most half a unit for each part of two or more, a quarter of the tie
// tolerance at worst, and the sum for 2^27 secrets still fits.
#define ENTROPY_UNIT 1073741824.0
#define ENTROPY_TIE 1e-9

static pw_cost part_cost(pw_greedy_kind kind, size_t size) {
    pw_cost m = (pw_cost)size;
    switch (kind) {
    case PW_SQUARES:
        return m * m;
    case PW_ENTROPY:
        return m ? (pw_cost)llround((double)m * log2((double)m) * ENTROPY_UNIT) : 0;
    case PW_MOST_PARTS:
        return m ? m - 1 : 0;
    default:
        return m;
    }
}

pw_greedy_rule *pw_new_greedy_rule(pw_task *task, pw_greedy_kind kind, size_t secrets) {
    size_t sizes = pw_max(secrets, PW_TABULATED) + 2;
    pw_greedy_rule *rule = PW_NEW(task, pw_greedy_rule, 1);
    rule->kind = kind;
    rule->part_cost = PW_NEW(task, pw_cost, sizes);
    for (size_t size = 0; size < sizes; size++)
        rule->part_cost[size] = part_cost(kind, size);
    for (size_t parts = 1; parts <= PW_MAX_LENGTH + 1; parts++)
        for (size_t count = 0; count <= pw_min(secrets, PW_TABULATED - 1); count++)
            rule->even_cost[parts][count] = pw_spread_cost(rule, count, parts);
    pw_spend(task, sizes * 8 * PW_NS);
    return rule;
}

pw_cost pw_cost_of(const pw_greedy_rule *rule, const uint32_t *sizes, size_t parts) {
    pw_cost cost = 0;
    for (size_t part = 0; part < parts; part++)
        cost = pw_combine(rule, cost, rule->part_cost[sizes[part]]);
    return cost;
}

pw_cost pw_spread_cost(const pw_greedy_rule *rule, size_t secrets, size_t parts) {
    size_t size = secrets / parts, larger = secrets % parts;
    if (rule->kind == PW_LARGEST_PART)
        return (pw_cost)(size + (larger > 0));
    return (pw_cost)larger * rule->part_cost[size + 1] +
           (pw_cost)(parts - larger) * rule->part_cost[size];
}

pw_leader pw_new_leader(const pw_greedy_rule *rule, size_t secrets) {
    double tolerance = rule->kind == PW_ENTROPY ? ENTROPY_TIE * ENTROPY_UNIT * (double)secrets : 0;
    const pw_cost unbeaten = INT64_MAX / 2;
    return (pw_leader){(pw_cost)tolerance, unbeaten, unbeaten, UINT64_MAX, false};
}

void pw_offer(pw_leader *leader, pw_cost cost, pw_order order) {
    pw_cost before = leader->least;
    if (cost < before)
        leader->least = cost;
    pw_cost tied = leader->least + leader->tolerance;
    bool deposed = leader->cost > tied;
    leader->unsure |= deposed && before <= tied;
    if (deposed || (cost <= tied && order < leader->order)) {
        leader->cost = cost;
        leader->order = order;
    }
}
