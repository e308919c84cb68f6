#include "enumerate.h"

#include "clues.h"

enum { WORDS = PW_MAX_LENGTH * PW_MAX_COLORS / 64 };

// Bit 16 * place + color.
typedef struct {
    uint64_t bits[WORDS];
} cells;

typedef struct {
    cells set;
    int count;
} demand;

typedef struct {
    pw_task *task;
    pw_clues clues;
    pw_quota quota;
    demand *demands; // Of the colors, the places and the rows.
    size_t demand_count;
    pw_code *found;
    size_t found_count;
    double done; // The share of all choices that has been gone through.
    bool stopped;
} enumeration;

static void add_cell(cells *set, int place, int color) {
    set->bits[place / 4] |= UINT64_C(1) << (16 * (place % 4) + color);
}

static int count_common(const cells *a, const cells *b) {
    int count = 0;
    for (int word = 0; word < WORDS; word++)
        count += pw_count_bits(a->bits[word] & b->bits[word]);
    return count;
}

// Settles the open cells of a set, as filled or else as empty.
static void settle(cells *filled, cells *open, const cells *set, bool fill) {
    for (int word = 0; word < WORDS; word++) {
        filled->bits[word] |= fill ? open->bits[word] & set->bits[word] : 0;
        open->bits[word] &= ~set->bits[word];
    }
}

// Returns false if a demand cannot be met. `tightest` is NULL if no cell is left open.
static bool propagate(enumeration *self, cells *filled, cells *open, const demand **tightest) {
    for (bool changed = true; changed;) {
        changed = false;
        *tightest = NULL;
        int fewest = INT32_MAX;
        pw_spend(self->task, 8 * PW_NS * self->demand_count);
        for (const demand *each = self->demands; each < self->demands + self->demand_count;
             each++) {
            int needed = each->count - count_common(filled, &each->set);
            int free = count_common(open, &each->set);
            if (needed < 0 || needed > free)
                return false;
            if (free && (!needed || needed == free)) {
                settle(filled, open, &each->set, needed);
                changed = true;
            } else if (free && 16 * (free - needed) / needed < fewest) {
                fewest = 16 * (free - needed) / needed;
                *tightest = each;
            }
        }
    }
    return true;
}

static bool is_over(enumeration *self) {
    bool enough = self->task->work > self->quota.work && self->found_count >= self->quota.least;
    return self->stopped |= enough || self->found_count == self->quota.most;
}

static void place_pegs(enumeration *self, cells filled, cells open, double share) {
    const demand *tightest;
    if (is_over(self))
        return;
    bool possible = propagate(self, &filled, &open, &tightest);
    if (possible && tightest) {
        cells cell = {{0}};
        int word = 0;
        while (!(open.bits[word] & tightest->set.bits[word]))
            word++;
        cell.bits[word] = UINT64_C(1) << pw_lowest_bit(open.bits[word] & tightest->set.bits[word]);
        double chance = (double)(tightest->count - count_common(&filled, &tightest->set)) /
                        count_common(&open, &tightest->set);
        cells with = filled;
        settle(&with, &open, &cell, true);
        place_pegs(self, with, open, share * chance);
        place_pegs(self, filled, open, share * (1 - chance));
        return;
    }
    self->done += share;
    if (!possible)
        return;
    pw_code code = 0;
    for (int place = 0; place < self->clues.game->length; place++)
        code = code << 4 | (pw_code)pw_lowest_bit(filled.bits[place / 4] >> 16 * (place % 4));
    self->found[self->found_count++] = code;
}

static void choose_stock(enumeration *self, uint64_t stock, int color, const cells *all,
                         double share) {
    if (color == pw_colors(self->clues.game)) {
        place_pegs(self, (cells){{0}}, *all, share);
        return;
    }
    unsigned numbers = pw_numbers_for(&self->clues, stock, color);
    int choices = pw_count_bits(numbers);
    pw_spend(self->task, 4 * PW_NS * (self->clues.rows.count + 4));
    self->done += choices ? 0 : share;
    for (; numbers && !is_over(self); numbers &= numbers - 1) {
        int number = self->demands[color].count = pw_lowest_bit(numbers);
        choose_stock(self, stock + ((uint64_t)number << 4 * color), color + 1, all,
                     share / choices);
    }
}

pw_sample pw_enumerate_pegs(pw_task *task, const pw_game *game, pw_rows rows, pw_quota quota) {
    size_t colors = (size_t)pw_colors(game), count = colors + (size_t)game->length + rows.count;
    enumeration self = {
        .task = task,
        .clues = pw_read_clues(task, game, rows),
        .quota = quota,
        .demands = PW_NEW_ZEROED(task, demand, count),
        .demand_count = count,
        .found = PW_NEW(task, pw_code, quota.most),
    };
    demand *of_places = self.demands + colors, *of_rows = of_places + game->length;
    cells all = {{0}};
    for (int place = 0; place < game->length; place++) {
        of_places[place].count = 1;
        for (int color = 0; color < pw_colors(game); color++) {
            add_cell(&all, place, color);
            add_cell(&self.demands[color].set, place, color);
            add_cell(&of_places[place].set, place, color);
        }
        for (size_t row = 0; row < rows.count; row++) {
            add_cell(&of_rows[row].set, place, pw_peg(game, rows.guesses[row], place));
            of_rows[row].count = self.clues.blacks[row];
        }
    }
    choose_stock(&self, 0, 0, &all, 1);
    // A search that stopped early must not pass for a whole one, however near the end it was.
    double scale = self.done > 0 && self.done < 0.99 ? 1 / self.done : 1.01;
    return (pw_sample){{self.found, self.found_count}, self.stopped ? scale : 1};
}
