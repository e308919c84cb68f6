#include "weighted.h"

#include "kernel/partition.h"

enum { FEW_SECRETS = 24 };

// Hands out the places of a tree, earliest first.
typedef struct {
    int level, left, fan;
    int64_t size, free; // The places on this level, and those of them not yet taken.
    pw_total penalty;
} places;

static places first_place(const pw_worker *worker, int fan, int left) {
    return (places){1, left, fan, 1, 1, worker->search->penalty};
}

// The guesses that the next secret costs, or PW_NEVER.
static pw_total take_place(places *tree) {
    if (!tree->free) {
        tree->level++;
        tree->free = tree->size *= tree->fan;
    }
    tree->free--;
    if (tree->left == PW_UNCAPPED || tree->level <= tree->left)
        return tree->level;
    return tree->penalty ? tree->left + tree->penalty : PW_NEVER;
}

static pw_total plus(pw_total total, int64_t weight, pw_total guesses) {
    return guesses == PW_NEVER ? PW_NEVER : pw_sum(total, weight * guesses);
}

static int64_t whole_weight(const pw_node *node) {
    int64_t whole = 0;
    for (size_t i = 0; i < node->count; i++)
        whole += pw_weight_of(node, i);
    return whole;
}

pw_total pw_bound_by_weight(const pw_worker *worker, pw_branching *branching) {
    const pw_node *node = branching->node;
    int left = pw_one_less(node->left);
    pw_total sum = whole_weight(node);
    for (pw_branch *branch = branching->at; branch < branching->at + branching->count; branch++) {
        places tree = first_place(worker, node->fan, left);
        pw_total least = 0;
        for (uint32_t i = 0, at = branch->first; i < branch->count; i++, at = branching->next[at])
            least = plus(least, pw_weight_of(node, at), take_place(&tree));
        branch->bound = (pw_bound){.least = least, .exact = branch->count <= 2 || left <= 1};
        // A guess that tells nothing can be cut out of any strategy, so it is never needed.
        sum = branch->count == node->count ? PW_NEVER : pw_sum(sum, least);
    }
    pw_spend(worker->task, 4 * PW_NS * node->count);
    return sum;
}

// The bound of a guess, from the weight of the secrets that are not the heaviest of their part.
// Those need a third guess, the others a second, and the one that the guess wins only the first.
static pw_total by_repeats(const pw_worker *worker, const pw_node *node, int64_t whole,
                           int64_t repeated, int64_t won) {
    pw_total third = node->left > 2            ? 1
                     : worker->search->penalty ? worker->search->penalty
                                               : PW_NEVER;
    return repeated ? plus(2 * whole - won, repeated, third) : 2 * whole - won;
}

static void scan_small(pw_worker *worker, pw_node *node, pw_total *bounds) {
    if (!node->table->rows)
        pw_tabulate(worker, node, pw_unlike_guesses(worker, node));
    const pw_table *table = node->table;
    pw_mark mark = worker->task->top;
    const uint8_t *rows[PW_BYTE_MAX];
    uint32_t coarse[PW_BYTE_MAX], *sums = PW_NEW(worker->task, uint32_t, table->stride);
    int64_t whole = whole_weight(node);
    int shift = 0;
    while (whole >> shift > UINT32_MAX)
        shift++;
    for (size_t i = 0; i < node->count; i++) {
        rows[i] = table->rows + node->members[i] * table->stride;
        coarse[i] = (uint32_t)(pw_weight_of(node, i) >> shift); // Rounding down keeps it a bound.
    }
    pw_losses job = {
        .rows = rows, .count = node->count, .end = table->guesses.count, .high = table->high};
    worker->game->kernel->weigh_repeats(&job, coarse, sums);
    for (size_t lane = 0; lane < job.end; lane++)
        bounds[lane] = by_repeats(worker, node, whole, (int64_t)sums[lane] << shift, 0);
    for (size_t i = 0; i < node->count; i++) {
        size_t lane = table->lanes[node->members[i]];
        bounds[lane] =
            by_repeats(worker, node, whole, (int64_t)sums[lane] << shift, pw_weight_of(node, i));
    }
    node->fan = job.most_parts < node->fan ? job.most_parts : node->fan;
    pw_release(worker->task, mark);
    pw_spend(worker->task, job.end * (job.count * (job.count / 4 + 6) + 3 * PW_NS));
}

typedef struct {
    const int64_t *weights;
    const pw_total *guesses; // What a part's heaviest secret costs, its next, and so on.
    size_t count, most_in_part;
    uint32_t *tally; // By feedback. All zero between uses.
    uint16_t *seen;
    int win, fan;
    pw_total whole, *bounds;
} large_scan;

static size_t bound_row(void *context, size_t lane, const uint16_t *row) {
    large_scan *scan = context;
    const large_scan self = *scan;
    pw_total bound = self.whole;
    size_t parts = 0, largest = 0;
    for (size_t i = 0; i < self.count; i++) {
        uint32_t place = self.tally[row[i]]++;
        self.seen[parts] = row[i];
        parts += !place;
        bound += row[i] == self.win ? 0 : self.weights[i] * self.guesses[place];
    }
    int losing = (int)parts - (self.tally[self.win] != 0);
    for (size_t part = 0; part < parts; part++) {
        largest = pw_max(largest, self.tally[self.seen[part]]);
        self.tally[self.seen[part]] = 0;
    }
    self.bounds[lane] = largest > self.most_in_part ? PW_NEVER : bound;
    scan->fan = losing > self.fan ? losing : self.fan;
    return parts + self.count; // Each secret is three times the usual work.
}

static void scan_large(pw_worker *worker, pw_node *node, pw_total *bounds) {
    pw_task *task = worker->task;
    pw_mark mark = task->top;
    int64_t *weights = PW_NEW(task, int64_t, node->count);
    pw_total *guesses = PW_NEW(task, pw_total, node->count);
    large_scan scan = {
        .weights = weights,
        .guesses = guesses,
        .count = node->count,
        .tally = PW_NEW_ZEROED(task, uint32_t, worker->game->feedbacks),
        .seen = PW_NEW(task, uint16_t, worker->game->feedbacks + 1),
        .win = pw_win(worker->game),
        .fan = 1,
        .whole = whole_weight(node),
        .bounds = bounds,
    };
    places tree = first_place(worker, node->fan, pw_one_less(node->left));
    for (size_t i = 0; i < node->count; i++) {
        pw_total cost = take_place(&tree);
        weights[i] = pw_weight_of(node, i);
        guesses[i] = cost == PW_NEVER ? 0 : cost;
        scan.most_in_part += cost != PW_NEVER;
    }
    pw_codes lanes = {node->table->lane_codes, node->table->guesses.count};
    pw_visit_rows(task, worker->game, lanes, pw_secrets_of(worker, node), bound_row, &scan);
    node->fan = scan.fan;
    pw_release(task, mark);
}

pw_scan pw_scan_weighted(pw_worker *worker, pw_node *node) {
    size_t lanes = node->table->guesses.count;
    pw_scan scan = {.bounds = PW_NEW(worker->task, pw_total, lanes),
                    .lanes = lanes,
                    .rest = PW_NEVER,
                    .floor = PW_NEVER};
    // In a small set, few secrets need more than the three guesses that the quick scan counts.
    bool small = node->count <= pw_min(PW_BYTE_MAX, 3 * (1 + (size_t)node->fan));
    (small ? scan_small : scan_large)(worker, node, scan.bounds);
    for (size_t lane = 0; lane < lanes; lane++)
        scan.floor = scan.bounds[lane] < scan.floor ? scan.bounds[lane] : scan.floor;
    return scan;
}

// A guess that cannot win costs at least two guesses for each secret. So if the secret with the
// least bound is not above that, and leaves only parts whose bound is their total, it is best.
bool pw_obvious_weighted(pw_worker *worker, const pw_node *node, pw_total *total, size_t *member) {
    if (node->count <= 2 || node->left <= 1) {
        places tree = first_place(worker, 1, node->left);
        *total = 0;
        *member = 0;
        for (size_t i = 0; i < node->count; i++)
            *total = plus(*total, pw_weight_of(node, i), take_place(&tree));
        return true;
    }
    const pw_table *table = node->table;
    if (node->count > FEW_SECRETS || !table->rows || table->high)
        return false;
    int64_t whole = whole_weight(node);
    bool is_reached = false;
    *total = 2 * whole + 1;
    for (size_t i = 0; i < node->count && 2 * whole - pw_weight_of(node, i) < *total; i++) {
        const uint8_t *column = table->rows + table->lanes[node->members[i]];
        uint8_t sizes[256] = {0}, largest = 0;
        int64_t repeated = 0;
        for (size_t j = 0; j < node->count; j++) {
            uint8_t size = ++sizes[column[node->members[j] * table->stride]];
            repeated += size > 1 ? pw_weight_of(node, j) : 0;
            largest = size > largest ? size : largest;
        }
        pw_total bound = by_repeats(worker, node, whole, repeated, pw_weight_of(node, i));
        if (bound < *total) {
            *total = bound;
            *member = i;
            is_reached = largest <= 2 || node->left == 2;
        }
        pw_spend(worker->task, (4 * node->count + 16) * PW_NS);
    }
    return is_reached;
}
