// Counting, in each lane, how often each value occurs.
//
// One table lookup turns a value into an increment for a pair of four-bit counters that share a
// byte, so sixteen values take eight registers. They are emptied before they can overflow.

enum { NIBBLE_MAX = 15, MAX_PAIRS = 8 };

// Pair p counts value 2p in its low nibble and value 2p + 1 in its high one.
OP vec pair_table(int pair) {
    static const uint8_t sliding[32] = {[16] = 0x01, [17] = 0x10};
    return table(sliding + 16 - 2 * pair);
}

OP void clear(vec *vectors, int count) {
    PW_UNROLL
    for (int i = 0; i < count; i++)
        vectors[i] = splat(0);
}

OP void count_in_nibbles(int pairs, vec *nibbles, vec index) {
    PW_UNROLL
    for (int pair = 0; pair < pairs; pair++)
        nibbles[pair] = add(nibbles[pair], lookup(pair_table(pair), index));
}

OP void empty_nibbles(int pairs, const vec *nibbles, vec *sizes) {
    PW_UNROLL
    for (int pair = 0; pair < pairs; pair++) {
        sizes[2 * pair] = add(sizes[2 * pair], both(nibbles[pair], splat(15)));
        sizes[2 * pair + 1] = add(sizes[2 * pair + 1], high_nibble(nibbles[pair]));
    }
}

OP void widen_into(uint32_t *sums, vec bytes) {
    uint8_t lanes[WIDTH];
    store(lanes, bytes);
    for (int lane = 0; lane < WIDTH; lane++)
        sums[lane] += lanes[lane];
}

// Counts values first .. first + 2 * pairs - 1.
OP void tally_window(int pairs, const uint8_t *rows, size_t count, int first, vec *sizes) {
    clear(sizes, 2 * pairs);
    for (size_t row = 0; row < count;) {
        vec nibbles[MAX_PAIRS];
        clear(nibbles, pairs);
        for (size_t end = pw_min(count, row + NIBBLE_MAX); row < end; row++)
            count_in_nibbles(pairs, nibbles, window(load(rows + row * WIDTH), first));
        empty_nibbles(pairs, nibbles, sizes);
    }
}

static TARGET void tally(const uint8_t *rows, size_t count, int values, uint32_t *sizes) {
    for (int first = 0; first < values; first += 16) {
        vec found[16];
        int span = values - first < 16 ? values - first : 16;
        if (span <= 8)
            tally_window(4, rows, count, first, found);
        else
            tally_window(8, rows, count, first, found);
        for (int value = 0; value < span; value++)
            widen_into(sizes + (first + value) * WIDTH, found[value]);
    }
}
