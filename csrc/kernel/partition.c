#include "partition.h"

#include <string.h>

#include "weights.h"

enum { TILE_LANES = 1024, TILE_ROWS = 128 };

static pw_codes slice(pw_codes codes, size_t first, size_t most) {
    return (pw_codes){codes.at + first, pw_min(codes.count - first, most)};
}

static pw_spelling *spell(pw_task *task, const pw_game *game, pw_codes codes) {
    pw_spelling *spelled = PW_NEW(task, pw_spelling, 2 * (size_t)game->length * codes.count);
    game->rules->spell(game, codes, spelled);
    return spelled;
}

static void read_row(const pw_game *game, const uint8_t *row, size_t high, size_t count,
                     uint16_t *feedbacks) {
    for (size_t i = 0; i < count; i++)
        feedbacks[i] = row[i];
    for (size_t i = 0; i < count && pw_has_high_byte(game); i++)
        feedbacks[i] += (uint16_t)(PW_HIGH_WEIGHT * row[high + i]);
}

// Scores spelled guesses against up to TILE_LANES secrets, into rows of 2 * TILE_LANES bytes.
static void score_tile(const pw_game *game, const pw_spelling *guesses, size_t count,
                       pw_codes secrets, uint8_t *tile) {
    pw_scoring job = {secrets, false, guesses, count, tile, 2 * TILE_LANES, TILE_LANES};
    game->rules->score(game, &job);
}

void pw_score_guess(pw_task *task, const pw_game *game, pw_code guess, pw_codes secrets,
                    uint16_t *feedbacks) {
    if (secrets.count < 8 && game->rules->score_pair) {
        for (size_t i = 0; i < secrets.count; i++)
            feedbacks[i] = (uint16_t)game->rules->score_pair(game, guess, secrets.at[i]);
        return;
    }
    pw_spelling spelled[2 * PW_MAX_LENGTH];
    game->rules->spell(game, (pw_codes){&guess, 1}, spelled);
    for (size_t first = 0; first < secrets.count; first += TILE_LANES) {
        uint8_t row[2 * TILE_LANES];
        pw_codes lanes = slice(secrets, first, TILE_LANES);
        score_tile(game, spelled, 1, lanes, row);
        read_row(game, row, TILE_LANES, lanes.count, feedbacks + first);
        pw_spend(task, (game->lane_work + PW_NS) * pw_round_up(lanes.count, PW_MAX_WIDTH));
    }
}

void pw_score_rows(pw_task *task, const pw_game *game, pw_codes guesses, pw_codes secrets,
                   uint8_t *rows, size_t stride, size_t high) {
    size_t scored = pw_round_up(guesses.count, game->kernel->width);
    size_t padding = pw_round_up(scored, PW_MAX_WIDTH) - scored;
    for (size_t first = 0; first < secrets.count; first += TILE_ROWS) {
        pw_mark mark = task->top;
        pw_codes some = slice(secrets, first, TILE_ROWS);
        pw_scoring job = {guesses, true, spell(task, game, some), some.count, rows + first * stride,
                          stride,  high};
        game->rules->score(game, &job);
        for (size_t row = 0; row < some.count && padding; row++) {
            uint8_t *end = job.rows + row * stride + scored;
            memset(end, end[-1], padding);
            memset(end + high, (end + high)[-1], padding);
        }
        pw_release(task, mark);
        pw_spend(task, (some.count * game->pair_work + game->lane_work) * stride);
    }
}

pw_parts pw_split(pw_task *task, const pw_game *game, pw_code guess, pw_codes secrets) {
    pw_parts parts = {PW_NEW(task, pw_part, pw_min(secrets.count, (size_t)game->feedbacks)), 0};
    pw_code *grouped = PW_NEW(task, pw_code, secrets.count);
    pw_mark mark = task->top;
    uint16_t *feedbacks = PW_NEW(task, uint16_t, secrets.count);
    size_t *cursor = PW_NEW_ZEROED(task, size_t, game->feedbacks);

    pw_score_guess(task, game, guess, secrets, feedbacks);
    for (size_t i = 0; i < secrets.count; i++)
        cursor[feedbacks[i]]++;
    size_t start = 0;
    for (int feedback = 0; feedback < game->feedbacks; feedback++) {
        size_t size = cursor[feedback];
        if (size)
            parts.at[parts.count++] = (pw_part){feedback, {grouped + start, size}};
        cursor[feedback] = start;
        start += size;
    }
    for (size_t i = 0; i < secrets.count; i++)
        grouped[cursor[feedbacks[i]]++] = secrets.at[i];
    pw_release(task, mark);
    pw_spend(task, (2 * secrets.count + (size_t)game->feedbacks) * PW_NS);
    return parts;
}

// Guesses in the lanes, counted in registers.
static void visit_in_registers(pw_task *task, const pw_game *game, pw_codes guesses,
                               pw_codes secrets, pw_visitor visit, void *context) {
    const pw_kernel *kernel = game->kernel;
    size_t width = kernel->width, feedback_count = (size_t)game->feedbacks;
    pw_mark mark = task->top;
    const pw_spelling *spelled = spell(task, game, secrets);
    uint8_t *rows = PW_NEW(task, uint8_t, width *PW_BYTE_MAX);
    uint32_t *tallies = PW_NEW(task, uint32_t, feedback_count *width);
    uint32_t *sizes = PW_NEW(task, uint32_t, feedback_count);
    uint16_t *feedbacks = PW_NEW(task, uint16_t, feedback_count);

    for (size_t first = 0; first < guesses.count; first += width) {
        pw_codes lanes = slice(guesses, first, width);
        memset(tallies, 0, sizeof *tallies * feedback_count * width);
        for (size_t done = 0; done < secrets.count; done += PW_BYTE_MAX) {
            size_t count = pw_min(secrets.count - done, PW_BYTE_MAX);
            game->rules->score(game, &(pw_scoring){lanes, true, spelled + 2 * done * game->length,
                                                   count, rows, width, 0});
            kernel->tally(rows, count, game->feedbacks, tallies);
            pw_spend(task, width * (count * (game->pair_work + 1 + feedback_count / 12) +
                                    game->lane_work + feedback_count * 2));
        }
        for (size_t lane = 0; lane < lanes.count; lane++) {
            size_t parts = 0;
            for (size_t feedback = 0; feedback < feedback_count; feedback++) {
                feedbacks[parts] = (uint16_t)feedback;
                sizes[parts] = tallies[feedback * width + lane];
                parts += sizes[parts] != 0;
            }
            visit(context, first + lane, parts, feedbacks, sizes);
        }
        pw_spend(task, lanes.count * (feedback_count + 8) * PW_NS);
    }
    pw_release(task, mark);
}

void pw_visit_rows(pw_task *task, const pw_game *game, pw_codes guesses, pw_codes secrets,
                   pw_row_visitor visit, void *context) {
    enum { ROWS = 64 };
    pw_mark mark = task->top;
    size_t high = pw_round_up(secrets.count, PW_MAX_WIDTH);
    pw_scoring job = {.lanes = secrets, .stride = high << pw_has_high_byte(game), .high = high};
    job.rows = PW_NEW(task, uint8_t, job.stride *pw_min(guesses.count, ROWS));
    pw_spelling *spelled = PW_NEW(task, pw_spelling, ROWS * 2 * game->length);
    uint16_t *row = PW_NEW(task, uint16_t, secrets.count);
    for (size_t first = 0; first < guesses.count; first += ROWS) {
        pw_codes some = slice(guesses, first, ROWS);
        game->rules->spell(game, some, spelled);
        job.spelled = spelled;
        job.count = some.count;
        game->rules->score(game, &job);
        for (size_t guess = 0; guess < some.count; guess++) {
            read_row(game, job.rows + guess * job.stride, high, secrets.count, row);
            size_t parts = visit(context, first + guess, row);
            pw_spend(task, (secrets.count + 2 * parts + 16) * PW_NS);
        }
        pw_spend(task, high * (some.count * game->pair_work + game->lane_work));
    }
    pw_release(task, mark);
}

typedef struct {
    size_t secrets, kinds;
    uint32_t *tally, *sizes; // `tally` is by feedback, and all zero between uses.
    uint16_t *seen;
    pw_visitor visit;
    void *context;
} row_counter;

static size_t count_row(void *context, size_t index, const uint16_t *row) {
    const row_counter self = *(const row_counter *)context;
    size_t parts = 0;
    if (self.secrets < self.kinds) {
        for (size_t i = 0; i < self.secrets; i++) {
            self.seen[parts] = row[i];
            parts += !self.tally[row[i]]++;
        }
    } else {
        for (size_t i = 0; i < self.secrets; i++)
            self.tally[row[i]]++;
        for (size_t feedback = 0; feedback < self.kinds; feedback++) {
            self.seen[parts] = (uint16_t)feedback;
            parts += self.tally[feedback] != 0;
        }
    }
    for (size_t part = 0; part < parts; part++) {
        self.sizes[part] = self.tally[self.seen[part]];
        self.tally[self.seen[part]] = 0;
    }
    self.visit(self.context, index, parts, self.seen, self.sizes);
    return parts;
}

// Secrets in the lanes, so that each guess's feedback lies in a row and is counted in one table.
static void visit_in_memory(pw_task *task, const pw_game *game, pw_codes guesses, pw_codes secrets,
                            pw_visitor visit, void *context) {
    pw_mark mark = task->top;
    size_t kinds = (size_t)game->feedbacks;
    row_counter counter = {secrets.count,
                           kinds,
                           PW_NEW_ZEROED(task, uint32_t, kinds),
                           PW_NEW(task, uint32_t, kinds),
                           PW_NEW(task, uint16_t, kinds + 1),
                           visit,
                           context};
    pw_visit_rows(task, game, guesses, secrets, count_row, &counter);
    pw_release(task, mark);
}

void pw_visit_partitions(pw_task *task, const pw_game *game, pw_codes guesses, pw_codes secrets,
                         pw_visitor visit, void *context) {
    (game->few_feedbacks ? visit_in_registers : visit_in_memory)(task, game, guesses, secrets,
                                                                 visit, context);
}

pw_status pw_score_matrix(pw_task *task, const pw_game *game, pw_codes guesses, pw_codes secrets,
                          void *out) {
    PW_ENTER(task);
    uint8_t *tile = PW_NEW(task, uint8_t, 2 * TILE_ROWS * TILE_LANES);
    pw_spelling *spelled = PW_NEW(task, pw_spelling, TILE_ROWS * 2 * game->length);
    for (size_t top = 0; top < guesses.count; top += TILE_ROWS) {
        pw_codes rows = slice(guesses, top, TILE_ROWS);
        game->rules->spell(game, rows, spelled);
        for (size_t left = 0; left < secrets.count; left += TILE_LANES) {
            pw_codes lanes = slice(secrets, left, TILE_LANES);
            score_tile(game, spelled, rows.count, lanes, tile);
            for (size_t row = 0; row < rows.count; row++) {
                const uint8_t *from = tile + row * 2 * TILE_LANES;
                size_t to = (top + row) * secrets.count + left;
                if (pw_has_high_byte(game))
                    read_row(game, from, TILE_LANES, lanes.count, (uint16_t *)out + to);
                else
                    memcpy((uint8_t *)out + to, from, lanes.count);
            }
            pw_spend(task, rows.count * lanes.count * game->pair_work);
        }
    }
    return PW_OK;
}

typedef struct {
    uint32_t *out;
    size_t feedbacks;
} count_table;

static void record_counts(void *context, size_t index, size_t parts, const uint16_t *feedbacks,
                          const uint32_t *sizes) {
    const count_table *counts = context;
    for (size_t part = 0; part < parts; part++)
        counts->out[index * counts->feedbacks + feedbacks[part]] = sizes[part];
}

pw_status pw_partition_counts(pw_task *task, const pw_game *game, pw_codes guesses,
                              pw_codes secrets, uint32_t *out) {
    PW_ENTER(task);
    count_table counts = {out, (size_t)game->feedbacks};
    pw_visit_partitions(task, game, guesses, secrets, record_counts, &counts);
    return PW_OK;
}

typedef struct {
    size_t secrets, kinds;
    const int64_t *weights;  // By secret, if the game has any.
    uint64_t *size, *weight; // By feedback. All zero between uses.
    pw_part_table *table;
} part_measurer;

static size_t measure_row(void *context, size_t index, const uint16_t *row) {
    const part_measurer self = *(const part_measurer *)context;
    pw_part_table *table = self.table;
    for (size_t i = 0; i < self.secrets; i++)
        self.size[row[i]]++;
    for (size_t i = 0; i < self.secrets && self.weights; i++)
        self.weight[row[i]] += (uint64_t)self.weights[i];
    size_t first = table->count;
    for (size_t feedback = 0; feedback < self.kinds; feedback++) {
        if (!self.size[feedback])
            continue;
        table->feedbacks[table->count] = (uint16_t)feedback;
        table->sizes[table->count] = self.size[feedback];
        table->weights[table->count++] = (self.weights ? self.weight : self.size)[feedback];
        self.size[feedback] = self.weight[feedback] = 0;
    }
    table->ends[index] = table->count;
    return table->count - first;
}

pw_status pw_measure_parts(pw_task *task, const pw_game *game, pw_codes guesses, pw_codes secrets,
                           pw_part_table *table) {
    PW_ENTER(task);
    size_t kinds = (size_t)game->feedbacks, most = guesses.count * pw_min(secrets.count, kinds);
    table->ends = PW_NEW_ZEROED(task, uint64_t, guesses.count);
    table->sizes = PW_NEW(task, uint64_t, most);
    table->weights = PW_NEW(task, uint64_t, most);
    table->feedbacks = PW_NEW(task, uint16_t, most);
    table->count = 0;
    part_measurer measurer = {.secrets = secrets.count, .kinds = kinds, .table = table};
    measurer.weights = game->weights ? pw_weights_of(task, game, secrets) : NULL;
    measurer.size = PW_NEW_ZEROED(task, uint64_t, kinds);
    measurer.weight = PW_NEW_ZEROED(task, uint64_t, kinds);
    if (secrets.count)
        pw_visit_rows(task, game, guesses, secrets, measure_row, &measurer);
    return PW_OK;
}

pw_status pw_split_secrets(pw_task *task, const pw_game *game, pw_code guess, pw_codes secrets,
                           pw_parts *parts) {
    PW_ENTER(task);
    *parts = pw_split(task, game, guess, secrets);
    return PW_OK;
}
