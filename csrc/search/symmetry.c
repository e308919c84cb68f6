#include "symmetry.h"

#include <string.h>

#include "../bits.h"

enum { MOST_ATTEMPTS = 1000, MOST_IMAGES = 256 };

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
    int length = game->length, colors = game->colors;
    memset(out->uses, 0, sizeof out->uses[0] * (size_t)length);
    for (int place = 0; place < length; place++)
        for (size_t i = 0; i < secrets.count; i++)
            out->uses[place][pw_peg(game, secrets.at[i], place)]++;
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
        for (int color = 0; color < game->colors; color++)
            marks[color] = marks[color] * 0x01000193u + set->uses[places[place]][color];
    rank_marks(marks, game->colors, rank);
}

static void invert(const uint8_t *permutation, int count, uint8_t *inverse) {
    for (int i = 0; i < count; i++)
        inverse[permutation[i]] = (uint8_t)i;
}

pw_symmetry pw_identity(void) {
    return (pw_symmetry){{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11},
                         {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};
}

pw_code pw_image(const pw_game *game, const pw_symmetry *symmetry, pw_code code) {
    pw_code image = 0;
    for (int place = 0; place < game->length; place++)
        image = image << 4 | symmetry->color[pw_peg(game, code, symmetry->place[place])];
    return image;
}

pw_symmetry pw_symmetry_between(const pw_game *game, const pw_symmetry *a, const pw_symmetry *b) {
    pw_symmetry between = pw_identity();
    uint8_t undo_b[PW_MAX_COLORS];
    invert(b->color, game->colors, undo_b);
    for (int place = 0; place < game->length; place++)
        between.place[b->place[place]] = a->place[place];
    for (int color = 0; color < game->colors; color++)
        between.color[color] = undo_b[a->color[color]];
    return between;
}

pw_key pw_standard_key(const pw_game *game, pw_codes secrets, pw_symmetry *chosen) {
    profile set;
    uint8_t place_ranks[PW_MAX_LENGTH];
    take_profile(game, secrets, &set);
    rank_marks(set.place_marks, game->length, place_ranks);
    invert(place_ranks, game->length, chosen->place);
    rank_colors(game, &set, chosen->place, chosen->color);
    pw_key key = {0, 0};
    for (size_t i = 0; i < secrets.count; i++)
        key = pw_key_add(key, pw_key_of(pw_image(game, chosen, secrets.at[i])));
    return key;
}

typedef struct {
    const pw_game *game;
    pw_codes secrets;
    profile set;
    pw_symmetry unmoved; // The places as they are, and the colors by rank.
    int attempts;
} finder;

// Gives a permutation of the places the only colors that can suit it, and tests the result.
static bool complete(finder *find, pw_symmetry *symmetry) {
    rank_colors(find->game, &find->set, symmetry->place, symmetry->color);
    pw_symmetry whole = pw_symmetry_between(find->game, symmetry, &find->unmoved);
    for (size_t i = 0; i < find->secrets.count; i++)
        if (!pw_contains(find->secrets, pw_image(find->game, &whole, find->secrets.at[i])))
            return false;
    *symmetry = whole;
    return true;
}

// Looks for a symmetry that takes `place` from `source`, and keeps the choices before it.
static bool extend(finder *find, pw_symmetry *symmetry, int place, int source) {
    const uint32_t *marks = find->set.place_marks;
    if (marks[symmetry->place[source]] != marks[place] || find->attempts >= MOST_ATTEMPTS)
        return false;
    pw_symmetry next = *symmetry;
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

void pw_find_group(const pw_game *game, pw_codes secrets, pw_group *group) {
    finder find = {.game = game, .secrets = secrets, .unmoved = pw_identity()};
    take_profile(game, secrets, &find.set);
    rank_colors(game, &find.set, find.unmoved.place, find.unmoved.color);

    group->colors = pw_classify_colors(game, secrets);
    group->mover_count = 0;
    // One symmetry for each first place moved, and each place that it can come from, generates all.
    for (int place = 0; place < game->length; place++) {
        for (int source = place + 1; source < game->length; source++) {
            pw_symmetry symmetry = find.unmoved;
            if (extend(&find, &symmetry, place, source))
                group->movers[group->mover_count++] = symmetry;
        }
    }
}

bool pw_is_lowest(const pw_game *game, const pw_group *group, pw_code guess) {
    if (!pw_is_lowest_coloring(game, &group->colors, guess))
        return false;
    pw_code images[MOST_IMAGES];
    size_t count = 0;
    images[count++] = guess;
    for (size_t next = 0; next < count; next++) {
        for (int mover = 0; mover < group->mover_count; mover++) {
            pw_code image = pw_image(game, &group->movers[mover], images[next]);
            image = pw_lowest_recoloring(game, &group->colors, image);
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
