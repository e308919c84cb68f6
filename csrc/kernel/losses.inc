// How far each guess of a table falls short of splitting a set perfectly. See pw_losses.
//
// A lookup tells 16 indices apart. Feedback is taken in bands of 15 values, which become indices 1
// to 15, so that index 0 can stand for all the values outside a band.

enum { BAND = 15, LINE = PW_MAX_WIDTH / WIDTH };

// Saturation does the clamping, where a band is known to be the first or the last.
OP vec index_in_band(vec value, int first, bool is_first, bool is_last) {
    if (is_first)
        return excess(splat(BAND), value);
    vec index = excess(value, splat(first - 1));
    return is_last ? index : excess(splat(BAND + 1), either(index, equal(index, splat(0))));
}

OP vec count_bits(vec v) {
    static const uint8_t bits[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    return add(lookup(table(bits), both(v, splat(15))), lookup(table(bits), high_nibble(v)));
}

// Adds to `parts` the distinct feedbacks in `bytes` / 2 bands, for a cache line of lanes. Each is
// one bit, looked up and merged into a byte.
OP void count_parts_in(int bytes, int first, bool to_the_end, const pw_losses *job, size_t lane,
                       vec *parts) {
    static const uint8_t bit[2][16] = {{0, 1, 2, 4, 8, 16, 32, 64, 128},
                                       {[9] = 1, 2, 4, 8, 16, 32, 64}};
    vec seen[4 * LINE];
    clear(seen, bytes * LINE);
    for (size_t row = 0; row < job->count; row++) {
        PW_UNROLL
        for (int v = 0; v < LINE; v++) {
            vec value = load(job->rows[row] + lane + v * WIDTH);
            PW_UNROLL
            for (int byte = 0; byte < bytes; byte++) {
                vec index = index_in_band(value, first + byte / 2 * BAND, !first && byte < 2,
                                          to_the_end && byte / 2 == (bytes - 1) / 2);
                seen[v * bytes + byte] =
                    either(seen[v * bytes + byte], lookup(table(bit[byte % 2]), index));
            }
        }
    }
    PW_UNROLL
    for (int v = 0; v < LINE; v++) {
        PW_UNROLL
        for (int byte = 0; byte < bytes; byte++)
            parts[v] = add(parts[v], count_bits(seen[v * bytes + byte]));
    }
}

OP void count_parts(int feedbacks, const pw_losses *job, size_t lane, vec *parts) {
    clear(parts, LINE);
    if (feedbacks <= BAND) {
        count_parts_in(2, 0, true, job, lane, parts);
    } else if (feedbacks <= BAND + 8) {
        count_parts_in(3, 0, true, job, lane, parts);
    } else if (feedbacks <= 2 * BAND) {
        count_parts_in(4, 0, true, job, lane, parts);
    } else {
        count_parts_in(2, 0, false, job, lane, parts);
        for (int first = BAND; first < feedbacks; first += BAND)
            count_parts_in(2, first, false, job, lane, parts);
    }
}

// A lane that is cut short gets more parts than it has, which understates its loss.
OP void count_parts_by_repeats(const pw_game *game, const pw_losses *job, size_t lane,
                               int enough_loss, vec *parts) {
    vec enough = splat((int)pw_min((size_t)enough_loss - 1 + job->count - job->ceiling, 255));
    for (int v = 0; v < LINE; v++, lane += WIDTH) {
        vec repeats = pw_has_high_byte(game) ? count_repeats(true, job, lane, enough)
                                             : count_repeats(false, job, lane, enough);
        parts[v] = sub(splat((int)job->count), repeats);
    }
}

typedef struct {
    vec parts, second, third, largest;
} part_sums;

// Adds to `sums` the parts with feedback first .. first + 2 * pairs - 1.
OP void size_parts_in(int pairs, bool windowed, const pw_losses *job, size_t lane, int first,
                      part_sums *sums) {
    vec sizes[2 * MAX_PAIRS];
    clear(sizes, 2 * pairs);
    size_t ahead = pw_min(lane + AHEAD, job->end - 1);
    for (size_t row = 0; row < job->count;) {
        vec nibbles[MAX_PAIRS];
        clear(nibbles, pairs);
        for (size_t end = pw_min(job->count, row + NIBBLE_MAX); row < end; row++) {
            vec value = load(job->rows[row] + lane);
            pw_prefetch(job->rows[row] + ahead);
            count_in_nibbles(pairs, nibbles, windowed ? window(value, first) : value);
        }
        empty_nibbles(pairs, nibbles, sizes);
    }
    for (int part = 0; part < 2 * pairs; part++) {
        sums->parts = add(sums->parts, least(sizes[part], splat(1)));
        sums->second = add(sums->second, excess(sizes[part], splat(job->two_levels)));
        sums->third = add(sums->third, excess(sizes[part], splat(job->three_levels)));
        sums->largest = most(sums->largest, sizes[part]);
    }
}

OP part_sums size_parts(int feedbacks, const pw_losses *job, size_t lane) {
    part_sums sums = {splat(0), splat(0), splat(0), splat(0)};
    if (feedbacks <= 14) {
        size_parts_in(7, false, job, lane, 0, &sums);
    } else {
        for (int first = 0; first < feedbacks; first += 10)
            size_parts_in(5, true, job, lane, first, &sums);
    }
    return sums;
}

// a + b, but at most 254.
OP vec add_below_max(vec a, vec b) { return add(a, least(b, excess(splat(254), a))); }

OP vec loss_by_parts(const pw_losses *job, vec parts) {
    return add_below_max(splat(1), sub(splat(job->ceiling), parts));
}

static TARGET void find_losses(const pw_game *game, pw_losses *job) {
    vec lowest = splat(PW_BYTE_MAX), highest = splat(0);
    int enough = job->enough;
    for (size_t lane = job->first; lane < job->end && job->sized; lane += WIDTH) {
        part_sums sums = size_parts(game->feedbacks, job, lane);
        vec too_large = least(excess(sums.largest, splat(job->room)), splat(1));
        vec loss = add_below_max(loss_by_parts(job, sums.parts), sums.second);
        loss = either(add_below_max(loss, sums.third), sub(splat(0), too_large));
        store(job->out + lane, loss);
        lowest = least(lowest, loss);
        highest = most(highest, sums.parts);
    }
    for (size_t lane = job->first; lane < job->end && !job->sized; lane += PW_MAX_WIDTH) {
        vec parts[LINE];
        if (game->few_feedbacks)
            count_parts(game->feedbacks, job, lane, parts);
        else
            count_parts_by_repeats(game, job, lane, enough, parts);
        PW_UNROLL
        for (int v = 0; v < LINE; v++) {
            vec loss = loss_by_parts(job, parts[v]);
            store(job->out + lane + v * WIDTH, loss);
            lowest = least(lowest, loss);
            highest = most(highest, parts[v]);
        }
        // A guess that is a secret costs one less than its parts suggest, so `enough` stays one
        // above the least loss so far.
        while (!game->few_feedbacks && enough > job->wanted && enough > 2 &&
               at_most_bits(lowest, splat(enough - 2)))
            enough--;
    }
    uint8_t low[WIDTH], high[WIDTH], least_loss = PW_BYTE_MAX, most_parts = 0;
    store(low, lowest);
    store(high, highest);
    for (int lane = 0; lane < WIDTH; lane++) {
        least_loss = low[lane] < least_loss ? low[lane] : least_loss;
        most_parts = high[lane] > most_parts ? high[lane] : most_parts;
    }
    job->least = least_loss;
    job->most_parts = most_parts;
}
