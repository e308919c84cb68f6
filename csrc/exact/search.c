#include "search.h"

#include <stdlib.h>

#include "exact.h"

// Finds the total, and then the first guess that reaches it, which the cache makes cheap. A guess
// that is asked for on its own is worth the time to prefer a `low_code`, which is easier to read.
static pw_move best_move(pw_worker *worker, pw_node *node, bool low_code) {
    pw_total total;
    size_t member = 0;
    if (pw_has_plain_best(worker, node, &total, &member)) {
        if (total == PW_NEVER || !node->left)
            pw_fail(worker->task, PW_UNTRUE);
        return pw_move_in(node->table, node->table->lanes[node->members[member]]);
    }

    total = pw_solve(worker, *node, PW_NEVER).least;
    pw_total limit =
        total == PW_NEVER || worker->search->goal == PW_ANY_TREE ? PW_NEVER : total + 1;
    pw_candidates list = pw_candidates_of(worker, node, pw_scan_candidates(worker, node, limit));
    if (low_code && list.scan.shortlist)
        pw_break_ties_by_code(worker, list.scan.shortlist, limit);
    for (pw_candidate next; pw_next_candidate(worker, &list, limit, &next);)
        if (pw_try_guess(worker, node, next.move, limit) < limit)
            return next.move;
    pw_fail(worker->task, PW_UNTRUE);
}

static int by_feedback(const void *a, const void *b) {
    return ((const pw_branch *)a)->feedback - ((const pw_branch *)b)->feedback;
}

static void grow(pw_worker *worker, pw_node node, pw_tree *tree) {
    pw_drop_illegal(worker, &node);
    pw_branching branching = pw_branch_out(worker, &node, best_move(worker, &node, false));
    pw_add_node(worker->task, tree, branching.guess, node.feedback, node.played + 1,
                branching.wins);
    qsort(branching.at, branching.count, sizeof *branching.at, by_feedback);
    for (size_t i = 0; i < branching.count; i++) {
        pw_mark mark = worker->task->top;
        grow(worker, pw_child(worker, &branching, &branching.at[i]), tree);
        pw_release(worker->task, mark);
    }
}

pw_status pw_search_solve(pw_task *task, const pw_search *search, pw_position position,
                          pw_total limit, pw_total *total) {
    PW_ENTER(task);
    pw_worker worker;
    pw_node root = pw_root(&worker, task, search, position);
    *total = pw_solve(&worker, root, limit).least;
    return PW_OK;
}

pw_status pw_search_has_tree(pw_task *task, const pw_search *search, pw_position position,
                             bool *found) {
    PW_ENTER(task);
    pw_worker worker;
    pw_node root = pw_root(&worker, task, search, position);
    root.any_tree = true;
    *found = pw_solve(&worker, root, PW_NEVER).least < PW_NEVER;
    return PW_OK;
}

pw_status pw_search_options(pw_task *task, const pw_search *search, pw_position position,
                            pw_total limit, pw_options *options) {
    PW_ENTER(task);
    pw_worker worker;
    pw_node root = pw_root(&worker, task, search, position);
    *options = (pw_options){PW_NEW(task, pw_code, position.guesses.count),
                            PW_NEW(task, pw_total, position.guesses.count), 0, PW_NEVER};
    if (root.left < 2)
        return PW_OK;
    pw_candidates list =
        pw_candidates_of(&worker, &root, pw_scan_candidates(&worker, &root, limit));
    list.never_restarts = true;
    for (pw_candidate next; pw_next_candidate(&worker, &list, limit, &next); options->count++) {
        options->guesses[options->count] = next.move.guess;
        options->bounds[options->count] = next.bound;
    }
    options->skipped = list.skipped;
    return PW_OK;
}

pw_status pw_search_among(pw_task *task, const pw_search *search, pw_position position,
                          pw_codes guesses, pw_total limit, bool each, pw_total *totals) {
    PW_ENTER(task);
    pw_worker worker;
    pw_node root = pw_root(&worker, task, search, position);
    root.exhaustive = each;
    pw_prepare_to_try(&worker, &root, guesses.count);
    pw_total best = limit;
    for (size_t i = 0; i < guesses.count && (best == limit || search->goal != PW_ANY_TREE); i++) {
        pw_move move;
        if (!pw_find_move(&worker, &root, guesses.at[i], &move) &&
            pw_contains(position.guesses, guesses.at[i]))
            continue;
        pw_mark mark = task->top;
        pw_branching branching = pw_branch_out(&worker, &root, move);
        totals[i] = root.left ? pw_evaluate(&worker, &branching, best) : PW_NEVER;
        pw_release(task, mark);
        best = totals[i] < best && !each ? totals[i] : best;
    }
    return PW_OK;
}

pw_status pw_search_distinct(pw_task *task, const pw_search *search, pw_position position,
                             pw_codes *distinct) {
    PW_ENTER(task);
    pw_worker worker;
    pw_root(&worker, task, search, position);
    const pw_symmetries *symmetries = worker.symmetries;
    const pw_group *group = symmetries && symmetries->are_plain && !search->game->weights
                                ? symmetries->find_group(task, search->game, position.secrets)
                                : NULL;
    pw_code *kept = PW_NEW(task, pw_code, position.guesses.count);
    *distinct = (pw_codes){kept, 0};
    for (size_t i = 0; i < position.guesses.count; i++)
        if (!group || symmetries->is_lowest(task, search->game, group, position.guesses.at[i]))
            kept[distinct->count++] = position.guesses.at[i];
    return PW_OK;
}

pw_status pw_search_guess(pw_task *task, const pw_search *search, pw_position position,
                          pw_code *guess) {
    PW_ENTER(task);
    pw_worker worker;
    pw_node root = pw_root(&worker, task, search, position);
    *guess = best_move(&worker, &root, true).guess;
    return PW_OK;
}

pw_status pw_search_tree(pw_task *task, const pw_search *search, pw_position position,
                         pw_tree *tree) {
    PW_ENTER(task);
    pw_worker worker;
    *tree = pw_new_tree(task, position.secrets.count);
    grow(&worker, pw_root(&worker, task, search, position), tree);
    return PW_OK;
}
