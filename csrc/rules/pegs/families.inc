// The greedy scan over color families. families.h explains the method.
#include "families.h"

// The secrets that have the same number of colors in common with a family.
typedef struct {
    int common;
    uint32_t size;
    pw_cost rest;                // The least that the groups after this one can cost.
    uint32_t coarse_rest;        // The same in coarse units, rounded down.
    const pw_spelling **members; // NULL until a guess needs them.
} group;

typedef struct {
    const pw_family_scan *scan;
    pw_spelling *spelled;
    uint8_t *holds; // As in peg_planes, with secrets in the lanes: vector after vector.
    const pw_spelling **member_space;
    const pw_family *family;
    group groups[PW_MAX_LENGTH + 1]; // Largest first: it is the likeliest to rule a guess out.
    int group_count;
} family_state;

// A 16-bit number in each lane.
typedef struct {
    vec low, high;
} wide;

OP wide add_wide(wide a, wide b) {
    vec low = add(a.low, b.low);
    vec carry = least(excess(b.low, low), splat(1));
    return (wide){low, add(add(a.high, b.high), carry)};
}

OP uint64_t wide_at_most_bits(wide a, uint32_t limit) {
    vec borrow = least(excess(a.low, splat(limit & 255)), splat(1));
    return at_most_bits(add(a.high, borrow), splat((int)(limit >> 8)));
}

// The coarse cost of parts that hold no more than `largest`.
OP wide coarse_cost(const pw_coarse_rule *coarse, vec size, uint32_t largest) {
    wide cost = {splat(0), splat(0)};
    for (uint32_t first = 0; first <= largest; first += 16) {
        vec index = window(size, (int)first);
        cost.low = either(cost.low, lookup(table(coarse->low + first), index));
        cost.high = either(cost.high, lookup(table(coarse->high + first), index));
    }
    return cost;
}

OP void lay_out_secrets(int length, family_state *state) {
    const pw_family_scan *scan = state->scan;
    int planes = pw_colors(scan->game) * length;
    for (size_t first = 0; first < scan->secrets.count; first += WIDTH) {
        peg_planes laid;
        lay_out_pegs(length, pw_colors(scan->game), scan->secrets.at + first,
                     scan->secrets.count - first, &laid);
        for (int plane = 0; plane < planes; plane++)
            store(state->holds + first * planes + plane * WIDTH, laid.holds[plane]);
    }
}

OP void gather_members(int length, family_state *state, int index) {
    const pw_family_scan *scan = state->scan;
    group *wanted = &state->groups[index];
    const pw_spelling **out = wanted->members =
        index ? wanted[-1].members + wanted[-1].size : state->member_space;
    size_t planes = (size_t)(pw_colors(scan->game) * length), count = scan->secrets.count;
    for (size_t first = 0; first < count; first += WIDTH) {
        vec common = splat(0);
        PW_UNROLL
        for (int place = 0; place < length; place++)
            common = add(common,
                         load(state->holds + first * planes + state->family->holds[place] * WIDTH));
        uint64_t bits = equal_bits(common, splat(wanted->common)) & pw_low_bits(count - first);
        for (; bits; bits &= bits - 1)
            *out++ = state->spelled + (first + pw_lowest_bit(bits)) * 2 * length;
    }
}

// sizes[b] becomes the number of members, PW_BYTE_MAX at most, with b blacks; b < 2 * pairs.
OP void tally_blacks_in(int length, int pairs, const vec *pegs, const pw_spelling **members,
                        size_t count, vec *sizes) {
    clear(sizes, 2 * pairs);
    for (size_t i = 0; i < count;) {
        vec nibbles[MAX_PAIRS];
        clear(nibbles, pairs);
        for (size_t end = pw_min(count, i + NIBBLE_MAX); i < end; i++)
            count_in_nibbles(pairs, nibbles, count_blacks(length, pegs, members[i]));
        empty_nibbles(pairs, nibbles, sizes);
    }
}

OP void tally_blacks(int length, int common, const vec *pegs, const pw_spelling **members,
                     size_t count, vec *sizes) {
    if (common < 4)
        tally_blacks_in(length, 2, pegs, members, count, sizes);
    else if (common < 6)
        tally_blacks_in(length, 3, pegs, members, count, sizes);
    else
        tally_blacks_in(length, length / 2 + 1, pegs, members, count, sizes);
}

// Costs one vector of guesses while every group fits byte counters. Returns the lanes of `alive`
// that may be within `limit`, with their costs.
OP uint64_t cost_narrow(int length, family_state *state, const vec *pegs, uint64_t alive,
                        pw_cost limit, pw_cost *costs) {
    const pw_greedy_rule *rule = state->scan->rule;
    const pw_coarse_rule *coarse = state->scan->coarse;
    uint32_t coarse_limit = pw_coarsen(coarse, limit);
    vec sizes[(PW_MAX_LENGTH + 1) * (PW_MAX_LENGTH + 2) / 2 + 4], largest = splat(0);
    wide sum = {splat(0), splat(0)};
    int parts = 0;
    for (int index = 0; index < state->group_count; index++) {
        group *next = &state->groups[index];
        if (!next->members)
            gather_members(length, state, index);
        tally_blacks(length, next->common, pegs, next->members, next->size, sizes + parts);
        int end = parts + next->common + 1;
        if (rule->kind == PW_LARGEST_PART) {
            for (; parts < end; parts++)
                largest = most(largest, sizes[parts]);
            alive &= at_most_bits(largest, splat(limit < 255 ? (int)limit : 255));
        } else {
            for (; parts < end; parts++)
                sum = add_wide(sum, coarse_cost(coarse, sizes[parts], next->size));
            alive &= wide_at_most_bits(sum, coarse_limit - next->coarse_rest);
        }
        if (!alive)
            return 0;
    }
    if (rule->kind == PW_LARGEST_PART) {
        sizes[0] = largest;
        parts = 1;
    }
    const uint8_t *bytes = (const uint8_t *)sizes;
    for (uint64_t bits = alive; bits; bits &= bits - 1) {
        int lane = pw_lowest_bit(bits);
        pw_cost cost = 0;
        for (int part = 0; part < parts; part++)
            cost = pw_combine(rule, cost, rule->part_cost[bytes[part * WIDTH + lane]]);
        costs[lane] = cost;
    }
    return alive;
}

// The same for groups of any size. Counting dominates here, so costs need no vector tricks.
OP uint64_t cost_broad(int length, family_state *state, const vec *pegs, uint64_t alive,
                       pw_cost limit, pw_cost *costs) {
    const pw_greedy_rule *rule = state->scan->rule;
    for (int lane = 0; lane < WIDTH; lane++)
        costs[lane] = 0;
    for (int index = 0; index < state->group_count && alive; index++) {
        group *next = &state->groups[index];
        if (!next->members)
            gather_members(length, state, index);
        uint32_t sizes[PW_MAX_LENGTH + 1][WIDTH];
        memset(sizes, 0, sizeof sizes[0] * (size_t)(next->common + 1));
        for (size_t first = 0; first < next->size; first += PW_BYTE_MAX) {
            vec found[16];
            tally_blacks(length, next->common, pegs, next->members + first,
                         pw_min(next->size - first, PW_BYTE_MAX), found);
            for (int blacks = 0; blacks <= next->common; blacks++)
                widen_into(sizes[blacks], found[blacks]);
        }
        for (uint64_t bits = alive; bits; bits &= bits - 1) {
            int lane = pw_lowest_bit(bits);
            pw_cost cost = costs[lane];
            for (int blacks = 0; blacks <= next->common; blacks++)
                cost = pw_combine(rule, cost, rule->part_cost[sizes[blacks][lane]]);
            costs[lane] = cost;
            alive ^= (uint64_t)(pw_combine(rule, cost, next->rest) > limit) << lane;
        }
    }
    return alive;
}

// Orders the groups, whose sizes are `WIDTH` apart in `sizes`.
OP void plan_groups(int length, family_state *state, const uint32_t *sizes) {
    const pw_family_scan *scan = state->scan;
    group *groups = state->groups;
    int count = 0;
    for (int common = 0; common <= length; common++) {
        uint32_t size = sizes[common * WIDTH];
        if (!size)
            continue;
        int at = count++;
        for (; at && groups[at - 1].size < size; at--)
            groups[at] = groups[at - 1];
        groups[at] = (group){.common = common, .size = size};
    }
    pw_cost rest = 0;
    for (int index = count; index--;) {
        groups[index].rest = rest;
        groups[index].coarse_rest = pw_coarsen(scan->coarse, rest);
        rest = pw_combine(scan->rule, rest,
                          pw_even_cost(scan->rule, groups[index].size, groups[index].common + 1));
    }
    state->group_count = count;
}

OP void scan_family(int length, pw_task *task, family_state *state, pw_cost bound) {
    const pw_family_scan *scan = state->scan;
    const pw_family *family = state->family;
    for (size_t first = 0; first < family->count; first += WIDTH) {
        pw_cost limit = pw_family_limit(scan, family), costs[WIDTH];
        if (bound > limit)
            return;
        vec pegs[PW_MAX_LENGTH];
        PW_UNROLL
        for (int place = 0; place < length; place++)
            pegs[place] = load(family->planes + place * family->count + first);
        uint64_t alive = pw_low_bits(pw_min(family->count - first, WIDTH));
        alive = state->groups[0].size <= PW_BYTE_MAX
                    ? cost_narrow(length, state, pegs, alive, limit, costs)
                    : cost_broad(length, state, pegs, alive, limit, costs);
        for (; alive; alive &= alive - 1) {
            int lane = pw_lowest_bit(alive);
            if (costs[lane] <= pw_family_limit(scan, family))
                pw_offer_arrangement(scan, family, first + lane, costs[lane]);
        }
        pw_spend(task, (scan->secrets.count * (size_t)(1 + length / 3) + 3 * PW_NS) * WIDTH);
    }
}

// sizes[common * WIDTH + lane] becomes the size of each group, for one vector of families.
OP void size_groups(int length, const family_state *state, const pw_code *families, size_t count,
                    uint32_t *sizes) {
    const pw_family_scan *scan = state->scan;
    const int pairs = length / 2 + 1;
    peg_planes planes;
    lay_out_pegs(length, pw_colors(scan->game), families, count, &planes);
    memset(sizes, 0, sizeof *sizes * WIDTH * (size_t)(length + 1));
    for (size_t i = 0; i < scan->secrets.count;) {
        vec found[16];
        clear(found, 2 * pairs);
        for (size_t full = pw_min(scan->secrets.count, i + PW_BYTE_MAX); i < full;) {
            vec nibbles[MAX_PAIRS];
            clear(nibbles, pairs);
            for (size_t end = pw_min(full, i + NIBBLE_MAX); i < end; i++)
                count_in_nibbles(pairs, nibbles,
                                 count_common(length, &planes, state->spelled + i * 2 * length));
            empty_nibbles(pairs, nibbles, found);
        }
        for (int common = 0; common <= length; common++)
            widen_into(sizes + common * WIDTH, found[common]);
    }
}

OP void scan_families_of_length(int length, pw_task *task, family_state *state) {
    const pw_family_scan *scan = state->scan;
    const pw_greedy_rule *rule = scan->rule;
    lay_out_secrets(length, state);
    for (size_t next = 0; next < scan->families->count;) {
        const pw_family *batch[WIDTH];
        pw_code lowest[WIDTH];
        size_t count = pw_next_families(scan, &next, WIDTH, batch, lowest);
        if (!count)
            break;
        uint32_t sizes[(PW_MAX_LENGTH + 1) * WIDTH];
        size_groups(length, state, lowest, count, sizes);
        pw_cost bounds[WIDTH], limit = pw_family_limit(scan, batch[0]);
        uint64_t alive = 0;
        for (size_t lane = 0; lane < count; lane++) {
            pw_cost sum = 0, largest = 0;
            PW_UNROLL
            for (int common = 0; common <= length; common++) {
                pw_cost cost = pw_even_cost(rule, sizes[common * WIDTH + lane], common + 1);
                sum += cost;
                largest = cost > largest ? cost : largest;
            }
            bounds[lane] = rule->kind == PW_LARGEST_PART ? largest : sum;
            alive |= (uint64_t)(bounds[lane] <= limit) << lane;
        }
        for (; alive; alive &= alive - 1) {
            int lane = pw_lowest_bit(alive);
            state->family = batch[lane];
            plan_groups(length, state, sizes + lane);
            scan_family(length, task, state, bounds[lane]);
        }
        pw_spend(task, (scan->secrets.count * (size_t)(1 + length / 3) + 24 * PW_NS) * WIDTH);
    }
}

static TARGET void scan_families(pw_task *task, const pw_family_scan *scan) {
    const pw_game *game = scan->game;
    size_t count = scan->secrets.count, length = (size_t)game->length;
    pw_mark mark = task->top;
    family_state state = {
        .scan = scan,
        .spelled = PW_NEW(task, pw_spelling, 2 * length * count),
        .holds = PW_NEW(task, uint8_t, pw_round_up(count, WIDTH) * length * pw_colors(game)),
        .member_space = PW_NEW(task, const pw_spelling *, count),
    };
    game->rules->spell(game, scan->secrets, state.spelled);
    pw_spend(task, count * 3 * game->lane_work);
    WITH_LENGTH(game->length, scan_families_of_length, task, &state);
    pw_release(task, mark);
}
