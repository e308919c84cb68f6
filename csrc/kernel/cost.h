// The greedy rules, each as an integer cost of a partition, and the choice of the cheapest guess.
#ifndef PW_COST_H
#define PW_COST_H

#include "game.h"

typedef int64_t pw_cost;

// For parts of sizes m, which sum to n, the cost is:
typedef enum {
    PW_FIRST,        // none: the lowest secret is played.
    PW_LARGEST_PART, // the largest m.
    PW_SQUARES,      // the sum of m * m.
    PW_ENTROPY,      // the sum of m * log2(m), in units of 2^-30. The entropy is log2(n) - sum / n.
    PW_MOST_PARTS,   // the sum of m - 1 over the nonempty parts, which is n less their number.
} pw_greedy_kind;

enum { PW_TABULATED = 256 };

typedef struct {
    pw_greedy_kind kind;
    pw_cost *part_cost;                                 // By size.
    pw_cost even_cost[PW_MAX_LENGTH + 2][PW_TABULATED]; // By number of parts, then secrets.
} pw_greedy_rule;

// Prepares a rule for positions of up to `secrets` secrets.
pw_greedy_rule *pw_new_greedy_rule(pw_task *task, pw_greedy_kind kind, size_t secrets);

static inline pw_cost pw_combine(const pw_greedy_rule *rule, pw_cost a, pw_cost b) {
    return rule->kind != PW_LARGEST_PART ? a + b : a > b ? a : b;
}

pw_cost pw_cost_of(const pw_greedy_rule *rule, const uint32_t *sizes, size_t parts);

// The least cost of `secrets` secrets in at most `parts` parts. Every part_cost is convex, so that
// is the cost of the most even split.
pw_cost pw_spread_cost(const pw_greedy_rule *rule, size_t secrets, size_t parts);

// The same, for at most PW_MAX_LENGTH + 1 parts.
static inline pw_cost pw_even_cost(const pw_greedy_rule *rule, size_t secrets, int parts) {
    return secrets < PW_TABULATED ? rule->even_cost[parts][secrets]
                                  : pw_spread_cost(rule, secrets, (size_t)parts);
}

// Ties go to the guess whose place in this order is lowest: a possible secret first, then the
// lowest code.
typedef uint64_t pw_order;
#define PW_IMPOSSIBLE (UINT64_C(1) << 63)

// Finds the first guess in that order among those whose cost is within `tolerance` of the least.
typedef struct {
    pw_cost tolerance, least;
    pw_cost cost; // The leading guess.
    pw_order order;
    // Ties within a tolerance are not transitive. This is set if a guess that lost a tie might
    // lead after all; offering every guess once more, now that `least` is known, settles it.
    bool unsure;
} pw_leader;

pw_leader pw_new_leader(const pw_greedy_rule *rule, size_t secrets);
void pw_offer(pw_leader *leader, pw_cost cost, pw_order order);

// The highest cost at which a guess at this place in the order, or at a later one, still matters.
static inline pw_cost pw_limit(const pw_leader *leader, pw_order order) {
    return order < leader->order ? leader->least + leader->tolerance : leader->least - 1;
}

#endif
