// Feedback for words, and counting its distinct values.

// A letter or a feedback in each lane. `high` is used only where one byte cannot hold it.
typedef struct {
    vec low, high;
} two_planes;

OP vec same(bool large, two_planes a, two_planes b) {
    return large ? both(equal(a.low, b.low), equal(a.high, b.high)) : equal(a.low, b.low);
}

OP void lay_out_words(int length, bool large, const pw_game *game, const pw_code *codes,
                      size_t count, two_planes *planes) {
    uint8_t low[PW_MAX_LENGTH][WIDTH], high[PW_MAX_LENGTH][WIDTH];
    for (size_t lane = 0; lane < WIDTH; lane++) {
        const uint16_t *word = pw_letters(game, codes[pw_min(lane, count - 1)]);
        PW_UNROLL
        for (int place = 0; place < length; place++) {
            low[place][lane] = (uint8_t)word[place];
            if (large)
                high[place][lane] = (uint8_t)(word[place] >> 8);
        }
    }
    PW_UNROLL
    for (int place = 0; place < length; place++)
        planes[place] = (two_planes){load(low[place]), large ? load(high[place]) : splat(0)};
}

// A letter that is not green is yellow if the secret has more of it than are spoken for: by the
// same letter earlier in the guess, whatever its color there, and by greens later on.
OP void score_word_vector(int length, bool large, const two_planes *guess, const two_planes *secret,
                          vec *low, vec *high) {
    vec green[PW_MAX_LENGTH], mask = splat(0);
    PW_UNROLL
    for (int place = 0; place < length; place++)
        green[place] = same(large, guess[place], secret[place]);
    PW_UNROLL
    for (int place = 0; place < length; place++) {
        vec present = splat(0), taken = splat(0); // Subtracting a mask of 255 adds one.
        PW_UNROLL
        for (int other = 0; other < length; other++) {
            vec twin = same(large, guess[place], guess[other]);
            if (other != place) {
                present = sub(present, same(large, guess[place], secret[other]));
                taken = sub(taken, other < place ? twin : both(twin, green[other]));
            }
        }
        vec digit = most(least(excess(present, taken), splat(1)), both(green[place], splat(2)));
        if (place == length - PW_LETTERS_IN_BYTE) {
            *high = mask;
            mask = splat(0);
        }
        mask = add(add(mask, mask), add(mask, digit));
    }
    *low = mask;
}

OP void score_words_as(int length, bool large, bool guess_lanes, const pw_game *game,
                       const pw_scoring *job) {
    for (size_t lane = 0; lane < job->lanes.count; lane += WIDTH) {
        two_planes planes[PW_MAX_LENGTH], one[PW_MAX_LENGTH];
        lay_out_words(length, large, game, job->lanes.at + lane, job->lanes.count - lane, planes);
        const pw_spelling *spelled = job->spelled;
        uint8_t *out = job->rows + lane;
        for (size_t rows = job->count, stride = job->stride; rows--; out += stride) {
            PW_UNROLL
            for (int place = 0; place < length; place++)
                one[place] = (two_planes){spread(spelled[place]), spread(spelled[length + place])};
            spelled += 2 * length;
            vec low, high = splat(0);
            score_word_vector(length, large, guess_lanes ? planes : one, guess_lanes ? one : planes,
                              &low, &high);
            store(out, low);
            if (length > PW_LETTERS_IN_BYTE)
                store(out + job->high, high);
        }
    }
}

static TARGET void score_words(const pw_game *game, const pw_scoring *job) {
    if (game->length != 5 || game->colors > 256)
        score_words_as(game->length, game->colors > 256, job->lanes_are_guesses, game, job);
    else if (job->lanes_are_guesses)
        score_words_as(5, false, true, game, job);
    else
        score_words_as(5, false, false, game, job);
}

// Words have too many kinds of feedback for counters in registers, but most positions have few
// secrets. So this counts the rows that equal an earlier one, four at a time to share the loads.
// It may stop once every lane has `enough` of them.
OP vec count_repeats(bool two_bytes, const pw_losses *job, size_t lane, vec enough) {
    enum { BATCH = 4 };
    two_planes rows[PW_BYTE_MAX + BATCH];
    vec repeats = splat(0);
    for (size_t first = 0; first < job->count; first += BATCH) {
        vec seen[BATCH];
        two_planes batch[BATCH];
        PW_UNROLL
        for (size_t i = 0; i < BATCH; i++) {
            const uint8_t *row = job->rows[pw_min(first + i, job->count - 1)] + lane;
            batch[i] = (two_planes){load(row), two_bytes ? load(row + job->high) : splat(0)};
            rows[first + i].low = batch[i].low;
            if (two_bytes)
                rows[first + i].high = batch[i].high;
            seen[i] = splat(0);
            PW_UNROLL
            for (size_t j = 0; j < i; j++)
                seen[i] = either(seen[i], same(two_bytes, batch[i], batch[j]));
        }
        for (size_t earlier = 0; earlier < first; earlier++) {
            PW_UNROLL
            for (size_t i = 0; i < BATCH; i++)
                seen[i] = either(seen[i], same(two_bytes, batch[i], rows[earlier]));
        }
        PW_UNROLL
        for (size_t i = 0; i < BATCH; i++)
            repeats = first + i < job->count ? sub(repeats, seen[i]) : repeats;
        if (at_most_bits(enough, repeats) == pw_low_bits(WIDTH))
            break;
    }
    return repeats;
}
