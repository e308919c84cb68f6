#include "clues.h"

pw_clues pw_read_clues(pw_task *task, const pw_game *game, pw_rows rows) {
    pw_clues self = {game, rows, PW_NEW_ZEROED(task, uint64_t, rows.count),
                     PW_NEW(task, uint8_t, rows.count), PW_NEW(task, uint8_t, rows.count)};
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

static uint64_t least_bytes(uint64_t a, uint64_t b) {
    const uint64_t tops = UINT64_C(0x1010101010101010);
    uint64_t b_is_least = (((a | tops) - b) & tops) / 16 * 15;
    return (b & b_is_least) | (a & ~b_is_least);
}

static int in_common(uint64_t a, uint64_t b) {
    const uint64_t even = UINT64_C(0x0F0F0F0F0F0F0F0F);
    return pw_sum_nibbles(least_bytes(a & even, b & even) +
                          least_bytes(a >> 4 & even, b >> 4 & even));
}

unsigned pw_numbers_for(const pw_clues *self, uint64_t stock, int color) {
    int open = self->game->length - pw_sum_nibbles(stock);
    int later_colors = pw_colors(self->game) - 1 - color;
    bool repeats = pw_as_pegs(self->game)->secrets_repeat;
    int most = repeats || !open ? open : 1;
    int least = repeats && later_colors ? 0 : open - later_colors;
    for (size_t row = 0; row < self->rows.count && least <= most; row++) {
        int needed = self->commons[row] - in_common(stock, self->stocks[row]);
        int here = self->stocks[row] >> 4 * color & 15;
        int later = pw_sum_nibbles(self->stocks[row] >> 4 * color >> 4);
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
