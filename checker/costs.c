#include "costs.h"

// Games with more than 16 * MOST_PLANES feedbacks have no planes.
enum { MOST_PLANES = 2 };

// A position, with all that is worked out or set aside once for the costs of all its guesses.
typedef struct {
    const ck_position *position;
    const uint16_t **rows; // Of each of its secrets.
    int64_t *size_bounds;  // Of a part, by its size.
    uint16_t *feedbacks;   // Room for those that one guess gets.
    ck_code *sorted;       // Room for the secrets, part after part.
} prepared_position;

ck_prover ck_new_prover(ck_run *run, const ck_game *game) {
    int planes = (game->feedbacks + 15) / 16;
    return (ck_prover){
        .run = run,
        .game = game,
        .rows = CK_NEW(run, lasting, uint16_t *, game->codes.count),
        .tallies = CK_NEW(run, lasting, uint32_t, (size_t)game->feedbacks),
        .planes = planes <= MOST_PLANES ? planes : 0,
    };
}

int64_t ck_size_bound(size_t secrets, size_t fan, int64_t left) {
    int64_t total = 0, winners = 1;
    for (int64_t rest = (int64_t)secrets; rest > 0; rest -= winners, winners *= (int64_t)fan) {
        if (left-- < 1)
            return CK_ENDLESS;
        total += rest;
    }
    return total;
}

// The feedback that each guess gets from a secret. After that comes the same as sets of one bit, 16
// feedbacks to a plane, which a compiler can merge for many guesses at a time.
static const uint16_t *row_of(ck_prover *prover, ck_code secret) {
    size_t count = prover->game->codes.count;
    if (prover->rows[secret])
        return prover->rows[secret];
    uint16_t *row = CK_NEW(prover->run, lasting, uint16_t, count *(size_t)(1 + prover->planes));
    for (ck_code guess = 0; guess < count; guess++) {
        row[guess] = (uint16_t)ck_score(prover->game, guess, secret);
        if (prover->planes)
            row[count * (1u + row[guess] / 16) + guess] = (uint16_t)(1 << row[guess] % 16);
    }
    ck_spend(prover->run, 16 * count);
    return prover->rows[secret] = row;
}

static prepared_position prepare(ck_prover *prover, const ck_position *position) {
    size_t count = position->secrets.count;
    prepared_position made = {
        position,
        CK_NEW(prover->run, scratch, const uint16_t *, count),
        CK_NEW(prover->run, scratch, int64_t, count + 1),
        CK_NEW(prover->run, scratch, uint16_t, count + 1),
        CK_NEW(prover->run, scratch, ck_code, count),
    };
    for (size_t i = 0; i < count; i++)
        made.rows[i] = row_of(prover, position->secrets.at[i]);
    return made;
}

static void set_fan(prepared_position *here, size_t fan) {
    // Every secret is a legal guess that loses against the others, so a fan of 0 means that there
    // is one secret.
    for (size_t size = 1; size <= here->position->secrets.count; size++)
        here->size_bounds[size] = ck_size_bound(size, fan, here->position->left - 1);
}

static void add_bit_counts(uint16_t *restrict sums, const uint16_t *restrict sets, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint16_t bits = (uint16_t)(sets[i] - (sets[i] >> 1 & 0x5555));
        bits = (uint16_t)((bits & 0x3333) + (bits >> 2 & 0x3333));
        bits = (uint16_t)((bits + (bits >> 4)) & 0x0F0F);
        sums[i] = (uint16_t)(sums[i] + (bits & 15) + (bits >> 8));
    }
}

static void merge(uint16_t *restrict sets, const uint16_t *restrict more, size_t count) {
    for (size_t i = 0; i < count; i++)
        sets[i] |= more[i];
}

// The number of parts of each legal guess, the win included.
static uint16_t *count_parts(ck_prover *prover, const prepared_position *here) {
    size_t codes = prover->game->codes.count, secrets = here->position->secrets.count;
    ck_set legal = here->position->legal;
    uint16_t *parts = CK_NEW(prover->run, scratch, uint16_t, codes);
    for (int plane = 1; plane <= prover->planes; plane++) {
        uint16_t *seen = CK_NEW(prover->run, scratch, uint16_t, codes);
        for (size_t i = 0; i < secrets; i++) {
            merge(seen, here->rows[i] + (size_t)plane * codes, codes);
            ck_spend(prover->run, codes / 8);
        }
        add_bit_counts(parts, seen, codes);
    }
    if (prover->planes)
        return parts;
    uint32_t *last_turn = CK_NEW(prover->run, scratch, uint32_t, (size_t)prover->game->feedbacks);
    for (uint32_t turn = 1; turn <= legal.count; turn++) {
        size_t guess = legal.at[turn - 1], count = 0;
        for (size_t i = 0; i < secrets; i++) {
            count += last_turn[here->rows[i][guess]] != turn;
            last_turn[here->rows[i][guess]] = turn;
        }
        parts[guess] = (uint16_t)count;
        ck_spend(prover->run, secrets);
    }
    return parts;
}

// How much more than its size bound the claims give a part.
static int64_t gain(ck_prover *prover, const prepared_position *here, ck_code guess, int feedback,
                    ck_set part) {
    ck_run *run = prover->run;
    ck_position child = {part, here->position->legal, here->position->left - 1};
    // The size bound of one or two secrets is their total.
    if (part.count <= 2 || !ck_may_be_claimed(&prover->claims, part, child.left))
        return 0;
    ck_arena mark = run->scratch;
    child.legal = ck_still_legal(run, &run->scratch, prover->game, child.legal, guess, feedback);
    int64_t more = ck_claimed(&prover->claims, &child) - here->size_bounds[part.count];
    ck_release(&run->scratch, mark);
    return more > 0 ? more : 0;
}

// Sums stop once they reach `least`, so none overflows.
static bool costs(ck_prover *prover, const prepared_position *here, ck_code guess, int64_t least) {
    ck_set secrets = here->position->secrets;
    uint32_t *tallies = prover->tallies;
    uint16_t *feedbacks = here->feedbacks;
    size_t parts = 0;
    for (size_t i = 0; i < secrets.count; i++) {
        uint16_t feedback = feedbacks[parts] = here->rows[i][guess];
        parts += !tallies[feedback]++;
    }
    int64_t total = (int64_t)secrets.count;
    for (size_t part = 0; part < parts && total < least; part++)
        if (feedbacks[part] != prover->game->feedbacks - 1)
            total += here->size_bounds[tallies[feedbacks[part]]];

    if (total < least) {
        // A counting sort, which turns each tally into the place where its part starts.
        for (size_t part = 1; part < parts; part++)
            tallies[feedbacks[part]] += tallies[feedbacks[part - 1]];
        for (size_t i = secrets.count; i--;)
            here->sorted[--tallies[here->rows[i][guess]]] = secrets.at[i];
        for (size_t part = 0; part < parts && total < least; part++) {
            size_t start = tallies[feedbacks[part]];
            size_t end = part + 1 < parts ? tallies[feedbacks[part + 1]] : secrets.count;
            ck_set members = {here->sorted + start, end - start};
            total += gain(prover, here, guess, feedbacks[part], members);
        }
    }
    for (size_t part = 0; part < parts; part++)
        tallies[feedbacks[part]] = 0;
    ck_spend(prover->run, 4 * secrets.count);
    return total >= least;
}

bool ck_guess_costs(ck_prover *prover, const ck_position *position, ck_code guess, int64_t least) {
    prepared_position here = prepare(prover, position);
    set_fan(&here, position->secrets.count); // No guess has more parts than that.
    return costs(prover, &here, guess, least);
}

void ck_check_claim(ck_prover *prover, const ck_position *position, int64_t least,
                    const ck_symmetry *symmetries, size_t symmetry_count) {
    ck_run *run = prover->run;
    const ck_game *game = prover->game;
    ck_set secrets = position->secrets, legal = position->legal;
    for (size_t i = 0; i < symmetry_count; i++) {
        ck_position image = ck_mapped(run, game, position, &symmetries[i]);
        ck_need(run, ck_same_set(image.secrets, secrets) && ck_same_set(image.legal, legal),
                "a symmetry moves the position");
    }
    prepared_position here = prepare(prover, position);
    const uint16_t *parts = count_parts(prover, &here);
    bool *wins = CK_NEW(run, scratch, bool, 2 * game->codes.count);
    bool *doubtful = wins + game->codes.count;
    for (size_t i = 0; i < secrets.count; i++)
        wins[secrets.at[i]] = true;

    // A part of m secrets costs 2m - 1 at least, which settles most guesses at once. A guess that
    // neither wins nor splits is never needed: a strategy is better without it.
    ck_code *doubts = CK_NEW(run, scratch, ck_code, legal.count);
    size_t doubt_count = 0;
    int fan = 0;
    for (size_t i = 0; i < legal.count; i++) {
        ck_code guess = legal.at[i];
        int losing = parts[guess] - wins[guess], score = parts[guess] + wins[guess];
        fan = losing > fan ? losing : fan;
        if (3 * (int64_t)secrets.count - score < least && score > 1) {
            doubtful[guess] = true;
            doubts[doubt_count++] = guess;
        }
    }
    // No guess has more losing parts on a subset than here, and none becomes legal again.
    set_fan(&here, (size_t)fan);

    ck_code *settled = CK_NEW(run, scratch, ck_code, doubt_count);
    for (size_t i = 0; i < doubt_count; i++) {
        if (!doubtful[doubts[i]] || !costs(prover, &here, doubts[i], least))
            continue;
        // The guess's images under the position's symmetries cost the same.
        size_t count = 0;
        doubtful[settled[count++] = doubts[i]] = false;
        while (count) {
            ck_code guess = settled[--count];
            for (size_t s = 0; s < symmetry_count; s++) {
                ck_code image = game->kind->image(game, &symmetries[s], guess);
                if (doubtful[image])
                    doubtful[settled[count++] = image] = false;
            }
            ck_spend(run, 16 * symmetry_count);
        }
    }
    for (size_t i = 0; i < doubt_count; i++)
        if (doubtful[doubts[i]])
            ck_fail(run, CK_INVALID, "nothing shows that %s costs as much as is claimed",
                    ck_shown(game->names[doubts[i]]).text);
}
