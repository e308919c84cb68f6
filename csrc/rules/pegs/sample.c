#include "sample.h"

#include "clues.h"

// Both fields hold four bits an item.
typedef struct {
    uint64_t stock; // Pegs of each color that are chosen and not yet placed.
    pw_code placed; // The places filled so far, as a shorter code.
} partial;

// Bit c is set if the place may have color c.
static unsigned colors_for(const pw_clues *self, partial so_far, int place) {
    int open = self->game->length - place;
    unsigned allowed = 0;
    for (int color = 0; color < pw_colors(self->game); color++)
        allowed |= (unsigned)((so_far.stock >> 4 * color & 15) != 0) << color;
    for (size_t row = 0; row < self->rows.count && allowed; row++) {
        uint64_t differ = (self->rows.guesses[row] >> 4 * open) ^ so_far.placed;
        differ |= differ >> 2;
        int needed =
            self->blacks[row] - (place - pw_sum_nibbles((differ | differ >> 1) & PW_NIBBLE_ONES));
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

pw_sample pw_sample_pegs(pw_task *task, const pw_game *game, pw_rows rows, size_t population,
                         uint64_t seed) {
    pw_clues self = pw_read_clues(task, game, rows);
    partial *now = PW_NEW(task, partial, population), *next = PW_NEW(task, partial, population);
    uint16_t *choices = PW_NEW(task, uint16_t, population);
    uint64_t count = 1, draws = pw_mix(seed);
    now[0] = (partial){0, 0};
    double scale = 1;

    for (int step = 0; step < pw_colors(game) + game->length; step++) {
        uint64_t children = 0, kept = 0;
        for (size_t i = 0; i < count; i++) {
            choices[i] = (uint16_t)(step < pw_colors(game)
                                        ? pw_numbers_for(&self, now[i].stock, step)
                                        : colors_for(&self, now[i], step - pw_colors(game)));
            children += (size_t)pw_count_bits(choices[i]);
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
