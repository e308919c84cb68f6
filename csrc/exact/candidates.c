#include "candidates.h"

#include <string.h>

#include "estimate.h"
#include "weighted.h"

// In a small set, a lookahead estimates this many guesses for each one that it keeps.
enum { SHORTLIST = 8, LEAST_SHORTLIST = 64 };

// Sorting a table into tiers, or finding the true fan of a survey, costs about as much as trying
// this many.
enum { TRIES_PER_SORTING = 16 };

// A lookahead must choose by the position alone, not by where its worker started.
static bool skips_images(const pw_worker *worker, const pw_candidates *list) {
    if (!worker->search->width)
        return worker->symmetries && list->given;
    bool only_secrets = list->node->table->guesses.count == list->node->count;
    return worker->game->rules->symmetries && (worker->game->mode == PW_NORMAL || only_secrets);
}

static bool is_needed(pw_worker *worker, pw_candidates *list, pw_code guess) {
    if (!skips_images(worker, list))
        return true;
    const pw_symmetries *symmetries = worker->game->rules->symmetries;
    if (!list->group)
        list->group = pw_group_of(worker, list->node);
    return symmetries->is_lowest(worker->task, worker->game, list->group, guess);
}

static bool precedes(pw_rated_lane a, pw_rated_lane b) {
    return a.bound < b.bound || (a.bound == b.bound && a.lane < b.lane);
}

static void sift_down(pw_rated_lane *heap, size_t count, size_t at) {
    pw_rated_lane moved = heap[at];
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && precedes(heap[child + 1], heap[child]);
        if (!precedes(heap[child], moved))
            break;
        heap[at] = heap[child];
    }
    heap[at] = moved;
}

static void make_heap(pw_worker *worker, pw_rated_lane *heap, size_t count) {
    for (size_t at = count / 2; at--;)
        sift_down(heap, count, at);
    pw_spend(worker->task, 6 * count * PW_NS);
}

static pw_rated_lane pop(pw_worker *worker, pw_rated_lane *heap, size_t *count) {
    pw_rated_lane first = heap[0];
    heap[0] = heap[--*count];
    sift_down(heap, *count, 0);
    pw_spend(worker->task, 60 * PW_NS);
    return first;
}

static void fill_heap(pw_worker *worker, pw_candidates *list, pw_total limit) {
    pw_scan *scan = &list->scan;
    list->heap = PW_NEW(worker->task, pw_rated_lane, scan->lanes + 1);
    list->heap_count = 0;
    for (size_t lane = 0; lane < scan->lanes; lane++) {
        pw_total bound = scan->bounds[lane];
        list->heap[list->heap_count] = (pw_rated_lane){lane, bound};
        list->heap_count += bound < limit;
        scan->rest = bound >= limit && bound < scan->rest ? bound : scan->rest;
    }
    pw_spend(worker->task, scan->lanes * PW_NS);
    make_heap(worker, list->heap, list->heap_count);
}

static bool next_from_heap(pw_worker *worker, pw_candidates *list, pw_total limit,
                           pw_rated_lane *next) {
    if (!list->heap)
        fill_heap(worker, list, limit);
    while (list->heap_count && list->heap[0].bound < limit) {
        *next = pop(worker, list->heap, &list->heap_count);
        if (is_needed(worker, list, list->node->table->lane_codes[next->lane])) {
            list->given++;
            return true;
        }
    }
    bool is_lower = list->heap_count && list->heap[0].bound < list->scan.rest;
    list->skipped = is_lower ? list->heap[0].bound : list->scan.rest;
    return false;
}

static bool next_by_bound(pw_worker *worker, pw_candidates *list, pw_total limit,
                          pw_rated_lane *next) {
    const pw_scan *scan = &list->scan;
    if (scan->bounds)
        return next_from_heap(worker, list, limit, next);
    for (; list->loss < PW_HOPELESS; list->loss++, list->lane = 0) {
        pw_total bound = scan->base + list->loss;
        if (bound >= limit) {
            list->skipped = bound < scan->rest ? bound : scan->rest;
            return false;
        }
        const uint8_t *found;
        pw_spend(worker->task, list->lane ? 0 : scan->lanes / 2 + 8 * PW_NS);
        while ((found = memchr(scan->losses + list->lane, list->loss, scan->lanes - list->lane))) {
            *next = (pw_rated_lane){(size_t)(found - scan->losses), bound};
            list->lane = next->lane + 1;
            if (is_needed(worker, list, list->node->table->lane_codes[next->lane])) {
                list->given++;
                return true;
            }
        }
    }
    list->skipped = scan->rest;
    return false;
}

// With weights: the bound, and the same allowance for each part's crowding. A part counts as many
// secrets as it would take, with equal weights, for two of them drawn at random to be as often the
// same.
static int64_t estimate_weighted(pw_worker *worker, pw_branching *branching) {
    pw_total estimate = pw_bound_by_weight(worker, branching);
    for (pw_branch *branch = branching->at; branch < branching->at + branching->count; branch++) {
        double sum = 0, squares = 0;
        for (uint32_t i = 0, at = branch->first; i < branch->count; i++, at = branching->next[at]) {
            double weight = (double)pw_weight_of(branching->node, at);
            sum += weight;
            squares += weight * weight;
        }
        estimate += (pw_total)(sum * pw_crowding(worker->game, sum * sum / squares));
    }
    return estimate;
}

static int64_t estimate_guess(pw_worker *worker, const pw_node *node, size_t lane) {
    pw_mark mark = worker->task->top;
    pw_branching branching = pw_branch_out(worker, node, pw_move_in(node->table, lane));
    int64_t estimate = worker->weighted ? estimate_weighted(worker, &branching) : 0;
    for (size_t part = 0; part < branching.count && !worker->weighted; part++)
        estimate += pw_estimate_part(worker->game, branching.at[part].count);
    pw_release(worker->task, mark);
    return estimate;
}

static pw_total bound_of(const pw_scan *scan, size_t lane) {
    return scan->bounds ? scan->bounds[lane] : scan->base + scan->losses[lane];
}

// Keeps the guesses with the least estimates. The scan of a large set has estimated every guess, as
// there the bounds say little. In a small set, only those with the least bounds are estimated.
static void choose_promising(pw_worker *worker, pw_candidates *list) {
    const pw_scan *scan = &list->scan;
    size_t width = worker->search->width, count = 0;
    size_t most = scan->estimates ? scan->lanes
                                  : pw_min(pw_max(SHORTLIST * width, LEAST_SHORTLIST), scan->lanes);
    pw_rated_lane *heap = PW_NEW(worker->task, pw_rated_lane, most); // Their keys are estimates.
    if (scan->estimates) {
        for (size_t lane = 0; lane < scan->lanes; lane++)
            if (scan->losses[lane] != PW_HOPELESS)
                heap[count++] = (pw_rated_lane){lane, scan->estimates[lane]};
    } else {
        for (; count < most && next_by_bound(worker, list, PW_NEVER, &heap[count]); count++)
            heap[count].bound = estimate_guess(worker, list->node, heap[count].lane);
    }
    make_heap(worker, heap, count);
    list->chosen = PW_NEW(worker->task, pw_rated_lane, pw_min(count, width));
    while (count && list->chosen_count < width) {
        size_t lane = pop(worker, heap, &count).lane;
        if (!scan->estimates || is_needed(worker, list, list->node->table->lane_codes[lane]))
            list->chosen[list->chosen_count++] = (pw_rated_lane){lane, bound_of(scan, lane)};
    }
    list->skipped = PW_NEVER;
}

// Where guesses come from surveys, a table serves only the small parts that guess their own
// secrets. The fewer its vectors, the faster they do that.
static void tabulate_secrets(pw_worker *worker, pw_node *node) {
    bool is_narrower = pw_round_up(node->count, PW_MAX_WIDTH) < node->table->guesses.count;
    if (node->count <= PW_BYTE_MAX && (!node->table->rows || is_narrower))
        pw_tabulate(worker, node, pw_secrets_of(worker, node));
}

// Will the scans of a node's parts read its table?
static bool needs_rows(const pw_worker *worker, const pw_node *node) {
    return !worker->surveyor && !pw_has_crowded_parts(worker, node);
}

void pw_prepare_to_try(pw_worker *worker, pw_node *node, size_t guesses) {
    if (worker->surveyor)
        tabulate_secrets(worker, node);
    else if (pw_suits_tiers(worker, node) && guesses >= TRIES_PER_SORTING && !worker->search->width)
        pw_sort_into_tiers(worker, node);
    else if (guesses > 1 && needs_rows(worker, node)) // Few parts of one need a scan.
        pw_tabulate(worker, node, pw_unlike_guesses(worker, node));
}

bool pw_find_move(const pw_worker *worker, const pw_node *node, pw_code guess, pw_move *move) {
    *move = (pw_move){guess, PW_NO_LANE};
    if (worker->surveyor)
        return true;
    for (size_t lane = 0; lane < node->table->guesses.count && move->lane == PW_NO_LANE; lane++)
        move->lane = node->table->lane_codes[lane] == guess ? lane : PW_NO_LANE;
    return move->lane != PW_NO_LANE;
}

pw_scan pw_scan_candidates(pw_worker *worker, pw_node *node, pw_total limit) {
    if (limit && !node->table->rows && needs_rows(worker, node))
        pw_tabulate(worker, node, pw_unlike_guesses(worker, node));
    if (limit && worker->search->width) {
        // A lookahead must choose by the position alone, whatever the way to it and the limit.
        node->fan = worker->game->feedbacks - 1;
        limit = PW_NEVER;
    }
    return worker->weighted ? pw_scan_weighted(worker, node) : pw_scan_guesses(worker, node, limit);
}

static void start(pw_candidates *list, pw_scan scan) {
    list->scan = scan;
    list->loss =
        scan.floor == PW_NEVER || scan.bounds ? PW_HOPELESS : (int)(scan.floor - scan.base);
    list->heap = NULL;
    list->lane = 0;
}

pw_candidates pw_candidates_of(pw_worker *worker, pw_node *node, pw_scan scan) {
    pw_candidates list = {.node = node, .never_restarts = worker->search->width};
    start(&list, scan);
    if (scan.shortlist)
        tabulate_secrets(worker, node);
    if (worker->search->width)
        choose_promising(worker, &list);
    return list;
}

static bool next_chosen(pw_candidates *list, pw_total limit, pw_rated_lane *next) {
    while (list->next_chosen < list->chosen_count) {
        *next = list->chosen[list->next_chosen++];
        if (next->bound < limit)
            return true;
        list->skipped = next->bound < list->skipped ? next->bound : list->skipped;
    }
    return false;
}

static bool next_listed(pw_worker *worker, pw_candidates *list, pw_total limit,
                        pw_candidate *next) {
    next->move.lane = PW_NO_LANE;
    while (pw_next_listed(worker, list->scan.shortlist, limit, &next->move.guess, &next->bound)) {
        if (is_needed(worker, list, next->move.guess)) {
            list->given++;
            return true;
        }
    }
    list->skipped = next->bound;
    return false;
}

// Work that pays only in a position with many guesses to try. True if it calls for a new scan.
static bool prepare_for_more(pw_worker *worker, pw_candidates *list) {
    pw_node *node = list->node;
    if (list->scan.shortlist)
        return pw_sizes_pay(node, PW_NEVER) && pw_lower_fan(worker, node, list->scan.shortlist);
    if (!pw_suits_tiers(worker, node))
        return false;
    pw_sort_into_tiers(worker, node);
    return true;
}

bool pw_next_candidate(pw_worker *worker, pw_candidates *list, pw_total limit, pw_candidate *next) {
    if (list->given == TRIES_PER_SORTING && !list->never_restarts) {
        if (prepare_for_more(worker, list))
            start(list, pw_scan_candidates(worker, list->node, limit));
        list->never_restarts = true;
    }
    if (list->scan.shortlist)
        return next_listed(worker, list, limit, next);
    pw_rated_lane found;
    if (!(worker->search->width ? next_chosen(list, limit, &found)
                                : next_by_bound(worker, list, limit, &found)))
        return false;
    *next = (pw_candidate){pw_move_in(list->node->table, found.lane), found.bound};
    return true;
}
