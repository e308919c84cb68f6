#include "sample.h"

// Both fields hold four bits an item.
typedef struct {
    uint64_t stock; // Pegs of each color that are chosen and not yet placed.
    pw_code placed; // The places filled so far, as a shorter code.
} partial;

typedef struct {
    const pw_game *game;
    pw_rows rows;
    uint64_t *stocks;          // Of each row's guess.
    uint8_t *blacks, *commons; // Of each row's feedback. Common is black plus white.
    bool repeats;
} puzzle;

static const uint64_t ONES = UINT64_C(0x1111111111111111);

// For items that sum to 15 at most.
static int sum_items(uint64_t items) { return (int)(items * ONES >> 60); }

static uint64_t least_bytes(uint64_t a, uint64_t b) {
    const uint64_t tops = UINT64_C(0x1010101010101010);
    uint64_t b_is_least = (((a | tops) - b) & tops) / 16 * 15;
    return (b & b_is_least) | (a & ~b_is_least);
}

static int in_common(uint64_t a, uint64_t b) {
    const uint64_t even = UINT64_C(0x0F0F0F0F0F0F0F0F);
    return sum_items(least_bytes(a & even, b & even) + least_bytes(a >> 4 & even, b >> 4 & even));
}

// Bit n is set if the color may have n pegs.
static unsigned numbers_for(const puzzle *self, partial so_far, int color) {
    int open = self->game->length - sum_items(so_far.stock);
    int later_colors = pw_colors(self->game) - 1 - color;
    int most = self->repeats || !open ? open : 1;
    int least = self->repeats && later_colors ? 0 : open - later_colors;
    for (size_t row = 0; row < self->rows.count && least <= most; row++) {
        int needed = self->commons[row] - in_common(so_far.stock, self->stocks[row]);
        int here = self->stocks[row] >> 4 * color & 15;
        int later = sum_items(self->stocks[row] >> 4 * color >> 4);
        // The n pegs score min(n, here), and the others must be able to score the rest.
        if (needed < 0 || needed > open || needed - later > here)
            return 0;
        int cap = here > needed ? needed : here + open - needed;
        most = cap < most ? cap : most;
        least = needed - later > least ? needed - later : least;
    }
    least = least > 0 ? least : 0;
    return least > most ? 0 : (2u << most) - (1u << least);
}

// Bit c is set if the place may have color c.
static unsigned colors_for(const puzzle *self, partial so_far, int place) {
    int open = self->game->length - place;
    unsigned allowed = 0;
    for (int color = 0; color < pw_colors(self->game); color++)
        allowed |= (unsigned)((so_far.stock >> 4 * color & 15) != 0) << color;
    for (size_t row = 0; row < self->rows.count && allowed; row++) {
        uint64_t differ = (self->rows.guesses[row] >> 4 * open) ^ so_far.placed;
        differ |= differ >> 2;
        int needed = self->blacks[row] - (place - sum_items((differ | differ >> 1) & ONES));
        unsigned guessed = 1u << pw_peg(self->game, self->rows.guesses[row], place);
        allowed &= needed == 0 ? ~guessed : needed == open ? guessed : ~0u;
    }
    return allowed;
}

static partial after(const pw_game *game, partial so_far, int step, int choice) {
    if (step < pw_colors(game))
        return (partial){so_far.stock + ((uint64_t)choice << 4 * step), 0};
    return (partial){so_far.stock - (UINT64_C(1) << 4 * choice),
                     so_far.placed << 4 | (pw_code)choice};
}

static size_t count_bits(unsigned bits) {
    size_t count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}

static puzzle read_rows(pw_task *task, const pw_game *game, pw_rows rows) {
    puzzle self = {game,
                   rows,
                   PW_NEW_ZEROED(task, uint64_t, rows.count),
                   PW_NEW(task, uint8_t, rows.count),
                   PW_NEW(task, uint8_t, rows.count),
                   pw_as_pegs(game)->secrets_repeat};
    for (size_t row = 0; row < rows.count; row++) {
        for (int place = 0; place < game->length; place++)
            self.stocks[row] += UINT64_C(1) << 4 * pw_peg(game, rows.guesses[row], place);
        int feedback = rows.feedbacks[row] + (rows.feedbacks[row] == pw_win(game)), common = 0;
        while (pw_first_feedback(common + 1) <= feedback)
            common++;
        self.commons[row] = (uint8_t)common;
        self.blacks[row] = (uint8_t)(feedback - pw_first_feedback(common));
    }
    return self;
}

pw_sample pw_sample_pegs(pw_task *task, const pw_game *game, pw_rows rows, size_t population,
                         uint64_t seed) {
    puzzle self = read_rows(task, game, rows);
    partial *now = PW_NEW(task, partial, population), *next = PW_NEW(task, partial, population);
    uint16_t *choices = PW_NEW(task, uint16_t, population);
    uint64_t count = 1, draws = pw_mix(seed);
    now[0] = (partial){0, 0};
    double scale = 1;

    for (int step = 0; step < pw_colors(game) + game->length; step++) {
        uint64_t children = 0, kept = 0;
        for (size_t i = 0; i < count; i++) {
            choices[i] = (uint16_t)(step < pw_colors(game)
                                        ? numbers_for(&self, now[i], step)
                                        : colors_for(&self, now[i], step - pw_colors(game)));
            children += count_bits(choices[i]);
            pw_spend(task, 64 * (rows.count + 4));
        }
        // Each child in turn is kept with the chance wanted / unseen, which makes every subset of
        // the wanted size equally likely.
        uint64_t wanted = pw_min(children, population), unseen = children;
        if (wanted < children)
            scale *= (double)children / (double)wanted;
        for (size_t i = 0; i < count && kept < wanted; i++) {
            for (unsigned bits = choices[i]; bits && kept < wanted; bits &= bits - 1) {
                uint64_t draw = pw_key_of(draws++).low >> 32;
                next[kept] = after(game, now[i], step, pw_lowest_bit(bits));
                kept += (draw * unseen-- >> 32) < wanted - kept;
            }
            pw_spend(task, 256);
        }
        partial *spare = now;
        now = next;
        next = spare;
        count = kept;
    }
    pw_code *found = PW_NEW(task, pw_code, count);
    for (size_t i = 0; i < count; i++)
        found[i] = now[i].placed;
    return (pw_sample){{found, count}, scale};
}
