// The scan: a lower bound for every guess of a position, from the sizes of its parts alone.
//
// A guess costs one guess for each secret, and then the total of each of its parts. No part can
// cost less than the size bound of bounds.h, so the sum of those bounds the guess, and the least
// such sum bounds the position. Two facts let a scan skip work. A guess has no more parts on a
// subset than on the whole set, so the fan that is found here holds for all that follows, and a
// guess with few parts on a table's whole set need not be looked at again. And where a count is cut
// short or a loss is capped, the bound only gets lower, so it is still a bound.
#include "bounds.h"

#include "estimate.h"
#include "kernel/partition.h"

// The best guess of a peg board leaves about one secret in this many in its largest part.
enum { SPREAD = 5 };

// The parts of a larger set are too unlike it for its tiers to help them.
enum { MOST_IN_TIERS = 1500 };

// A set guesses its own secrets faster by a scan of its whole table than one at a time, if it has
// at least so many, and the table has at most so many lanes for each.
enum { LEAST_AT_ONCE = 8, LANES_PER_SECRET = 16 };

// `rows` receives the node's rows, and must last as long as the job.
static pw_losses plan_losses(pw_worker *worker, const pw_node *node, const uint8_t **rows) {
    const pw_table *table = node->table;
    for (size_t i = 0; i < node->count; i++)
        rows[i] = table->rows + node->members[i] * table->stride;
    return (pw_losses){
        .rows = rows,
        .count = node->count,
        .high = table->high,
        .enough = PW_HOPELESS,
        .wanted = PW_HOPELESS,
        .ceiling = (uint8_t)pw_min(node->count, (size_t)worker->game->feedbacks),
        .two_levels = (uint8_t)pw_room_in(2, node->fan, PW_BYTE_MAX),
        .three_levels = (uint8_t)pw_room_in(3, node->fan, PW_BYTE_MAX),
        .room = (uint8_t)pw_room_in(node->left - 1, node->fan, PW_BYTE_MAX),
        .out = PW_NEW(worker->task, uint8_t, table->stride),
    };
}

// The work of find_losses for each lane.
static uint64_t lane_work(const pw_game *game, const pw_table *table, const pw_losses *job) {
    size_t feedbacks = (size_t)game->feedbacks;
    size_t bytes = table->secrets.count * table->stride;
    size_t uncached = (size_t)(bytes > 1 << 20) + (bytes > 1 << 23); // From slower memory.
    if (job->sized)
        return (job->count + 8) * (1 + uncached + feedbacks / 8);
    if (game->few_feedbacks)
        return (job->count + 4) * (1 + uncached + feedbacks / 24);
    return (job->count + 4) * (job->count / 8 + 2) << pw_has_high_byte(game);
}

// A guess that leaves n secrets in p parts costs at least n + (2n - p), or one less if a part is
// the win. The kernel works in bytes, so it gives that as `base` plus a small loss.
//
// Take 20 secrets of 4x6. No guess has over 14 parts, the `ceiling`, so the base is 60 - 14 - 1 =
// 45. A guess of 11 parts has a loss of 1 + 3 and a bound of 49. If it can win, its loss is 3.
//
// With a limit of 50, the guesses with a loss under 5 are to be tried, so the kernel must get right
// each loss under `wanted`, which is 6 to allow for a win. It must also get the least loss right,
// for the floor. So it may stop counting a guess's parts once its loss is `enough`: the higher of
// what the limit allows and the least loss so far.
static pw_scan scan_in_bytes(pw_worker *worker, pw_node *node, pw_total limit) {
    if (!node->table->rows)
        pw_tabulate(worker, node, pw_unlike_guesses(worker, node));
    const pw_table *table = node->table;
    const uint8_t *rows[PW_BYTE_MAX];
    pw_losses job = plan_losses(worker, node, rows);
    job.sized = worker->game->few_feedbacks && pw_sizes_pay(node, limit);

    pw_scan scan = {.base = 3 * (pw_total)job.count - job.ceiling - 1, .losses = job.out};
    int least = PW_HOPELESS, fan = 0;
    job.wanted =
        limit <= scan.base ? 0 : (int)pw_min((size_t)(limit - scan.base), PW_HOPELESS - 1) + 1;
    for (const pw_tier *tier = table->tiers;; tier++) {
        job.first = job.end;
        job.end = tier->end;
        pw_total enough = limit - scan.base > least ? limit - scan.base : least;
        job.enough = enough < 1 ? 1 : enough < PW_HOPELESS ? (int)enough : PW_HOPELESS;
        worker->game->kernel->find_losses(worker->game, &job);
        least = job.least < least ? job.least : least;
        fan = job.most_parts > fan ? job.most_parts : fan;
        // A guess that can win has one part that needs no further guess.
        for (size_t i = 0; i < job.count && tier == table->tiers; i++) {
            uint8_t *loss = &job.out[table->lanes[node->members[i]]];
            if (node->left == 2 && scan.base + *loss > 2 * (pw_total)job.count)
                *loss = PW_HOPELESS;
            *loss -= *loss != PW_HOPELESS;
            least = *loss < least ? *loss : least;
        }
        scan.rest = PW_NEVER;
        if (job.end == table->guesses.count)
            break;
        // A guess has no more parts on a subset than on the table's whole set.
        int parts = tier[1].most_parts < job.ceiling ? tier[1].most_parts : job.ceiling;
        scan.rest = scan.base + 1 + job.ceiling - parts;
        if (scan.rest >= scan.base + least && (scan.rest >= limit || node->left == 2)) {
            fan = parts > fan ? parts : fan;
            break;
        }
    }
    pw_spend(worker->task,
             lane_work(worker->game, table, &job) * pw_round_up(job.end, PW_MAX_WIDTH) +
                 100 * PW_NS);
    scan.lanes = job.end;
    scan.floor = least == PW_HOPELESS ? PW_NEVER : scan.base + least;
    if (node->left == 2 && scan.floor > 2 * (pw_total)job.count)
        scan.floor = PW_NEVER; // With two guesses left, every part must be a single secret.
    node->fan = fan < node->fan ? fan : node->fan;
    return scan;
}

static void note_parts(void *parts, size_t lane, size_t count, const uint16_t *feedbacks,
                       const uint32_t *sizes) {
    (void)feedbacks, (void)sizes;
    ((uint8_t *)parts)[lane] = (uint8_t)pw_min(count, PW_BYTE_MAX);
}

// The number of parts of each guess, as far as a byte goes.
static const uint8_t *count_parts(pw_worker *worker, pw_node *node, pw_codes guesses) {
    if (node->count > PW_BYTE_MAX) {
        uint8_t *parts = PW_NEW(worker->task, uint8_t, guesses.count);
        pw_visit_partitions(worker->task, worker->game, guesses, pw_secrets_of(worker, node),
                            note_parts, parts);
        return parts;
    }
    if (!node->table->rows || node->table->lane_codes != guesses.at)
        pw_tabulate(worker, node, guesses);
    const uint8_t *rows[PW_BYTE_MAX];
    pw_losses job = plan_losses(worker, node, rows);
    job.end = guesses.count;
    worker->game->kernel->find_losses(worker->game, &job);
    pw_spend(worker->task, lane_work(worker->game, node->table, &job) * job.end);
    for (size_t lane = 0; lane < guesses.count; lane++)
        job.out[lane] = (uint8_t)(job.ceiling + 1 - job.out[lane]);
    return job.out;
}

// Where feedbacks are few, nearly every guess gets all of them from a large set.
bool pw_suits_tiers(const pw_worker *worker, const pw_node *node) {
    return !worker->surveyor &&
           node->count <=
               (worker->game->few_feedbacks || worker->weighted ? PW_BYTE_MAX : MOST_IN_TIERS);
}

void pw_sort_into_tiers(pw_worker *worker, pw_node *node) {
    pw_codes guesses = pw_unlike_guesses(worker, node);
    const pw_game *game = worker->game;
    if (game->rules->drop_dominated && game->mode == PW_NORMAL && !node->exhaustive)
        guesses =
            game->rules->drop_dominated(worker->task, game, guesses, pw_secrets_of(worker, node));
    pw_tabulate_in_tiers(worker, node, guesses, count_parts(worker, node, guesses));
}

typedef struct {
    const pw_total *size_bounds;
    pw_total secrets;
    int win, fan;
    pw_total floor, *bounds;
    const int64_t *size_estimates; // NULL, as are the estimates, unless this is a lookahead.
    int64_t *estimates;
} wide_scan;

static void bound_guess(void *context, size_t lane, size_t parts, const uint16_t *feedbacks,
                        const uint32_t *sizes) {
    wide_scan *wide = context;
    pw_total bound = wide->secrets;
    int64_t estimate = 0;
    int losing = 0;
    for (size_t part = 0; part < parts; part++) {
        bool loses = feedbacks[part] != wide->win;
        bound = pw_sum(bound, loses ? wide->size_bounds[sizes[part]] : 0);
        estimate += loses && wide->estimates ? wide->size_estimates[sizes[part]] : 0;
        losing += loses;
    }
    if (wide->estimates)
        wide->estimates[lane] = estimate;
    wide->fan = losing > wide->fan ? losing : wide->fan;
    wide->floor = bound < wide->floor ? bound : wide->floor;
    wide->bounds[lane] = bound;
}

static pw_scan scan_wide(pw_worker *worker, pw_node *node) {
    pw_task *task = worker->task;
    pw_codes guesses = {node->table->lane_codes, node->table->guesses.count};
    uint8_t *losses = PW_NEW(task, uint8_t, guesses.count);
    int64_t *estimates = worker->search->width ? PW_NEW(task, int64_t, guesses.count) : NULL;
    pw_mark mark = task->top;
    pw_total *size_bounds = PW_NEW(task, pw_total, node->count + 1);
    int64_t *size_estimates = estimates ? PW_NEW(task, int64_t, node->count + 1) : NULL;
    for (uint32_t size = 0; size <= node->count; size++) {
        size_bounds[size] = pw_size_bound(size, node->fan, pw_one_less(node->left));
        if (estimates)
            size_estimates[size] = pw_estimate_part(worker->game, size);
    }
    wide_scan wide = {.size_bounds = size_bounds,
                      .secrets = (pw_total)node->count,
                      .win = pw_win(worker->game),
                      .fan = 1,
                      .floor = PW_NEVER,
                      .bounds = PW_NEW(task, pw_total, guesses.count),
                      .size_estimates = size_estimates,
                      .estimates = estimates};
    pw_visit_partitions(task, worker->game, guesses, pw_secrets_of(worker, node), bound_guess,
                        &wide);
    // Capping a loss only weakens the bound of a guess that is far from the best.
    for (size_t lane = 0; lane < guesses.count; lane++) {
        size_t loss = pw_min((size_t)(wide.bounds[lane] - wide.floor), PW_HOPELESS - 1);
        losses[lane] = wide.bounds[lane] == PW_NEVER ? PW_HOPELESS : (uint8_t)loss;
    }
    node->fan = wide.fan;
    pw_release(task, mark);
    return (pw_scan){.base = wide.floor,
                     .losses = losses,
                     .lanes = guesses.count,
                     .rest = PW_NEVER,
                     .floor = wide.floor,
                     .estimates = estimates};
}

bool pw_has_crowded_parts(const pw_worker *worker, const pw_node *node) {
    return worker->largest_part && node->left >= 4 &&
           node->count >= 2 * SPREAD * SPREAD * pw_room_in(node->left - 2, node->fan, node->count);
}

// Does every guess leave a part that is too large for the guesses after it? That asks for the least
// largest part, as Knuth's rule does, whose scan rules out most guesses a family at a time.
static bool is_crowded(pw_worker *worker, const pw_node *node) {
    if (!worker->largest_part || node->left < 3)
        return false;
    pw_cost room = (pw_cost)pw_room_in(node->left - 1, node->fan, node->count);
    if (node->count < SPREAD * room)
        return false;
    pw_mark mark = worker->task->top;
    pw_leader leader = {.least = room + 1, .cost = room + 1};
    worker->game->rules->scan_families(worker->task, worker->game, worker->search->families,
                                       worker->largest_part, pw_secrets_of(worker, node), true,
                                       &leader);
    pw_release(worker->task, mark);
    return leader.least > room;
}

pw_scan pw_scan_guesses(pw_worker *worker, pw_node *node, pw_total limit) {
    if (pw_is_surveyed(worker, node)) {
        pw_scan scan = {.rest = PW_NEVER};
        scan.shortlist = pw_new_shortlist(worker, node, limit, &scan.floor);
        return scan;
    }
    if (is_crowded(worker, node))
        return (pw_scan){.rest = PW_NEVER, .floor = PW_NEVER};
    if (!limit && node->any_tree && worker->largest_part && node->count > PW_BYTE_MAX) {
        // Here we only ask whether the cap can be kept. A scan refutes that only if every guess
        // leaves too large a part, which is_crowded() has just tested.
        pw_total floor = pw_size_bound(node->count, node->fan, node->left);
        return (pw_scan){.rest = floor, .floor = floor};
    }
    return node->count <= PW_BYTE_MAX ? scan_in_bytes(worker, node, limit)
                                      : scan_wide(worker, node);
}

// How many of the rows have, in this lane, the feedback of an earlier one. It may stop at 2, but
// looks only now and then, as a branch that cannot be foreseen costs more than a few rows do.
PW_INLINE size_t count_merged(bool narrow, const uint8_t *const *rows, size_t count, size_t lane) {
    uint64_t seen[4] = {0};
    size_t merged = 0;
    for (size_t first = 0; first < count && merged < 2; first += 8) {
        for (size_t i = first; i < pw_min(count, first + 8); i++) {
            uint8_t feedback = rows[i][lane];
            uint64_t *word = &seen[narrow ? 0 : feedback / 64];
            merged += *word >> feedback % 64 & 1;
            *word |= UINT64_C(1) << feedback % 64;
        }
    }
    return merged;
}

// n secrets need 2n - 1 guesses, which takes a secret that separates all the others. Failing that
// they need 2n, and a secret that leaves just one pair reaches that if three guesses remain.
pw_bound pw_try_secrets(pw_worker *worker, const pw_node *node, size_t *member) {
    size_t count = node->count, fewest_merged = 2;
    if (count > (size_t)node->fan + 2 || count > PW_FEW_SECRETS || node->table->high)
        return (pw_bound){.least = 0};
    pw_node among_secrets;
    if (!node->table->rows) {
        among_secrets = *node;
        pw_tabulate(worker, &among_secrets, pw_secrets_of(worker, node));
        node = &among_secrets;
    }
    const pw_table *table = node->table;
    const uint8_t *rows[PW_FEW_SECRETS];
    for (size_t i = 0; i < count; i++)
        rows[i] = table->rows + node->members[i] * table->stride;
    uint8_t losses[LANES_PER_SECRET * PW_FEW_SECRETS];
    bool at_once = worker->game->few_feedbacks && count >= LEAST_AT_ONCE &&
                   table->guesses.count <= LANES_PER_SECRET * count;
    if (at_once) // With this ceiling, a loss is 1 more than the secrets that are merged.
        worker->game->kernel->find_losses(worker->game, &(pw_losses){.rows = rows,
                                                                     .count = count,
                                                                     .end = table->guesses.count,
                                                                     .ceiling = (uint8_t)count,
                                                                     .out = losses});
    for (size_t i = 0; i < count && fewest_merged; i++) {
        size_t lane = table->lanes[node->members[i]];
        size_t merged = at_once                         ? losses[lane] - 1u
                        : worker->game->feedbacks <= 64 ? count_merged(true, rows, count, lane)
                                                        : count_merged(false, rows, count, lane);
        *member = merged < fewest_merged ? i : *member;
        fewest_merged = pw_min(merged, fewest_merged);
    }
    pw_spend(worker->task, 10 * PW_NS * count);
    return (pw_bound){.least = (pw_total)(2 * count - !fewest_merged),
                      .exact = fewest_merged == 0 || (fewest_merged == 1 && node->left > 2)};
}
