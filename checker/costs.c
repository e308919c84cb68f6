#include "costs.h"

enum {
    FEW_SECRETS = 24,
    SHARED_SECRETS = 1000,  // The runs of a team share out the guesses of a larger position.
    MOST_SCANNED = 1 << 24, // Bytes. Past this, the scanned bounds are forgotten.
};

// A claim, with what is worked out once for the costs of all its guesses.
typedef struct {
    ck_position position;
    int64_t least;
    size_t fan;
    const int64_t *size_bounds, *deeper_bounds; // Of a part, and of a part of a part.
} goal;

ck_prover ck_new_prover(ck_run *run, const ck_game *game, bool scans_leaves) {
    return (ck_prover){
        ck_new_counter(run, game), {.arena = &run->lasting}, scans_leaves, {.arena = &run->recent}};
}

static goal new_goal(ck_prover *prover, ck_position position, int64_t least, size_t fan) {
    ck_run *run = prover->counter.run;
    size_t count = position.secrets.count;
    return (goal){position, least, fan, ck_size_bounds(run, count, fan, position.left - 1),
                  prover->scans_leaves ? ck_size_bounds(run, count, fan, position.left - 2) : NULL};
}

// A part of one guess, and the best bound that it has so far.
typedef struct {
    ck_code guess;
    ck_part part;
    int64_t bound;
    ck_first_stage first; // by_secrets() leaves this for by_scan().
} branch;

static ck_position position_of(ck_prover *prover, const goal *here, const branch *way) {
    ck_run *run = prover->counter.run;
    ck_set legal = ck_still_legal(run, &run->scratch, prover->counter.game, here->position.legal,
                                  way->guess, way->part.feedback);
    return (ck_position){way->part.secrets, legal, here->position.left - 1};
}

static int64_t by_claims(ck_prover *prover, const goal *here, branch *way) {
    if (!ck_may_be_claimed(&prover->claims, way->part.secrets, here->position.left - 1))
        return 0;
    ck_position child = position_of(prover, here, way);
    return ck_claimed(&prover->claims, &child);
}

static int64_t by_secrets(ck_prover *prover, const goal *here, branch *way) {
    ck_position child = {.secrets = way->part.secrets};
    way->first = ck_try_secrets(&prover->counter, child, here->deeper_bounds);
    return way->first.bound;
}

static int64_t by_scan(ck_prover *prover, const goal *here, branch *way) {
    if (way->first.is_final)
        return 0;
    ck_run *run = prover->counter.run;
    ck_position child = way->first.scan.position = position_of(prover, here, way);
    int64_t bound = ck_claimed(&prover->scanned, &child);
    if (bound)
        return bound;
    bound = ck_scanned_bound(&prover->counter, way->first.scan, here->fan);
    if (prover->scanned.bytes > MOST_SCANNED)
        ck_forget(run, &prover->scanned);
    ck_add_claim(run, &prover->scanned, prover->counter.game, &child, bound);
    return bound;
}

static int64_t by_both(ck_prover *prover, const goal *here, branch *way) {
    int64_t first = by_secrets(prover, here, way);
    return way->first.is_final ? first : by_scan(prover, here, way);
}

typedef int64_t (*stage)(ck_prover *, const goal *, branch *);

// An endless cost takes one endless part, which by_secrets() never finds. So it would be a waste to
// try the secrets of all parts before the first is scanned.
static const stage *stages_for(const ck_prover *prover, const goal *here) {
    static const stage unscanned[] = {by_claims, NULL}, endless[] = {by_claims, by_both, NULL},
                       finite[] = {by_claims, by_secrets, by_scan, NULL};
    return !prover->scans_leaves ? unscanned : here->least < CK_ENDLESS ? finite : endless;
}

// Raises the bounds of the parts in stages of rising cost, until their sum is enough.
static bool costs(ck_prover *prover, const goal *here, ck_code guess, ck_parts parts) {
    branch *ways = CK_NEW(prover->counter.run, scratch, branch, parts.count);
    int64_t total = (int64_t)here->position.secrets.count;
    // Large parts are the likeliest to break a cap. Otherwise a scan gains the most for its cost
    // on a part of FEW_SECRETS, then on smaller ones, and last on larger ones.
    size_t count = 0, small = parts.count;
    while (small && here->least < CK_ENDLESS && parts.at[small - 1].secrets.count > FEW_SECRETS)
        small--;
    for (size_t turn = 0; turn < parts.count; turn++) {
        ck_part part = parts.at[turn < small ? small - 1 - turn : turn];
        total += here->size_bounds[part.secrets.count];
        if (part.secrets.count > 2) // The size bound of one or two secrets is their total.
            ways[count++] = (branch){guess, part, .bound = here->size_bounds[part.secrets.count]};
    }
    for (const stage *next = stages_for(prover, here); *next; next++) {
        for (branch *way = ways; way < ways + count && total < here->least; way++) {
            int64_t gain = (*next)(prover, here, way) - way->bound;
            total += gain > 0 ? gain : 0;
            way->bound += gain > 0 ? gain : 0;
        }
    }
    return total >= here->least;
}

bool ck_guess_costs(ck_prover *prover, const ck_position *position, ck_code guess, int64_t least) {
    // No guess has more parts than there are secrets.
    goal here = new_goal(prover, *position, least, position->secrets.count);
    return costs(prover, &here, guess, ck_split(&prover->counter, position->secrets, guess));
}

// A guess that neither wins nor splits is never needed: a strategy is better without it.
static bool is_settled(ck_prover *prover, const goal *here, ck_code guess) {
    ck_run *run = prover->counter.run;
    ck_arena mark = run->scratch;
    ck_set secrets = here->position.secrets;
    ck_parts parts = ck_split(&prover->counter, secrets, guess);
    bool is_idle = parts.count == 1 && parts.at[0].secrets.count == secrets.count;
    bool settled = is_idle || costs(prover, here, guess, parts);
    ck_release(run, &run->scratch, mark);
    run->guesses++;
    return settled;
}

// A scan for the guesses that size bounds do not settle.
static ck_scan for_doubts(const goal *here) {
    int64_t count = (int64_t)here->position.secrets.count;
    int64_t limit = here->least == CK_ENDLESS ? CK_ENDLESS : here->least - count;
    return (ck_scan){here->position, here->size_bounds, limit, .enough = limit - 1};
}

static bool has_doubts(ck_counter *counter, const goal *here) {
    ck_scan scan = for_doubts(here);
    if (scan.limit <=
        (int64_t)here->position.secrets.count) // Only a guess that can win is so cheap.
        ck_scan_some(counter, &scan, here->position.secrets);
    else
        ck_scan_all(counter, &scan);
    return scan.limit <= scan.enough;
}

void ck_check_claim(ck_prover *prover, const ck_position *position, int64_t least,
                    const ck_symmetry *symmetries, size_t symmetry_count) {
    ck_run *run = prover->counter.run;
    const ck_game *game = prover->counter.game;
    bool is_shared = position->secrets.count > SHARED_SECRETS;
    bool is_before = run->verdict.line < run->host->share.first >> CK_GUESS_BITS;
    if (is_before || (!is_shared && !ck_takes_step(run, 0)))
        return;
    for (size_t i = 0; i < symmetry_count; i++)
        ck_need(run, ck_maps_onto_itself(run, game, position, &symmetries[i]),
                "a symmetry moves the position");
    // Many claims need no more than the fan that holds for any position.
    goal here = new_goal(prover, *position, least, (size_t)game->feedbacks - 1);
    if (!has_doubts(&prover->counter, &here))
        return;
    // No guess has more losing parts on a subset than here, and none becomes legal again.
    here = new_goal(prover, *position, least, ck_fan_of(&prover->counter, *position, here.fan));
    ck_scan scan = for_doubts(&here);
    bool *doubtful = scan.marks = CK_NEW(run, scratch, bool, game->codes.count);
    ck_scan_all(&prover->counter, &scan);

    ck_code *alike = CK_NEW(run, scratch, ck_code, game->codes.count);
    for (ck_code guess = 0; guess < game->codes.count; guess++) {
        if (!doubtful[guess])
            continue;
        // A guess's images under the position's symmetries cost the same, so one settles them all.
        size_t count = 0, tried = 0;
        doubtful[alike[count++] = guess] = false;
        for (size_t next = 0; next < count; next++) {
            for (size_t s = 0; s < symmetry_count; s++) {
                ck_code image = game->kind->image(game, &symmetries[s], alike[next]);
                if (doubtful[image])
                    doubtful[alike[count++] = image] = false;
            }
            ck_spend(run, 16 * symmetry_count);
        }
        if (is_shared && !ck_takes_step(run, guess))
            continue;
        while (tried < count && !is_settled(prover, &here, alike[tried]))
            tried++;
        if (tried == count)
            ck_fail(run, CK_INVALID, "nothing shows that %s costs as much as is claimed",
                    ck_shown(game->names[guess]).text);
    }
}
