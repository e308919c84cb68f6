#include "table.h"

#include <string.h>

#include "blacks.h"

// Counting in registers takes one pass for every ten or so kinds of feedback. This is as many as
// the largest board of pegs has.
enum { FEW_FEEDBACKS = 90 };

static const pw_tabulated *as_table(const pw_game *game) { return (const pw_tabulated *)game; }

static bool is_code(const pw_game *game, pw_code code) { return code < as_table(game)->guesses; }

static void spell(const pw_game *game, pw_codes codes, pw_spelling *out) {
    for (size_t i = 0; i < codes.count; i++) {
        out[2 * i] = (pw_spelling)codes.at[i];
        out[2 * i + 1] = as_table(game)->rows[codes.at[i]];
    }
}

static int entry(const pw_game *game, size_t index) {
    const void *feedback = as_table(game)->feedback;
    return pw_has_high_byte(game) ? ((const uint16_t *)feedback)[index]
                                  : ((const uint8_t *)feedback)[index];
}

static int score_pair(const pw_game *game, pw_code guess, pw_code secret) {
    return entry(game, as_table(game)->rows[secret] * as_table(game)->guesses + guess);
}

// Fills one row of the job. Lane i gets the entry at start + offsets[i].
static void gather(const pw_game *game, size_t start, const size_t *offsets, size_t count,
                   uint8_t *out, size_t high) {
    if (pw_has_high_byte(game)) {
        for (size_t lane = 0; lane < count; lane++) {
            int feedback = entry(game, start + offsets[lane]);
            out[lane] = (uint8_t)(feedback % PW_HIGH_WEIGHT);
            out[high + lane] = (uint8_t)(feedback / PW_HIGH_WEIGHT);
        }
        return;
    }
    const uint8_t *from = (const uint8_t *)as_table(game)->feedback + start;
    for (size_t lane = 0; lane < count; lane++)
        out[lane] = from[offsets[lane]];
}

static void score(const pw_game *game, const pw_scoring *job) {
    enum { STEP = 4 * PW_MAX_WIDTH };
    const pw_tabulated *table = as_table(game);
    size_t padded = pw_round_up(job->lanes.count, game->kernel->width);
    for (size_t first = 0; first < padded; first += STEP) {
        size_t count = pw_min(padded - first, STEP), offsets[STEP];
        bool adjacent = !pw_has_high_byte(game); // As all guesses are, which makes this a copy.
        for (size_t lane = 0; lane < count; lane++) {
            pw_code code = job->lanes.at[pw_min(first + lane, job->lanes.count - 1)];
            offsets[lane] = job->lanes_are_guesses ? code : table->rows[code] * table->guesses;
            adjacent &= offsets[lane] == offsets[0] + lane;
        }
        for (size_t row = 0; row < job->count; row++) {
            const pw_spelling *other = job->spelled + 2 * row;
            size_t start = job->lanes_are_guesses ? other[1] * table->guesses : other[0];
            uint8_t *out = job->rows + row * job->stride + first;
            if (adjacent)
                memcpy(out, (const uint8_t *)table->feedback + start + offsets[0], count);
            else
                gather(game, start, offsets, count, out, job->high);
        }
    }
}

static const pw_rules RULES = {
    .is_code = is_code,
    .spell = spell,
    .score = score,
    .score_pair = score_pair,
};

pw_tabulated pw_tabulated_game(const pw_kernel *kernel, pw_mode mode, int feedbacks,
                               const void *feedback, const uint32_t *rows, size_t guesses) {
    pw_game game = {&RULES, kernel,    mode, 1,        feedbacks, feedbacks <= FEW_FEEDBACKS,
                    PW_NS,  3 * PW_NS, NULL, {NULL, 0}};
    return (pw_tabulated){game, feedback, rows, guesses, 0, 0, NULL};
}

void pw_set_board(pw_tabulated *table, int places, int colors, const pw_code *pegs) {
    static const pw_rules rules = {
        .is_code = is_code,
        .spell = spell,
        .score = score,
        .score_pair = score_pair,
        .symmetries = &pw_black_symmetries,
    };
    table->game.rules = &rules;
    table->places = places;
    table->colors = colors;
    table->pegs = pegs;
}
