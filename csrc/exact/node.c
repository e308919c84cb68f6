#include "node.h"

#include <stdlib.h>
#include <string.h>

#include "kernel/partition.h"
#include "kernel/weights.h"

enum { TRIES_PER_COUNT = 64 };

static const uint32_t *every_index(pw_task *task, size_t count) {
    uint32_t *indices = PW_NEW(task, uint32_t, count);
    for (size_t i = 0; i < count; i++)
        indices[i] = (uint32_t)i;
    return indices;
}

// A table without rows.
static pw_table *new_table(pw_worker *worker, pw_codes secrets, pw_codes guesses) {
    pw_task *task = worker->task;
    size_t padded = pw_round_up(guesses.count, PW_MAX_WIDTH);
    size_t high = pw_has_high_byte(worker->game) ? padded : 0;
    pw_table *table = PW_NEW(task, pw_table, 1);
    *table = (pw_table){
        .secrets = secrets,
        .guesses = guesses,
        .keys = PW_NEW(task, pw_key, secrets.count),
        .weights = worker->weighted ? pw_weights_of(task, worker->game, secrets) : NULL,
        .lane_codes = guesses.at,
        .lanes = PW_NEW(task, uint32_t, secrets.count),
        .tiers = PW_NEW(task, pw_tier, 1),
        // An odd number of cache lines, so that a column does not fall into a few cache sets.
        .stride = (padded + high) | PW_MAX_WIDTH,
        .high = high,
    };
    table->tiers[0] = (pw_tier){guesses.count, PW_BYTE_MAX};
    for (size_t i = 0; i < secrets.count; i++) {
        table->keys[i] = pw_key_of(secrets.at[i]);
        table->lanes[i] = (uint32_t)pw_locate(guesses, secrets.at[i]);
    }
    pw_spend(task, (secrets.count * 32 + 32) * PW_NS);
    return table;
}

pw_node pw_root(pw_worker *worker, pw_task *task, const pw_search *search, pw_position position) {
    const pw_game *game = search->game;
    worker->task = task;
    worker->game = game;
    worker->search = search;
    worker->tries = 0;
    worker->sets_suffice =
        game->mode == PW_NORMAL || (game->mode == PW_STRICT && !game->weights &&
                                    position.guesses.count == position.secrets.count);
    worker->weighted = game->weights || search->penalty;
    position.secrets =
        game->weights ? pw_by_weight(task, game, position.secrets) : position.secrets;
    worker->symmetries = worker->sets_suffice ? game->rules->symmetries : NULL;
    worker->largest_part = search->families && search->cap != PW_UNCAPPED
                               ? pw_new_greedy_rule(task, PW_LARGEST_PART, position.secrets.count)
                               : NULL;
    // A survey knows no weights. And a lookahead's choice rests on the order of a table's lanes.
    const pw_surveyor *surveyor = game->rules->surveyor;
    bool can_survey = surveyor && search->families && !worker->weighted && !search->width;
    worker->surveyor =
        can_survey && surveyor->suits(game, search->families, position.guesses) ? surveyor : NULL;
    worker->slots = PW_NEW_ZEROED(task, pw_branch, game->feedbacks);
    for (int cap = 0; cap <= search->cap && search->cap != PW_UNCAPPED; cap++)
        worker->cap_keys[cap] = pw_key_of(PW_KEY_CAP | (uint64_t)cap);
    worker->cap_keys[PW_UNCAPPED] = pw_key_of(PW_KEY_CAP | PW_UNCAPPED);

    int left = search->cap - position.played;
    pw_table *table = new_table(worker, position.secrets, position.guesses);
    if (!worker->sets_suffice) {
        table->guesses_key = pw_guesses_key(task, position.guesses);
        worker->memo = pw_new_legal_memo(task, position.guesses.count);
    }
    pw_node root = {
        .table = table,
        .members = every_index(task, position.secrets.count),
        .count = (uint32_t)position.secrets.count,
        .left = search->cap == PW_UNCAPPED ? PW_UNCAPPED
                : left > 0                 ? left
                                           : 0,
        .played = position.played,
        .fan = game->feedbacks - 1,
        .enough = PW_NEVER,
        .any_tree = search->goal == PW_ANY_TREE,
    };
    for (size_t i = 0; i < root.count; i++)
        root.key = pw_key_add(root.key, root.table->keys[i]);
    return root;
}

pw_codes pw_secrets_of(pw_worker *worker, const pw_node *node) {
    if (node->count == node->table->secrets.count)
        return node->table->secrets;
    pw_code *secrets = PW_NEW(worker->task, pw_code, node->count);
    for (size_t i = 0; i < node->count; i++)
        secrets[i] = node->table->secrets.at[node->members[i]];
    return (pw_codes){secrets, node->count};
}

pw_codes pw_unlike_guesses(pw_worker *worker, const pw_node *node) {
    const pw_game *game = worker->game;
    return game->rules->drop_twins && game->mode == PW_NORMAL && !node->exhaustive
               ? game->rules->drop_twins(worker->task, game, node->table->guesses,
                                         pw_secrets_of(worker, node))
               : node->table->guesses;
}

static void move_to(pw_worker *worker, pw_node *node, pw_table *table) {
    size_t count = table->secrets.count;
    if (count <= pw_max(PW_BYTE_MAX, worker->search->table_bytes / table->stride)) {
        table->rows = PW_NEW(worker->task, uint8_t, count * table->stride);
        pw_score_rows(worker->task, worker->game,
                      (pw_codes){table->lane_codes, table->guesses.count}, table->secrets,
                      table->rows, table->stride, table->high);
    }
    table->guesses_key = node->table->guesses_key;
    node->table = table;
    node->members = every_index(worker->task, count);
}

void pw_tabulate(pw_worker *worker, pw_node *node, pw_codes guesses) {
    move_to(worker, node, new_table(worker, pw_secrets_of(worker, node), guesses));
}

void pw_tabulate_in_tiers(pw_worker *worker, pw_node *node, pw_codes guesses,
                          const uint8_t *parts) {
    pw_task *task = worker->task;
    pw_table *table = new_table(worker, pw_secrets_of(worker, node), guesses);
    pw_code *lane_codes = PW_NEW(task, pw_code, guesses.count);
    table->lane_codes = lane_codes;
    table->tiers = PW_NEW(task, pw_tier, node->count + 2);

    // A counting sort, in which the secrets count as having more parts than any guess can.
    uint16_t *ranks = PW_NEW(task, uint16_t, guesses.count);
    size_t sizes[PW_BYTE_MAX + 2] = {0}, starts[PW_BYTE_MAX + 2], tiers = 0, end = 0;
    int top = (int)pw_min(node->count, PW_BYTE_MAX) + 1;
    for (size_t i = 0; i < guesses.count; i++)
        ranks[i] = parts[i];
    for (size_t i = 0; i < node->count; i++)
        ranks[table->lanes[i]] = (uint16_t)top;
    for (size_t i = 0; i < guesses.count; i++)
        sizes[ranks[i]]++;
    for (int rank = top; rank >= 0; rank--) {
        starts[rank] = end;
        end += sizes[rank];
        size_t whole = pw_min(pw_round_up(end, PW_MAX_WIDTH), guesses.count);
        if (!tiers || whole > table->tiers[tiers - 1].end)
            table->tiers[tiers++] = (pw_tier){whole, rank};
    }
    for (size_t i = 0; i < guesses.count; i++)
        lane_codes[starts[ranks[i]]++] = guesses.at[i];
    for (uint32_t i = 0; i < node->count; i++)
        lane_codes[table->lanes[i] = i] = table->secrets.at[i];
    pw_spend(task, (5 * guesses.count + 500) * PW_NS);
    move_to(worker, node, table);
}

static pw_legal legal_at(const pw_worker *worker, const pw_node *node) {
    pw_legal before = {node->table->guesses, node->table->guesses_key};
    return node->pending ? pw_legal_after(worker->task, worker->game, worker->memo, before,
                                          node->guess, node->feedback)
                         : before;
}

void pw_drop_illegal(pw_worker *worker, pw_node *node) {
    if (!node->pending)
        return;
    pw_codes secrets = pw_secrets_of(worker, node);
    pw_legal legal = {.guesses = secrets};
    if (!worker->sets_suffice)
        legal = legal_at(worker, node);
    if (legal.guesses.count < node->table->guesses.count) {
        pw_code *guesses = PW_NEW(worker->task, pw_code, legal.guesses.count);
        memcpy(guesses, legal.guesses.at, legal.guesses.count * sizeof *guesses);
        pw_table *table = new_table(worker, secrets, (pw_codes){guesses, legal.guesses.count});
        table->guesses_key = legal.key;
        node->table = table;
        node->members = every_index(worker->task, secrets.count);
    }
    node->pending = false;
}

pw_key pw_position_key(const pw_worker *worker, const pw_node *node) {
    pw_key key = pw_capped_key(worker, node->key, node->count, node->left);
    return worker->sets_suffice ? key : pw_key_add(key, legal_at(worker, node).key);
}

pw_key pw_shared_key(pw_worker *worker, const pw_node *node, pw_symmetry *symmetry) {
    pw_key key = worker->symmetries->standard_key(worker->task, worker->game,
                                                  pw_secrets_of(worker, node), symmetry);
    return pw_capped_key(worker, key, node->count, node->left);
}

static int by_code(const void *a, const void *b) {
    pw_code x = *(const pw_code *)a, y = *(const pw_code *)b;
    return (x > y) - (x < y);
}

const pw_group *pw_group_of(pw_worker *worker, const pw_node *node) {
    pw_codes secrets = pw_secrets_of(worker, node);
    if (worker->game->weights) { // Then they are in the order of their weights.
        pw_code *sorted = PW_NEW(worker->task, pw_code, secrets.count);
        qsort(memcpy(sorted, secrets.at, secrets.count * sizeof *sorted), secrets.count,
              sizeof *sorted, by_code);
        secrets.at = sorted;
    }
    return worker->game->rules->symmetries->find_group(worker->task, worker->game, secrets);
}

// The feedback that a guess gets from each secret of the node.
static const uint16_t *score_move(pw_worker *worker, const pw_node *node, pw_move move) {
    const pw_table *table = node->table;
    const uint32_t *members = node->members;
    size_t count = node->count;
    uint16_t *feedbacks = PW_NEW(worker->task, uint16_t, pw_round_up(count, PW_BLOCK));
    if (node->survey) {
        worker->surveyor->score(worker->task, node->survey, move.guess, feedbacks);
    } else if (!table->rows || move.lane == PW_NO_LANE) {
        pw_score_guess(worker->task, worker->game, move.guess, pw_secrets_of(worker, node),
                       feedbacks);
    } else {
        const uint8_t *column = table->rows + move.lane;
        for (size_t i = 0; i < count; i++)
            feedbacks[i] = column[members[i] * table->stride];
        for (size_t i = 0; i < count && table->high; i++)
            feedbacks[i] +=
                (uint16_t)(PW_HIGH_WEIGHT * column[members[i] * table->stride + table->high]);
    }
    return feedbacks;
}

pw_branching pw_branch_out(pw_worker *worker, const pw_node *node, pw_move move) {
    const uint16_t *feedbacks = score_move(worker, node, move);
    pw_task *task = worker->task;
    const uint32_t *members = node->members;
    uint32_t count = node->count, *next = PW_NEW(task, uint32_t, count);
    pw_branching branching = {.node = node, .guess = move.guess, .next = next};
    uint16_t *seen = PW_NEW(task, uint16_t, count);
    pw_branch *slots = worker->slots;
    const pw_key *keys = node->table->keys;
    size_t parts = 0;
    for (uint32_t i = count; i--;) {
        pw_branch *slot = &slots[feedbacks[i]];
        seen[parts] = feedbacks[i];
        parts += !slot->count++;
        slot->key = pw_key_add(slot->key, keys[members[i]]);
        next[i] = slot->first;
        slot->first = i;
    }
    branching.at = PW_NEW(task, pw_branch, parts);
    for (size_t part = 0; part < parts; part++) {
        branching.at[branching.count] = slots[seen[part]];
        branching.at[branching.count].feedback = seen[part];
        branching.count += seen[part] != pw_win(worker->game);
        slots[seen[part]] = (pw_branch){.count = 0};
    }
    branching.wins = branching.count < parts;
    if (++worker->tries % TRIES_PER_COUNT == 0)
        pw_add_tries(worker->search->cache, TRIES_PER_COUNT);
    pw_spend(task, (5 * (uint64_t)count + 20 * parts + 40) * PW_NS);
    return branching;
}

pw_node pw_child(pw_worker *worker, const pw_branching *branching, const pw_branch *branch) {
    const pw_node *parent = branching->node;
    if (parent->played >= PW_MAX_DEPTH)
        pw_fail(worker->task, PW_TOO_DEEP);
    uint32_t *members = PW_NEW(worker->task, uint32_t, branch->count);
    for (uint32_t i = 0, at = branch->first; i < branch->count; i++, at = branching->next[at])
        members[i] = parent->members[at];
    return (pw_node){
        .table = parent->table,
        .members = members,
        .count = branch->count,
        .left = pw_one_less(parent->left),
        .played = parent->played + 1,
        .fan = parent->fan,
        .enough = PW_NEVER,
        .any_tree = parent->any_tree,
        .key = branch->key,
        .guess = branching->guess,
        .feedback = branch->feedback,
        .pending = worker->game->mode != PW_NORMAL,
    };
}
