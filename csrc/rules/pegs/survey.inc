// The vector code of survey.h. Its counts are `wide`, but only a `large` set, of more secrets than
// a byte can count, needs their high bytes.
#include "survey.h"

enum { MOST_PARTS = (PW_MAX_LENGTH + 1) * (PW_MAX_LENGTH + 2) / 2 };

OP wide widened(vec bytes) { return (wide){bytes, splat(0)}; }
OP vec is_zero(vec v) { return equal(v, splat(0)); }

// a - b, or 0 if that is negative.
OP wide wide_excess(wide a, int b) {
    vec low = splat(b & 255), high = add(splat(b >> 8), least(excess(low, a.low), splat(1)));
    return (wide){both(sub(a.low, low), is_zero(excess(high, a.high))), excess(a.high, high)};
}

OP int highest_of(vec v) {
    uint8_t lanes[WIDTH], highest = 0;
    store(lanes, v);
    for (int lane = 0; lane < WIDTH; lane++)
        highest = lanes[lane] > highest ? lanes[lane] : highest;
    return highest;
}

// How many secrets are beyond a level, if sizes[i] of them share parts[i] parts, or else one.
OP wide beyond(bool large, int sets, const wide *sizes, const int *parts, int level) {
    wide sum = widened(splat(0));
    for (int i = 0; i < sets && large; i++) {
        int held = (int)pw_min((size_t)((parts ? parts[i] : 1) * level), PW_MOST_SURVEYED);
        sum = add_wide(sum, wide_excess(sizes[i], held));
    }
    if (large)
        return sum;
    PW_UNROLL
    for (int i = 0; i < sets; i++) {
        int held = (int)pw_min((size_t)((parts ? parts[i] : 1) * level), PW_BYTE_MAX);
        sum.low = add(sum.low, excess(sizes[i].low, splat(held)));
    }
    return sum;
}

// What is known of the guesses, or the families, in a vector.
typedef struct {
    vec wins;    // 1 where a secret may be won.
    vec fan;     // The parts besides the win.
    wide excess; // The secrets beyond each level, summed.
    vec useless; // Not 0 where a part is too large.
} outcome;

OP outcome outcome_of(const pw_peg_survey *self, int sets, const wide *sizes, const int *parts,
                      vec wins) {
    const pw_levels *levels = &self->levels;
    bool large = self->secrets.count > PW_BYTE_MAX;
    outcome found = {
        .wins = wins, .excess = beyond(large, sets, sizes, parts, 1), .useless = splat(0)};
    // Each part has one secret within the first level. Bytes may wrap on the way to their number.
    found.fan = sub(sub(splat(self->secrets.count & 255), wins), found.excess.low);
    for (int level = 0; level < levels->count; level++)
        found.excess = add_wide(found.excess, beyond(large, sets, sizes, parts, levels->at[level]));
    if ((size_t)levels->room < self->secrets.count) {
        wide lost = beyond(large, sets, sizes, parts, levels->room);
        found.useless = either(lost.low, lost.high);
    }
    return found;
}

// Writes the losses, which are useless where `unwanted` is not 0, and returns the least.
OP int write_losses(outcome found, vec unwanted, int16_t *out) {
    wide loss = add_wide(found.excess, widened(sub(splat(1), found.wins)));
    vec useless = is_zero(is_zero(either(found.useless, unwanted)));
    uint8_t low[WIDTH], high[WIDTH];
    store(low, either(loss.low, useless));
    store(high, either(loss.high, both(useless, splat(PW_USELESS >> 8))));
    int16_t lowest = PW_USELESS;
    for (int lane = 0; lane < WIDTH; lane++) {
        int16_t whole = out[lane] = (int16_t)(low[lane] | high[lane] << 8);
        lowest = whole < lowest ? whole : lowest;
    }
    return lowest;
}

// Not 0 in the lanes from `count` on.
OP vec lanes_from(size_t count) {
    static const int64_t sliding[16] = {[8] = -1, -1, -1, -1, -1, -1, -1, -1};
    return load((const uint8_t *)sliding + PW_MAX_WIDTH - pw_min(count, WIDTH));
}

OP uint8_t *planes_at(int length, const pw_peg_survey *self, size_t first) {
    return self->planes + first * (size_t)(length * (1 + pw_colors(self->game)));
}

OP void lay_out_surveyed(int length, const pw_peg_survey *self) {
    for (size_t first = 0; first < self->secrets.count; first += WIDTH) {
        peg_planes laid;
        lay_out_pegs(length, pw_colors(self->game), self->secrets.at + first,
                     self->secrets.count - first, &laid);
        uint8_t *planes = planes_at(length, self, first);
        for (int place = 0; place < length; place++)
            store(planes + place * WIDTH, laid.peg[place]);
        for (int plane = 0; plane < pw_colors(self->game) * length; plane++)
            store(planes + (length + plane) * WIDTH, laid.holds[plane]);
    }
}

// Sets some sizes to these counts, or adds them if they are `further` ones.
OP void count_onto(int sets, wide *sizes, const vec *counts, bool further) {
    PW_UNROLL
    for (int i = 0; i < sets; i++)
        sizes[i] = further ? add_wide(sizes[i], widened(counts[i])) : widened(counts[i]);
}

// sizes[v][c] becomes the number of secrets with c colors in common, for each vector v of a block.
OP void size_block(int length, const pw_peg_survey *self, const uint8_t *holds,
                   wide sizes[LINE][PW_MAX_LENGTH + 1]) {
    const int pairs = length / 2 + 1;
    for (size_t i = 0, count = self->secrets.count; i < count;) {
        vec found[LINE][2 * MAX_PAIRS], nibbles[LINE][MAX_PAIRS];
        PW_UNROLL
        for (int v = 0; v < LINE; v++)
            clear(found[v], 2 * pairs);
        for (size_t full = pw_min(count, i + PW_BYTE_MAX); i < full;) {
            PW_UNROLL
            for (int v = 0; v < LINE; v++)
                clear(nibbles[v], pairs);
            for (size_t end = pw_min(full, i + NIBBLE_MAX); i < end; i++) {
                const pw_spelling *held = self->spelled + (2 * i + 1) * (size_t)length;
                PW_UNROLL
                for (int v = 0; v < LINE; v++) {
                    vec common = splat(0);
                    PW_UNROLL
                    for (int place = 0; place < length; place++)
                        common =
                            add(common, load(holds + (size_t)held[place] * PW_BLOCK + v * WIDTH));
                    count_in_nibbles(pairs, nibbles[v], common);
                }
            }
            PW_UNROLL
            for (int v = 0; v < LINE; v++)
                empty_nibbles(pairs, nibbles[v], found[v]);
        }
        PW_UNROLL
        for (int v = 0; v < LINE; v++)
            count_onto(length + 1, sizes[v], found[v], i > PW_BYTE_MAX);
    }
}

// Not 0 for the families whose members are twins of lower guesses. See pw_drop_peg_twins().
OP vec find_twins(int length, const pw_peg_survey *self, const uint8_t *holds) {
    vec twins = splat(0), allowed = splat(1);
    for (unsigned absent = self->absent; absent; absent &= absent - 1) {
        vec has = load(holds + pw_lowest_bit(absent) * length * PW_BLOCK);
        twins = either(twins, excess(has, allowed));
        allowed = pw_guesses_repeat(self->game) ? splat(0) : has;
    }
    return twins;
}

OP void survey_of_length(int length, pw_peg_survey *self) {
    pw_survey *survey = &self->survey;
    int parts[PW_MAX_LENGTH + 1];
    PW_UNROLL
    for (int common = 0; common <= length; common++)
        parts[common] = common < length ? common + 1 : length - 1;
    lay_out_surveyed(length, self);
    vec fans = splat(1);
    for (size_t block = 0; block < survey->blocks; block++) {
        const uint8_t *holds = pw_holds_of_block(self->game, self->families, block);
        wide sizes[LINE][PW_MAX_LENGTH + 1];
        size_block(length, self, holds, sizes);
        int lowest = PW_USELESS;
        for (int v = 0; v < LINE; v++) {
            size_t first = block * PW_BLOCK + (size_t)v * WIDTH;
            size_t count = self->families->count - pw_min(first, self->families->count);
            vec unwanted = either(find_twins(length, self, holds + v * WIDTH), lanes_from(count));
            wide *whole = &sizes[v][length];
            vec wins = least(either(whole->low, whole->high), splat(1));
            // A member that cannot win may have one more part, for the secret taken as the win.
            vec spare =
                both(wins, is_zero(either(whole->high, excess(whole->low, splat(parts[length])))));
            *whole = wide_excess(*whole, 1);
            outcome found = outcome_of(self, length + 1, sizes[v], parts, wins);
            vec fan = both(add(found.fan, spare), is_zero(unwanted));
            store(survey->fans + first, fan);
            fans = most(fans, fan);
            int loss = write_losses(found, unwanted, survey->losses + first);
            lowest = loss < lowest ? loss : lowest;
        }
        survey->least[block] = (int16_t)lowest;
    }
    survey->fan = highest_of(fans);
}

static TARGET void survey_pegs(pw_peg_survey *self) {
    WITH_LENGTH(self->game->length, survey_of_length, self);
}

OP vec common_with(int length, const uint8_t *planes, const pw_spelling *held) {
    vec common = splat(0);
    PW_UNROLL
    for (int place = 0; place < length; place++)
        common = add(common, load(planes + (length + (size_t)held[place]) * WIDTH));
    return common;
}

OP void find_commons(int length, const pw_peg_survey *self, const pw_family *family) {
    pw_spelling held[PW_MAX_LENGTH];
    PW_UNROLL
    for (int place = 0; place < length; place++)
        held[place] = family->holds[place];
    for (size_t first = 0; first < self->secrets.count; first += WIDTH)
        store(self->commons + first, common_with(length, planes_at(length, self, first), held));
}

// The secrets with c colors in common go from grouped[c * secrets] up to ends[c].
OP void group_secrets(int length, const pw_peg_survey *self, const pw_spelling ***ends) {
    const pw_spelling *spelled = self->spelled;
    const uint8_t *commons = self->commons;
    size_t count = self->secrets.count;
    PW_UNROLL
    for (int common = 0; common <= length; common++)
        ends[common] = self->grouped + common * count;
    for (size_t i = 0; i < count; i++, spelled += 2 * length)
        *ends[commons[i]]++ = spelled;
}

// sizes[b] becomes the number of secrets in a group that give b blacks.
OP void size_group(int length, int common, const vec *pegs, const pw_spelling **group, size_t count,
                   wide *sizes) {
    if (!common) {
        sizes[0] = (wide){splat(count & 255), splat((int)(count >> 8))};
        return;
    }
    for (size_t done = 0; !done || done < count; done += PW_BYTE_MAX) {
        vec found[2 * MAX_PAIRS];
        tally_blacks_in(length, common / 2 + 1, pegs, group + done,
                        pw_min(count - done, PW_BYTE_MAX), found);
        count_onto(common + 1, sizes, found, done);
    }
}

OP outcome size_members(int length, const pw_peg_survey *self, const vec *pegs,
                        const pw_spelling ***ends) {
    wide sizes[MOST_PARTS];
    PW_UNROLL
    for (int common = 0; common <= length; common++) {
        const pw_spelling **group = self->grouped + common * self->secrets.count;
        size_group(length, common, pegs, group, (size_t)(ends[common] - group),
                   sizes + pw_first_feedback(common));
    }
    int win = pw_first_feedback(length) + length;
    return outcome_of(self, win, sizes, NULL, sizes[win].low);
}

// Where only the first level counts, the number of parts is all that matters. Each feedback is one
// bit, which a secret's blacks look up in a table that starts at its first feedback.
OP outcome count_members(int length, const pw_peg_survey *self, const vec *pegs) {
    static const uint8_t sliding[2 * MOST_PARTS + 16] = {
        [MOST_PARTS] = 1, 2, 4, 8, 16, 32, 64, 128};
    const int win = pw_first_feedback(length) + length, bytes = win / 8 + 1;
    vec seen[MOST_PARTS / 8 + 1], parts = splat(0);
    clear(seen, bytes);
    for (size_t i = 0; i < self->secrets.count; i++) {
        vec blacks = count_blacks(length, pegs, self->spelled + i * 2 * length);
        const uint8_t *bits = sliding + MOST_PARTS + FIRST_FEEDBACK[self->commons[i]];
        PW_UNROLL
        for (int byte = 0; byte < bytes; byte++)
            seen[byte] = either(seen[byte], lookup(table(bits - 8 * byte), blacks));
    }
    PW_UNROLL
    for (int byte = 0; byte < bytes; byte++)
        parts = add(parts, count_bits(seen[byte]));
    vec wins = least(both(seen[win / 8], splat(1 << win % 8)), splat(1));
    return (outcome){wins, sub(parts, wins), widened(sub(splat((int)self->secrets.count), parts)),
                     splat(0)};
}

OP pw_members open_of_length(int length, const pw_peg_survey *self, const pw_family *family) {
    const pw_spelling **ends[PW_MAX_LENGTH + 1];
    bool sized = pw_needs_sizes(self);
    find_commons(length, self, family);
    if (sized)
        group_secrets(length, self, ends);
    int lowest = PW_USELESS;
    vec fans = splat(0);
    for (size_t first = 0; first < family->count; first += WIDTH) {
        vec pegs[PW_MAX_LENGTH], unwanted = lanes_from(family->count - first);
        PW_UNROLL
        for (int place = 0; place < length; place++)
            pegs[place] = load(family->planes + place * family->count + first);
        outcome found =
            sized ? size_members(length, self, pegs, ends) : count_members(length, self, pegs);
        int loss = write_losses(found, unwanted, self->member_losses + first);
        lowest = loss < lowest ? loss : lowest;
        fans = most(fans, both(found.fan, is_zero(unwanted)));
    }
    return (pw_members){self->member_losses, family->count, lowest, highest_of(fans)};
}

static TARGET pw_members open_peg_family(const pw_peg_survey *self, const pw_family *family) {
    return WITH_LENGTH(self->game->length, open_of_length, self, family);
}

OP void score_surveyed_of_length(int length, const pw_peg_survey *self, const pw_spelling *guess,
                                 uint16_t *feedbacks) {
    for (size_t first = 0; first < self->secrets.count; first += WIDTH) {
        const uint8_t *planes = planes_at(length, self, first);
        vec pegs[PW_MAX_LENGTH];
        PW_UNROLL
        for (int place = 0; place < length; place++)
            pegs[place] = load(planes + place * WIDTH);
        uint8_t found[WIDTH];
        store(found, feedback_of(common_with(length, planes, guess + length),
                                 count_blacks(length, pegs, guess), splat(pw_win(self->game))));
        for (int lane = 0; lane < WIDTH; lane++)
            feedbacks[first + lane] = found[lane];
    }
}

static TARGET void score_surveyed_pegs(const pw_peg_survey *self, const pw_spelling *guess,
                                       uint16_t *feedbacks) {
    WITH_LENGTH(self->game->length, score_surveyed_of_length, self, guess, feedbacks);
}
