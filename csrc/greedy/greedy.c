#include "greedy.h"

#include "kernel/legal.h"
#include "kernel/partition.h"
#include "weighted.h"

// With this few secrets one of them is often unbeatable, so they are tried before the families.
enum { FEW_SECRETS = 64 };

typedef struct {
    pw_task *task;
    const pw_game *game;
    const pw_families *families;
    const pw_greedy_rule *rule;
} player;

typedef struct {
    const pw_greedy_rule *rule;
    pw_codes guesses;
    int win;
    pw_leader *leader;
} ballot;

static void offer_guess(void *context, size_t index, size_t parts, const uint16_t *feedbacks,
                        const uint32_t *sizes) {
    const ballot *vote = context;
    bool possible = false;
    for (size_t part = 0; part < parts; part++)
        possible |= feedbacks[part] == vote->win;
    pw_offer(vote->leader, pw_cost_of(vote->rule, sizes, parts),
             (possible ? 0 : PW_IMPOSSIBLE) | vote->guesses.at[index]);
}

static void offer_guesses(const player *self, pw_codes guesses, pw_codes secrets,
                          pw_leader *leader) {
    ballot vote = {self->rule, guesses, pw_win(self->game), leader};
    pw_visit_partitions(self->task, self->game, guesses, secrets, offer_guess, &vote);
}

static pw_code choose(const player *self, pw_position position) {
    pw_codes secrets = position.secrets;
    if (self->game->weights)
        return pw_weighted_guess(self->task, self->game, self->rule->kind, position);
    // The lower of two secrets separates them, and wins every tie.
    if (secrets.count <= 2 || self->rule->kind == PW_FIRST)
        return secrets.at[0];

    bool few = secrets.count <= FEW_SECRETS;
    pw_cost floor = pw_spread_cost(self->rule, secrets.count, (size_t)self->game->feedbacks);
    pw_leader leader = pw_new_leader(self->rule, secrets.count);
    do {
        leader.unsure = false;
        if (few)
            offer_guesses(self, secrets, secrets, &leader);
        if (few && pw_limit(&leader, PW_IMPOSSIBLE) < floor)
            continue;
        if (self->families)
            self->game->rules->scan_families(self->task, self->game, self->families, self->rule,
                                             secrets, few, &leader);
        else
            offer_guesses(self, position.guesses, secrets, &leader);
    } while (leader.unsure);
    return leader.order & ~PW_IMPOSSIBLE;
}

static void grow(const player *self, pw_position position, int feedback, pw_tree *tree) {
    pw_task *task = self->task;
    pw_code guess = choose(self, position);
    pw_add_node(task, tree, guess, feedback, position.played + 1,
                pw_contains(position.secrets, guess));
    if (position.secrets.count == 1)
        return;

    pw_mark mark = task->top;
    pw_parts parts = pw_split(task, self->game, guess, position.secrets);
    for (const pw_part *part = parts.at; part < parts.at + parts.count; part++) {
        if (part->feedback == pw_win(self->game))
            continue;
        pw_mark before_child = task->top;
        pw_position child = {.secrets = part->secrets, .played = position.played + 1};
        if (child.secrets.count > 2)
            child.guesses =
                pw_still_legal(task, self->game, position.guesses, guess, part->feedback);
        grow(self, child, part->feedback, tree);
        pw_release(task, before_child);
    }
    pw_release(task, mark);
}

pw_status pw_greedy_guess(pw_task *task, const pw_game *game, const pw_families *families,
                          pw_greedy_kind kind, pw_position position, pw_code *guess) {
    PW_ENTER(task);
    player self = {task, game, families, pw_new_greedy_rule(task, kind, position.secrets.count)};
    *guess = choose(&self, position);
    return PW_OK;
}

pw_status pw_greedy_tree(pw_task *task, const pw_game *game, const pw_families *families,
                         pw_greedy_kind kind, pw_position position, pw_tree *tree) {
    PW_ENTER(task);
    player self = {task, game, families, pw_new_greedy_rule(task, kind, position.secrets.count)};
    *tree = pw_new_tree(task, position.secrets.count);
    grow(&self, position, 0, tree);
    return PW_OK;
}

typedef struct {
    const pw_greedy_rule *rule;
    pw_cost *costs;
    size_t secrets;
    uint32_t *tally; // By feedback, and all zero between rows.
} cost_list;

static void record_cost(void *context, size_t index, size_t parts, const uint16_t *feedbacks,
                        const uint32_t *sizes) {
    (void)feedbacks;
    const cost_list *list = context;
    list->costs[index] = pw_cost_of(list->rule, sizes, parts);
}

// Listing a guess's parts makes each step wait for the one before, and its cost needs no list: a
// part is counted at its first secret, and then set to 0, which costs nothing.
static size_t record_row_cost(void *context, size_t index, const uint16_t *row) {
    const cost_list list = *(const cost_list *)context;
    for (size_t i = 0; i < list.secrets; i++)
        list.tally[row[i]]++;
    pw_cost cost = 0;
    for (size_t i = 0; i < list.secrets; i++) {
        cost = pw_combine(list.rule, cost, list.rule->part_cost[list.tally[row[i]]]);
        list.tally[row[i]] = 0;
    }
    list.costs[index] = cost;
    return 0;
}

pw_status pw_greedy_costs(pw_task *task, const pw_game *game, pw_greedy_kind kind,
                          pw_position position, pw_cost *costs) {
    PW_ENTER(task);
    if (game->weights) {
        pw_weighted_costs(task, game, kind, position, costs);
        return PW_OK;
    }
    size_t count = position.secrets.count, kinds = (size_t)game->feedbacks;
    cost_list list = {pw_new_greedy_rule(task, kind, count), costs, count,
                      PW_NEW_ZEROED(task, uint32_t, kinds)};
    if (game->few_feedbacks || count > 2 * kinds)
        pw_visit_partitions(task, game, position.guesses, position.secrets, record_cost, &list);
    else
        pw_visit_rows(task, game, position.guesses, position.secrets, record_row_cost, &list);
    return PW_OK;
}
