// A set is put in its standard form as graphs are. An *item* is one color in one place. Each item
// gets a mark that no symmetry changes, from the marks of the items that it shares secrets with.
// Where items still tie, one is singled out, and the marks are refined again. Sorting by the final
// marks gives a permutation. Whatever the marks are, that is a real symmetry of the game, so a poor
// choice can only miss an image. Each member of a set's own group is tested on the set.
#include "blacks.h"

#include <string.h>

#include "kernel/weights.h"
#include "table.h"

enum { MOST_MOVERS = PW_MAX_GENERATORS - PW_MAX_ITEMS };

// Peg p of the image is color[p * colors + peg place[p] of the code].
typedef struct {
    uint8_t place[PW_MAX_LENGTH], color[PW_MAX_ITEMS];
} permutation;

_Static_assert(sizeof(permutation) == 2 * sizeof(pw_symmetry), "it is packed four bits a number");

typedef struct {
    uint64_t at[PW_MAX_ITEMS];
} marks;

typedef struct {
    pw_task *task;
    const pw_tabulated *game;
    int places, colors, items;
    pw_codes secrets;
    uint8_t *holds;  // The items of each secret in turn.
    uint64_t *seeds; // A mark for each secret's weight.
    // Two colors of a place are twins if swapping them keeps the set. Only the first of a class of
    // twins, and only if some secret has it, is *open*: worth telling from the others.
    uint8_t first_twin[PW_MAX_ITEMS], open[PW_MAX_ITEMS];
    int open_count;
} set_view;

typedef struct {
    permutation generators[PW_MAX_GENERATORS];
    int count;
    uint8_t *is_lowest; // By guess.
} group_view;

static const pw_tabulated *as_table(const pw_game *game) { return (const pw_tabulated *)game; }

static int peg_of(const pw_tabulated *game, pw_code code, int place) {
    return (int)(game->pegs[code] >> 4 * (game->places - 1 - place) & 15);
}

static pw_symmetry packed(const permutation *moves) {
    const uint8_t *numbers = (const uint8_t *)moves;
    pw_symmetry symmetry;
    for (size_t i = 0; i < sizeof symmetry; i++)
        symmetry.bytes[i] = (uint8_t)(numbers[2 * i] | numbers[2 * i + 1] << 4);
    return symmetry;
}

static permutation unpacked(const pw_symmetry *symmetry) {
    permutation moves;
    for (size_t i = 0; i < sizeof moves; i++)
        ((uint8_t *)&moves)[i] = symmetry->bytes[i / 2] >> i % 2 * 4 & 15;
    return moves;
}

static permutation identity(const pw_tabulated *game) {
    permutation moves = {{0}, {0}};
    for (int item = 0; item < game->places * game->colors; item++) {
        moves.place[item / game->colors] = (uint8_t)(item / game->colors);
        moves.color[item] = (uint8_t)(item % game->colors);
    }
    return moves;
}

static pw_code image_of(const pw_tabulated *game, const permutation *moves, pw_code code) {
    pw_code image = 0;
    for (int place = 0; place < game->places; place++)
        image = image * (pw_code)game->colors +
                moves->color[place * game->colors + peg_of(game, code, moves->place[place])];
    return image;
}

static permutation permutation_between(const pw_tabulated *game, const permutation *a,
                                       const permutation *b) {
    permutation between = {{0}, {0}};
    for (int place = 0, colors = game->colors; place < game->places; place++) {
        uint8_t undo_b[16];
        for (int color = 0; color < colors; color++)
            undo_b[b->color[place * colors + color]] = (uint8_t)color;
        between.place[b->place[place]] = a->place[place];
        for (int color = 0; color < colors; color++)
            between.color[b->place[place] * colors + color] =
                undo_b[a->color[place * colors + color]];
    }
    return between;
}

// Finds the twins by a hash of what else their secrets hold, and gives each item its first mark.
static set_view view_of(pw_task *task, const pw_game *game, pw_codes secrets, marks *first) {
    const pw_tabulated *table = as_table(game);
    set_view set = {task,
                    table,
                    table->places,
                    table->colors,
                    table->places * table->colors,
                    secrets,
                    PW_NEW(task, uint8_t, secrets.count *(size_t)table->places),
                    PW_NEW(task, uint64_t, secrets.count),
                    {0},
                    {0},
                    0};
    uint64_t others[PW_MAX_ITEMS] = {0};
    uint8_t *held = set.holds;
    for (size_t i = 0; i < secrets.count; i++) {
        set.seeds[i] = pw_mix((uint64_t)pw_weight(game, secrets.at[i]));
        for (int place = 0; place < set.places; place++) {
            pw_code rest = table->pegs[secrets.at[i]] | UINT64_C(15)
                                                            << 4 * (set.places - 1 - place);
            *held = (uint8_t)(place * set.colors + peg_of(table, secrets.at[i], place));
            others[*held++] += pw_mix(rest + set.seeds[i]);
        }
    }
    *first = (marks){{0}};
    for (int item = 0; item < set.items; item++) {
        int twin = item - item % set.colors;
        while (others[twin] != others[item])
            twin++;
        set.first_twin[item] = (uint8_t)twin;
        first->at[twin]++;
        if (twin == item && others[item])
            set.open[set.open_count++] = (uint8_t)item;
    }
    pw_spend(task, (3 * secrets.count * (size_t)set.places + 200) * PW_NS);
    return set;
}

static uint64_t place_mark(const set_view *set, const marks *of, int place) {
    uint64_t mark = 0;
    for (int item = place * set->colors; item < (place + 1) * set->colors; item++)
        mark += set->first_twin[item] == item ? of->at[item] : 0;
    return mark;
}

// Refines the marks until no more open items differ. Returns the one with the least mark of those
// that still tie, or -1.
static int refine(const set_view *set, marks *of) {
    for (int ties_before = PW_MAX_ITEMS;;) {
        marks sums = {{0}};
        for (int item = 0; item < set->items; item++)
            of->at[item] = set->first_twin[item] == item ? pw_mix(of->at[item])
                                                         : of->at[set->first_twin[item]];
        const uint8_t *held = set->holds;
        for (size_t i = 0; i < set->secrets.count; i++, held += set->places) {
            uint64_t mark = set->seeds[i];
            for (int place = 0; place < set->places; place++)
                mark += of->at[held[place]];
            mark = pw_mix(mark);
            for (int place = 0; place < set->places; place++)
                sums.at[held[place]] += mark;
        }
        for (int place = 0; place < set->places; place++) {
            uint64_t shared = pw_mix(place_mark(set, of, place));
            for (int item = place * set->colors; item < (place + 1) * set->colors; item++)
                of->at[item] = pw_mix(of->at[item] + shared) + sums.at[item];
        }
        int ties = 0, least = -1;
        for (int i = 0; i < set->open_count; i++) {
            int item = set->open[i], other = 0;
            while (of->at[set->open[other]] != of->at[item])
                other++;
            ties += other < i;
            if (other < i && (least < 0 || of->at[item] < of->at[least]))
                least = set->open[other];
        }
        pw_spend(set->task, (2 * set->secrets.count * (size_t)set->places + 200) * PW_NS);
        if (!ties || ties >= ties_before)
            return least;
        ties_before = ties;
    }
}

static marks singling_out(marks of, int item) {
    of.at[item] = pw_mix(~of.at[item]);
    return of;
}

static int rank_among(const uint64_t *all, int count, int own) {
    int lower = 0;
    for (int other = 0; other < count; other++)
        lower += all[other] < all[own] || (all[other] == all[own] && other < own);
    return lower;
}

static permutation sorted_by(const set_view *set, const marks *of) {
    permutation moves = {{0}, {0}};
    uint64_t places[PW_MAX_LENGTH], colors[16];
    for (int place = 0; place < set->places; place++)
        places[place] = place_mark(set, of, place);
    for (int place = 0; place < set->places; place++) {
        int to = rank_among(places, set->places, place);
        moves.place[to] = (uint8_t)place;
        for (int color = 0; color < set->colors; color++)
            colors[color] = of->at[set->first_twin[place * set->colors + color]];
        for (int color = 0; color < set->colors; color++)
            moves.color[to * set->colors + color] = (uint8_t)rank_among(colors, set->colors, color);
    }
    return moves;
}

static permutation standard_form(const set_view *set, marks of) {
    for (int depth = 0, tied; depth < set->items && (tied = refine(set, &of)) >= 0; depth++)
        of = singling_out(of, tied);
    return sorted_by(set, &of);
}

static pw_key standard_key(pw_task *task, const pw_game *game, pw_codes secrets,
                           pw_symmetry *symmetry) {
    pw_mark mark = task->top;
    marks first;
    set_view set = view_of(task, game, secrets, &first);
    permutation chosen = standard_form(&set, first);
    pw_key key = {0, 0};
    for (const pw_code *secret = secrets.at; secret < secrets.at + secrets.count; secret++)
        key = pw_key_add(key, pw_image_key(game, *secret, image_of(set.game, &chosen, *secret)));
    *symmetry = packed(&chosen);
    pw_release(task, mark);
    return key;
}

static pw_symmetry between(const pw_game *game, const pw_symmetry *a, const pw_symmetry *b) {
    permutation from = unpacked(a), to = unpacked(b);
    permutation moves = permutation_between(as_table(game), &from, &to);
    return packed(&moves);
}

// Adds a symmetry to the group if it keeps the set.
static bool admit(const set_view *set, group_view *group, const permutation *moves) {
    pw_spend(set->task, 30 * PW_NS * set->secrets.count);
    for (size_t i = 0; i < set->secrets.count; i++) {
        pw_code secret = set->secrets.at[i];
        if (!pw_holds_alike(&set->game->game, set->secrets, secret,
                            image_of(set->game, moves, secret)))
            return false;
    }
    group->generators[group->count++] = *moves;
    return true;
}

static int root_of(const uint8_t *orbits, int item) {
    return orbits[item] == item ? item : root_of(orbits, orbits[item]);
}

// Returns the standard form. At each tie on the way, it also tries singling out the other items.
// Where that leads to the same set, the two forms differ by a symmetry of the set.
static permutation find_movers(const set_view *set, marks of, int depth, uint8_t *orbits,
                               group_view *group) {
    int tied = depth < set->items ? refine(set, &of) : -1;
    if (tied < 0)
        return sorted_by(set, &of);
    permutation form = find_movers(set, singling_out(of, tied), depth + 1, orbits, group);
    for (int i = 0; i < set->open_count && group->count < MOST_MOVERS; i++) {
        int item = set->open[i];
        if (of.at[item] != of.at[tied] || root_of(orbits, item) == root_of(orbits, tied))
            continue;
        permutation other = standard_form(set, singling_out(of, item));
        permutation moves = permutation_between(set->game, &form, &other);
        for (int to = admit(set, group, &moves) ? 0 : set->items; to < set->items; to++) {
            int place = to / set->colors,
                from = moves.place[place] * set->colors + to % set->colors;
            int a = root_of(orbits, from),
                b = root_of(orbits, to - to % set->colors + moves.color[to]);
            orbits[a > b ? a : b] = (uint8_t)(a > b ? b : a);
        }
    }
    return form;
}

// Marks the lowest guess of each orbit. `lowering` replaces each color by its first twin.
static uint8_t *lowest_guesses(const set_view *set, const group_view *group, int movers,
                               const permutation *lowering) {
    size_t guesses = set->game->guesses;
    uint8_t *is_lowest = PW_NEW(set->task, uint8_t, guesses);
    pw_code *orbit = PW_NEW(set->task, pw_code, guesses);
    for (pw_code guess = 0; guess < guesses; guess++)
        is_lowest[guess] = image_of(set->game, lowering, guess) == guess;
    pw_spend(set->task, 2 * PW_NS * guesses * (size_t)set->places);
    for (pw_code guess = 0; guess < guesses && movers; guess++) {
        size_t count = is_lowest[guess];
        orbit[0] = guess;
        for (size_t next = 0; next < count; next++) {
            for (int mover = 0; mover < movers; mover++) {
                pw_code image = image_of(set->game, &group->generators[mover], orbit[next]);
                image = image_of(set->game, lowering, image);
                if (image > guess && is_lowest[image])
                    is_lowest[orbit[count++] = image] = false;
            }
            pw_spend(set->task, 4 * PW_NS * (size_t)(movers * set->places));
        }
    }
    return is_lowest;
}

static const pw_group *find_group(pw_task *task, const pw_game *game, pw_codes secrets) {
    group_view *group = PW_NEW(task, group_view, 1);
    marks first;
    set_view set = view_of(task, game, secrets, &first);
    uint8_t orbits[PW_MAX_ITEMS];
    memcpy(orbits, set.first_twin, sizeof orbits);
    group->count = 0;
    find_movers(&set, first, 0, orbits, group);
    int movers = group->count;
    permutation lowering = identity(set.game);
    for (int item = 0; item < set.items; item++) {
        int twin = set.first_twin[item];
        permutation swap = identity(set.game);
        swap.color[item] = (uint8_t)(twin % set.colors);
        swap.color[twin] = (uint8_t)(item % set.colors);
        if (twin != item && admit(&set, group, &swap))
            lowering.color[item] = swap.color[item];
    }
    group->is_lowest = lowest_guesses(&set, group, movers, &lowering);
    return (const pw_group *)group;
}

static bool is_lowest(pw_task *task, const pw_game *game, const pw_group *group, pw_code guess) {
    (void)task, (void)game;
    return ((const group_view *)group)->is_lowest[guess];
}

static int generators(const pw_game *game, const pw_group *found, pw_symmetry *out) {
    (void)game;
    const group_view *group = (const group_view *)found;
    for (int i = 0; i < group->count; i++)
        out[i] = packed(&group->generators[i]);
    return group->count;
}

static char *write_symmetry(const pw_game *game, const pw_symmetry *symmetry, char *text) {
    const pw_tabulated *table = as_table(game);
    permutation moves = unpacked(symmetry);
    text = pw_write_digits('[', moves.place, table->places, text);
    for (int place = 0; place < table->places; place++)
        text = pw_write_digits(',', moves.color + place * table->colors, table->colors, text);
    *text++ = ']';
    return text;
}

const pw_symmetries pw_black_symmetries = {
    standard_key, between, find_group, is_lowest, generators, write_symmetry, false,
};
