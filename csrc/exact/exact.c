#include "exact.h"

#include <math.h>

#include "clusters.h"
#include "weighted.h"

static bool is_enough(const pw_node *node, pw_bound bound, pw_total limit) {
    return bound.least &&
           (bound.exact || bound.least >= limit || (node->any_tree && bound.feasible));
}

// Raises a branch's bound, and with it the bound `sum` of its guess.
static void tighten(pw_branch *branch, pw_bound found, pw_total *sum) {
    if (found.least == PW_NEVER)
        *sum = PW_NEVER;
    if (found.least < branch->bound.least)
        return;
    if (found.least == branch->bound.least && branch->bound.basis < found.basis)
        found.basis = branch->bound.basis;
    *sum = pw_sum(*sum, found.least - branch->bound.least);
    branch->bound = found;
}

pw_total pw_bound_by_size(const pw_worker *worker, pw_branching *branching) {
    if (worker->weighted)
        return pw_bound_by_weight(worker, branching);
    const pw_node *node = branching->node;
    pw_total sum = (pw_total)node->count;
    for (pw_branch *branch = branching->at; branch < branching->at + branching->count; branch++) {
        pw_total least = pw_size_bound(branch->count, node->fan, pw_one_less(node->left));
        branch->bound = (pw_bound){.least = least, .exact = branch->count <= 2};
        // A guess that tells nothing can be cut out of any strategy, so it is never needed.
        sum = branch->count == node->count ? PW_NEVER : pw_sum(sum, least);
    }
    return sum;
}

// What the secrets alone tell, or 0. If the bound is exact, guessing the secret `member` reaches
// it.
static pw_bound plain_bound(pw_worker *worker, const pw_node *node, size_t *member) {
    pw_total total;
    *member = 0;
    if (worker->weighted)
        return pw_obvious_weighted(worker, node, &total, member)
                   ? (pw_bound){.least = total, .exact = true}
                   : (pw_bound){.least = 0};
    if (node->count > 2 && node->left > 1)
        return pw_try_secrets(worker, node, member);
    return (pw_bound){.least = pw_size_bound(node->count, 1, node->left), .exact = true};
}

static pw_bound search(pw_worker *worker, pw_node node, pw_total limit);

static void try_secrets(pw_worker *worker, const pw_branching *branching, pw_branch *branch,
                        pw_total *sum) {
    pw_mark mark = worker->task->top;
    pw_node part = pw_child(worker, branching, branch);
    size_t member;
    tighten(branch, plain_bound(worker, &part, &member), sum);
    pw_release(worker->task, mark);
}

static void solve_branch(pw_worker *worker, const pw_branching *branching, pw_branch *branch,
                         pw_total limit, pw_total *sum) {
    pw_mark mark = worker->task->top;
    tighten(branch, search(worker, pw_child(worker, branching, branch), limit), sum);
    pw_release(worker->task, mark);
}

// In a ranked table, a few secrets are scanned in less time than the cache takes to answer.
static bool is_quick_to_scan(const pw_worker *worker, const pw_table *table, uint32_t count) {
    return count <= PW_FEW_SECRETS && pw_is_ranked(table) && worker->game->few_feedbacks &&
           worker->game->mode == PW_NORMAL && !worker->weighted;
}

// Bounds the parts in stages of rising cost, and stops as soon as they reach the limit.
pw_total pw_evaluate(pw_worker *worker, pw_branching *branching, pw_total limit) {
    pw_total sum = pw_bound_by_size(worker, branching);
    if (sum >= limit)
        return sum;

    // The open parts, largest first.
    pw_branch **open = PW_NEW(worker->task, pw_branch *, branching->count);
    bool *known = PW_NEW_ZEROED(worker->task, bool, branching->count);
    size_t count = 0, cached = 0;
    int left = pw_one_less(branching->node->left);
    const pw_cache *cache = worker->search->cache;
    for (pw_branch *branch = branching->at; branch < branching->at + branching->count; branch++) {
        if (branch->bound.exact)
            continue;
        if (worker->sets_suffice &&
            !is_quick_to_scan(worker, branching->node->table, branch->count)) {
            pw_cache_prefetch(cache, pw_capped_key(worker, branch->key, branch->count, left));
            cached++;
        }
        size_t at = count++;
        for (; at && open[at - 1]->count < branch->count; at--)
            open[at] = open[at - 1];
        open[at] = branch;
    }

    // The more secrets there are, the likelier it is that none separates the others.
    for (size_t i = 0; i < count && sum < limit; i++)
        if (open[i]->count <= PW_FEW_SECRETS || worker->weighted)
            try_secrets(worker, branching, open[i], &sum);
    for (size_t i = 0; i < cached && sum < limit; i++) {
        if (open[i]->bound.exact)
            continue;
        pw_key key = pw_capped_key(worker, open[i]->key, open[i]->count, left);
        pw_bound found = pw_cache_find(cache, key);
        known[i] = found.least > 0;
        tighten(open[i], found, &sum);
    }
    // One scan of each part. Where feedbacks are few, a part of just over their number gains the
    // most for its cost, so those go first, and then the smaller. A larger one costs in proportion
    // to its size but gains less than that, so the rest go from small to large. With no limit, only
    // breaking the cap gains. Large parts do that most often, unless the game has clusters: then a
    // small part may break it too, and is quicker to refute.
    bool largest_first =
        limit == PW_NEVER && !(branching->node->any_tree && worker->game->rules->find_clusters);
    size_t large = largest_first ? 0 : count;
    while (large && open[large - 1]->count <= PW_FEW_SECRETS && worker->game->few_feedbacks)
        large--;
    for (size_t turn = 0; turn < count && sum < limit; turn++) {
        size_t i = large + turn < count ? large + turn : count - 1 - turn;
        if (!known[i] && !open[i]->bound.exact)
            solve_branch(worker, branching, open[i], 0, &sum);
    }

    // Raising a part's bound costs the more, the closer it gets to the truth, and far more in a
    // large part. So at first each part is asked only for a little over its share of the gap, by
    // the root of its size. The small ones go first, and the large ones make up their shortfall.
    double shares = 0;
    for (size_t i = 0; i < count && sum < limit; i++)
        shares += open[i]->bound.exact ? 0 : sqrt(open[i]->count);
    for (size_t i = count; i-- && sum < limit && limit < PW_NEVER;) {
        if (open[i]->bound.exact)
            continue;
        pw_total gap = limit - sum;
        double own = sqrt(open[i]->count);
        pw_total share = (pw_total)(1.25 * (double)gap * own / shares + 0.5);
        shares -= own;
        if (share)
            solve_branch(worker, branching, open[i],
                         open[i]->bound.least + (share < gap ? share : gap), &sum);
    }
    for (size_t i = 0; i < count && sum < limit; i++) {
        pw_branch *branch = open[largest_first ? i : count - 1 - i];
        if (!branch->bound.exact)
            solve_branch(worker, branching, branch,
                         limit == PW_NEVER ? limit : limit - sum + branch->bound.least, &sum);
    }
    return sum;
}

// The basis is that of a position's bound, as far as this guess goes.
static pw_bound try_guess(pw_worker *worker, const pw_node *node, size_t lane, pw_total limit) {
    pw_mark mark = worker->task->top;
    pw_branching branching = pw_branch_out(worker, node, lane);
    pw_bound bound = {.least = pw_evaluate(worker, &branching, limit), .basis = PW_BY_PARTS};
    for (size_t i = 0; i < branching.count; i++)
        bound.basis = branching.at[i].bound.basis == PW_BY_SCAN ? bound.basis : PW_BY_MORE;
    pw_release(worker->task, mark);
    return bound;
}

pw_total pw_try_guess(pw_worker *worker, const pw_node *node, size_t lane, pw_total limit) {
    return try_guess(worker, node, lane, limit).least;
}

// `floor` is a bound from an earlier visit, or 0.
static pw_bound expand(pw_worker *worker, pw_node *node, pw_bound floor, pw_total limit) {
    if (pw_has_hopeless_cluster(worker, node))
        return (pw_bound){.least = PW_NEVER, .basis = PW_BY_MORE};
    pw_scan scan = pw_scan_candidates(worker, node, limit);
    floor = floor.least > scan.floor ? (pw_bound){.least = floor.least, .basis = floor.basis}
                                     : (pw_bound){.least = scan.floor, .basis = PW_BY_SCAN};
    // A bound of 2n or less comes from single secrets and at most one pair, so it is reached.
    floor.exact = !worker->weighted && scan.floor <= 2 * (pw_total)node->count;
    if (floor.exact || floor.least >= limit)
        return floor;

    pw_candidates list = pw_candidates_of(worker, node, scan);
    pw_total best = limit;
    pw_bound bound = {.least = PW_NEVER, .basis = PW_BY_PARTS};
    for (pw_candidate next; best > floor.least && pw_next_candidate(worker, &list, best, &next);) {
        pw_bound tried = try_guess(worker, node, next.lane, best);
        if (tried.least < best && node->any_tree) {
            floor.feasible = true;
            return floor;
        }
        best = tried.least < best ? tried.least : best;
        bound.least = tried.least < bound.least ? tried.least : bound.least;
        bound.basis = tried.basis > bound.basis ? tried.basis : bound.basis;
    }
    bound.exact = best < limit;
    bound.least = !bound.exact && list.skipped < bound.least ? list.skipped : bound.least;
    bound.basis = bound.least == floor.least ? floor.basis : bound.basis;
    return bound;
}

bool pw_has_plain_best(pw_worker *worker, const pw_node *node, pw_total *total, size_t *member) {
    pw_bound bound = plain_bound(worker, node, member);
    *total = bound.least;
    return bound.exact;
}

pw_bound pw_solve(pw_worker *worker, pw_node node, pw_total limit) {
    size_t member;
    pw_bound bound = plain_bound(worker, &node, &member);
    return bound.exact ? bound : search(worker, node, limit);
}

// What pw_solve() does where no secret is plainly best.
static pw_bound search(pw_worker *worker, pw_node node, pw_total limit) {
    if (!limit && is_quick_to_scan(worker, node.table, node.count))
        return expand(worker, &node, (pw_bound){.least = 0}, limit);
    pw_cache *cache = worker->search->cache;
    pw_spend(worker->task, 100 * PW_NS); // The cache is far larger than the CPU's.
    pw_key key = pw_position_key(worker, &node), shared = key;
    pw_bound bound = pw_cache_find(cache, key);
    if (is_enough(&node, bound, limit))
        return bound;
    if (pw_shares_with_images(worker)) {
        pw_symmetry symmetry;
        shared = pw_shared_key(worker, &node, &symmetry);
        pw_bound found = pw_cache_find(cache, shared);
        bound = found.exact || found.least > bound.least ? found : bound;
    }
    if (!is_enough(&node, bound, limit)) {
        pw_drop_illegal(worker, &node);
        bound = expand(worker, &node, bound, limit);
        if (!pw_key_equal(shared, key))
            pw_cache_store(cache, shared, bound, node.count);
    }
    pw_cache_store(cache, key, bound, node.count);
    return bound;
}
