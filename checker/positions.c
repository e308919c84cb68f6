#include "positions.h"

#include <stdlib.h>
#include <string.h>

struct ck_slot {
    uint64_t hash;
    ck_claim *claim;
};

static int ascending(const void *a, const void *b) {
    return (*(const ck_code *)a > *(const ck_code *)b) -
           (*(const ck_code *)a < *(const ck_code *)b);
}

bool ck_contains(ck_set set, ck_code code) {
    return bsearch(&code, set.at, set.count, sizeof code, ascending);
}

ck_set ck_still_legal(ck_run *run, ck_arena *arena, const ck_game *game, ck_set legal,
                      ck_code guess, int feedback) {
    if (game->mode == CK_NORMAL)
        return legal;
    ck_code *codes = ck_take(run, arena, legal.count * sizeof *codes);
    size_t count = 0;
    if (game->mode == CK_HARD)
        count = game->kind->hard_allows(game, guess, feedback, legal, codes);
    else
        for (size_t i = 0; i < legal.count; i++)
            if (ck_score(game, guess, legal.at[i]) == feedback)
                codes[count++] = legal.at[i];
    ck_spend(run, 16 * legal.count);
    return (ck_set){codes, count};
}

ck_position ck_after(ck_run *run, ck_arena *arena, const ck_game *game, const ck_position *position,
                     ck_code guess, int feedback) {
    ck_code *secrets = ck_take(run, arena, position->secrets.count * sizeof *secrets);
    size_t count = 0;
    for (size_t i = 0; i < position->secrets.count; i++)
        if (ck_score(game, guess, position->secrets.at[i]) == feedback)
            secrets[count++] = position->secrets.at[i];
    ck_spend(run, 16 * position->secrets.count);
    ck_set legal = ck_still_legal(run, arena, game, position->legal, guess, feedback);
    return (ck_position){{secrets, count}, legal, position->left - 1};
}

static ck_set image_of(ck_run *run, const ck_game *game, ck_set set, const ck_symmetry *symmetry) {
    ck_code *codes = CK_NEW(run, scratch, ck_code, set.count);
    for (size_t i = 0; i < set.count; i++)
        codes[i] = game->kind->image(game, symmetry, set.at[i]);
    qsort(codes, set.count, sizeof *codes, ascending);
    ck_spend(run, 64 * set.count);
    return (ck_set){codes, set.count};
}

ck_position ck_mapped(ck_run *run, const ck_game *game, const ck_position *position,
                      const ck_symmetry *symmetry) {
    ck_set legal =
        game->mode == CK_NORMAL ? position->legal : image_of(run, game, position->legal, symmetry);
    return (ck_position){image_of(run, game, position->secrets, symmetry), legal, position->left};
}

static bool same_set(ck_set a, ck_set b) {
    return a.count == b.count && (a.at == b.at || !memcmp(a.at, b.at, a.count * sizeof *a.at));
}

bool ck_maps_onto_itself(ck_run *run, const ck_game *game, const ck_position *position,
                         const ck_symmetry *symmetry) {
    ck_position image = ck_mapped(run, game, position, symmetry);
    return same_set(image.secrets, position->secrets) && same_set(image.legal, position->legal);
}

// Drops a cap that cannot bind: the best play for n secrets never takes over n guesses.
static int64_t plain(ck_set secrets, int64_t left) {
    return left < (int64_t)secrets.count ? left : (int64_t)secrets.count;
}

static uint64_t hash_of(ck_set secrets, int64_t left) {
    uint64_t hash = (uint64_t)plain(secrets, left) << 32;
    for (size_t i = 0; i < secrets.count; i++)
        hash = (hash ^ hash >> 29 ^ secrets.at[i]) * UINT64_C(0xD6E8FEB86659FD93);
    return hash ^ hash >> 32;
}

// The slot with this hash and, if given, this position; or else the empty slot where it would go.
static struct ck_slot *find(const ck_claims *claims, uint64_t hash, const ck_position *position) {
    for (size_t at = (size_t)hash;; at++) {
        struct ck_slot *slot = &claims->slots[at & (claims->capacity - 1)];
        if (!slot->claim || (slot->hash == hash && !position))
            return slot;
        const ck_position *known = &slot->claim->position;
        if (slot->hash == hash && known->left == plain(position->secrets, position->left) &&
            same_set(known->secrets, position->secrets) && same_set(known->legal, position->legal))
            return slot;
    }
}

bool ck_may_be_claimed(const ck_claims *claims, ck_set secrets, int64_t left) {
    return claims->count && find(claims, hash_of(secrets, left), NULL)->claim;
}

int64_t ck_claimed(const ck_claims *claims, const ck_position *position) {
    uint64_t hash = hash_of(position->secrets, position->left);
    const ck_claim *claim = claims->count ? find(claims, hash, position)->claim : NULL;
    return claim ? claim->least : 0;
}

void ck_forget(ck_run *run, ck_claims *claims) {
    ck_release(run, claims->arena, (ck_arena){NULL, 0});
    *claims = (ck_claims){.arena = claims->arena};
}

static void *take(ck_run *run, ck_claims *claims, size_t bytes) {
    claims->bytes += bytes;
    return ck_take(run, claims->arena, bytes);
}

static void grow(ck_run *run, ck_claims *claims) {
    ck_claims old = *claims;
    claims->capacity = old.capacity ? 2 * old.capacity : 1024;
    claims->slots = take(run, claims, claims->capacity * sizeof *claims->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].claim)
            *find(claims, old.slots[i].hash, &old.slots[i].claim->position) = old.slots[i];
}

static ck_set kept(ck_run *run, ck_claims *claims, ck_set set) {
    ck_code *codes = take(run, claims, set.count * sizeof *codes);
    return (ck_set){memcpy(codes, set.at, set.count * sizeof *codes), set.count};
}

const ck_claim *ck_add_claim(ck_run *run, ck_claims *claims, const ck_game *game,
                             const ck_position *position, int64_t least) {
    if (3 * claims->count >= 2 * claims->capacity)
        grow(run, claims);
    uint64_t hash = hash_of(position->secrets, position->left);
    struct ck_slot *slot = find(claims, hash, position);
    if (!slot->claim) {
        *slot = (struct ck_slot){hash, take(run, claims, sizeof(ck_claim))};
        slot->claim->position = (ck_position){
            kept(run, claims, position->secrets),
            game->mode == CK_NORMAL ? position->legal : kept(run, claims, position->legal),
            plain(position->secrets, position->left),
        };
        claims->count++;
    }
    slot->claim->least = least > slot->claim->least ? least : slot->claim->least;
    return slot->claim;
}
