#include "clusters.h"

#include <string.h>

// Let each guess get the feedback that most of the set gives it. It then removes from any subset no
// more secrets than it removes from the whole set. If the guesses that remove the most, one for
// each row but the last, leave two secrets between them, the last row cannot find both. A guess
// removes nothing when it is played again, and no mode makes a guess legal later that is not legal
// now.
bool pw_outlasts_guesses(pw_worker *worker, pw_node node) {
    if (!node.table->rows)
        pw_tabulate(worker, &node, node.table->guesses);
    const pw_table *table = node.table;
    const uint8_t *rows[PW_BYTE_MAX];
    for (size_t i = 0; i < node.count; i++)
        rows[i] = table->rows + node.members[i] * table->stride;
    pw_losses job = {.rows = rows,
                     .count = node.count,
                     .end = table->guesses.count,
                     .high = table->high,
                     .out = PW_NEW(worker->task, uint8_t, table->stride)};
    worker->game->kernel->find_largest(&job);
    pw_spend(worker->task, job.end * (job.count * job.count / 4 + PW_NS));
    int rows_left = node.left - 1, remaining = (int)node.count;
    for (int largest = job.least; largest < (int)node.count && rows_left && remaining > 1;
         largest++)
        for (const uint8_t *at = job.out, *end = at + job.end;
             rows_left && (at = memchr(at, largest, (size_t)(end - at))); at++, rows_left--)
            remaining -= (int)node.count - largest;
    return remaining > 1;
}

size_t pw_clusters_of(pw_worker *worker, const pw_node *node, pw_node *subsets) {
    const pw_game *game = worker->game;
    // Guessing the secrets in turn finds `left` of them. In normal mode any guess can be played,
    // and each tests several letters, so only a cluster of about twice that size is worth a look.
    size_t least = (size_t)(game->mode == PW_NORMAL ? 2 * node->left - 2 : node->left);
    if (!game->rules->find_clusters || worker->search->penalty || node->left == PW_UNCAPPED ||
        node->left < 3 || node->count <= least)
        return 0;
    pw_cluster clusters[PW_MAX_CLUSTERS];
    size_t count = game->rules->find_clusters(worker->task, game, pw_secrets_of(worker, node),
                                              least, clusters);
    for (size_t n = 0; n < count; n++) {
        uint32_t *members = clusters[n].members;
        pw_node *subset = &subsets[n];
        *subset = *node;
        subset->members = members;
        subset->count = (uint32_t)pw_min(clusters[n].count, PW_BYTE_MAX);
        subset->any_tree = true;
        subset->key = (pw_key){0, 0};
        for (size_t i = 0; i < subset->count; i++) {
            members[i] = node->members[members[i]];
            subset->key = pw_key_add(subset->key, node->table->keys[members[i]]);
        }
    }
    return count;
}
