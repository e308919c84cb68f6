#include "symmetry.h"

#include <string.h>

#include "colors.h"
#include "kernel/weights.h"

enum { MOST_ATTEMPTS = 1000, MOST_IMAGES = 256 };

// Peg p of the image is color[peg place[p] of the code].
typedef struct {
    uint8_t place[PW_MAX_LENGTH], color[PW_MAX_COLORS];
} permutation;

_Static_assert(sizeof(permutation) <= sizeof(pw_symmetry), "a symmetry holds a permutation");

struct pw_group {
    pw_color_classes colors;
    permutation movers[PW_MAX_LENGTH * PW_MAX_LENGTH / 2]; // These also move places.
    int mover_count;
};

static pw_symmetry packed(permutation moves) {
    pw_symmetry symmetry = {{0}};
    memcpy(&symmetry, &moves, sizeof moves);
    return symmetry;
}

static permutation unpacked(const pw_symmetry *symmetry) {
    permutation moves;
    memcpy(&moves, symmetry, sizeof moves);
    return moves;
}

// How a set uses places and colors.
typedef struct {
    uint32_t uses[PW_MAX_LENGTH][PW_MAX_COLORS];
    uint32_t place_marks[PW_MAX_LENGTH]; // No symmetry changes the mark that a place gets.
} profile;

static inline uint32_t scramble(uint32_t x) {
    x *= 0x9E3779B1u;
    return (x ^ x >> 15) * 0x85EBCA6Bu;
}

static void take_profile(const pw_game *game, pw_codes secrets, profile *out) {
    int length = game->length, colors = pw_colors(game);
    memset(out->uses, 0, sizeof out->uses[0] * (size_t)length);
    for (size_t i = 0; i < secrets.count; i++) {
        uint32_t mark = game->weights ? scramble((uint32_t)pw_weight(game, secrets.at[i])) : 1;
        for (int place = 0; place < length; place++)
            out->uses[place][pw_peg(game, secrets.at[i], place)] += mark;
    }
    uint32_t color_marks[PW_MAX_COLORS] = {0};
    for (int place = 0; place < length; place++)
        for (int color = 0; color < colors; color++)
            color_marks[color] += scramble(out->uses[place][color]);
    for (int place = 0; place < length; place++) {
        uint32_t mark = 0;
        for (int color = 0; color < colors; color++)
            mark += scramble(out->uses[place][color] + color_marks[color]);
        out->place_marks[place] = mark;
    }
}

// rank[i] becomes the position of marks[i] in a stable sort.
static void rank_marks(const uint32_t *marks, int count, uint8_t *rank) {
    for (int i = 0; i < count; i++) {
        int lower = 0;
        for (int j = 0; j < count; j++)
            lower += marks[j] < marks[i] + (uint64_t)(j < i);
        rank[i] = (uint8_t)lower;
    }
}

// Ranks the colors by their uses, reading the places in the given order.
static void rank_colors(const pw_game *game, const profile *set, const uint8_t *places,
                        uint8_t *rank) {
    uint32_t marks[PW_MAX_COLORS] = {0};
    for (int place = 0; place < game->length; place++)
        for (int color = 0; color < pw_colors(game); color++)
            marks[color] = marks[color] * 0x01000193u + set->uses[places[place]][color];
    rank_marks(marks, pw_colors(game), rank);
}

static void invert(const uint8_t *order, int count, uint8_t *inverse) {
    for (int i = 0; i < count; i++)
        inverse[order[i]] = (uint8_t)i;
}

static permutation identity(void) {
    return (permutation){{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11},
                         {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};
}

static pw_code image_of(const pw_game *game, const permutation *symmetry, pw_code code) {
    pw_code image = 0;
    for (int place = 0; place < game->length; place++)
        image = image << 4 | symmetry->color[pw_peg(game, code, symmetry->place[place])];
    return image;
}

static permutation permutation_between(const pw_game *game, const permutation *a,
                                       const permutation *b) {
    permutation between = identity();
    uint8_t undo_b[PW_MAX_COLORS];
    invert(b->color, pw_colors(game), undo_b);
    for (int place = 0; place < game->length; place++)
        between.place[b->place[place]] = a->place[place];
    for (int color = 0; color < pw_colors(game); color++)
        between.color[color] = undo_b[a->color[color]];
    return between;
}

static pw_symmetry between(const pw_game *game, const pw_symmetry *a, const pw_symmetry *b) {
    permutation from = unpacked(a), to = unpacked(b);
    return packed(permutation_between(game, &from, &to));
}

// The symmetry is chosen from how the set uses places and colors.
static pw_key standard_key(pw_task *task, const pw_game *game, pw_codes secrets,
                           pw_symmetry *symmetry) {
    pw_spend(task, (300 + 2 * secrets.count * (size_t)game->length) * PW_NS);
    permutation chosen = identity();
    profile set;
    uint8_t place_ranks[PW_MAX_LENGTH];
    take_profile(game, secrets, &set);
    rank_marks(set.place_marks, game->length, place_ranks);
    invert(place_ranks, game->length, chosen.place);
    rank_colors(game, &set, chosen.place, chosen.color);
    pw_key key = {0, 0};
    for (size_t i = 0; i < secrets.count; i++)
        key = pw_key_add(key,
                         pw_image_key(game, secrets.at[i], image_of(game, &chosen, secrets.at[i])));
    *symmetry = packed(chosen);
    return key;
}

typedef struct {
    pw_task *task;
    const pw_game *game;
    pw_codes secrets;
    profile set;
    permutation unmoved; // The places as they are, and the colors by rank.
    int attempts;
} finder;

// Gives a permutation of the places the only colors that can suit it, and tests the result.
static bool complete(finder *find, permutation *symmetry) {
    rank_colors(find->game, &find->set, symmetry->place, symmetry->color);
    permutation whole = permutation_between(find->game, symmetry, &find->unmoved);
    pw_spend(find->task, 400 * PW_NS);
    for (size_t i = 0; i < find->secrets.count; i++) {
        pw_spend(find->task, 32 * PW_NS);
        pw_code secret = find->secrets.at[i];
        if (!pw_holds_alike(find->game, find->secrets, secret,
                            image_of(find->game, &whole, secret)))
            return false;
    }
    *symmetry = whole;
    return true;
}

// Looks for a symmetry that takes `place` from `source`, and keeps the choices before it.
static bool extend(finder *find, permutation *symmetry, int place, int source) {
    const uint32_t *marks = find->set.place_marks;
    if (marks[symmetry->place[source]] != marks[place] || find->attempts >= MOST_ATTEMPTS)
        return false;
    permutation next = *symmetry;
    next.place[place] = symmetry->place[source];
    next.place[source] = symmetry->place[place];
    bool found = false;
    if (place + 1 == find->game->length) {
        find->attempts++;
        found = complete(find, &next);
    }
    for (int other = place + 1; other < find->game->length && !found; other++)
        found = extend(find, &next, place + 1, other);
    if (found)
        *symmetry = next;
    return found;
}

static const pw_group *find_group(pw_task *task, const pw_game *game, pw_codes secrets) {
    pw_group *group = PW_NEW(task, pw_group, 1);
    finder find = {.task = task, .game = game, .secrets = secrets, .unmoved = identity()};
    take_profile(game, secrets, &find.set);
    rank_colors(game, &find.set, find.unmoved.place, find.unmoved.color);

    group->colors = pw_classify_colors(task, game, secrets);
    group->mover_count = 0;
    // One symmetry for each first place moved, and each place that it can come from, generates all.
    for (int place = 0; place < game->length; place++) {
        for (int source = place + 1; source < game->length; source++) {
            permutation symmetry = find.unmoved;
            if (extend(&find, &symmetry, place, source))
                group->movers[group->mover_count++] = symmetry;
        }
    }
    return group;
}

static bool is_lowest(pw_task *task, const pw_game *game, const pw_group *group, pw_code guess) {
    pw_spend(task, 20 * PW_NS);
    if (!pw_is_lowest_coloring(game, &group->colors, guess))
        return false;
    pw_code images[MOST_IMAGES];
    size_t count = 0;
    images[count++] = guess;
    for (size_t next = 0; next < count; next++) {
        for (int mover = 0; mover < group->mover_count; mover++) {
            pw_code image = image_of(game, &group->movers[mover], images[next]);
            image = pw_lowest_recoloring(game, &group->colors, image);
            pw_spend(task, (5 * (size_t)game->length + count / 4) * PW_NS);
            if (image < guess)
                return false;
            size_t seen = 0;
            while (seen < count && images[seen] != image)
                seen++;
            if (seen == count && count < MOST_IMAGES)
                images[count++] = image;
        }
    }
    return true;
}

static int generators(const pw_game *game, const pw_group *group, pw_symmetry *out) {
    int count = 0;
    for (int color = 0; color < pw_colors(game); color++) {
        int other = group->colors.next[color];
        if (other < 0)
            continue;
        permutation swap = identity();
        swap.color[color] = (uint8_t)other;
        swap.color[other] = (uint8_t)color;
        out[count++] = packed(swap);
    }
    for (int mover = 0; mover < group->mover_count; mover++)
        out[count++] = packed(group->movers[mover]);
    return count;
}

static char *write_symmetry(const pw_game *game, const pw_symmetry *symmetry, char *text) {
    permutation moves = unpacked(symmetry);
    text = pw_write_digits('[', moves.place, game->length, text);
    text = pw_write_digits(',', moves.color, pw_colors(game), text);
    *text++ = ']';
    return text;
}

const pw_symmetries pw_peg_symmetries = {
    standard_key, between, find_group, is_lowest, generators, write_symmetry, true,
};
