// Feedback for pegs. The rule is symmetric, so either guesses or secrets may be in the lanes.
#include "pegs.h"

// pw_first_feedback(), as a table.
static const uint8_t FIRST_FEEDBACK[16] = {0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78};

// One vector of codes.
typedef struct {
    vec peg[PW_MAX_LENGTH];
    // holds[color * length + n] is 1 where the code has more than n pegs of that color. Summed over
    // another code's spelling, these give the number of colors in common.
    vec holds[PW_MAX_COLORS * PW_MAX_LENGTH];
} peg_planes;

OP void lay_out_pegs(int length, int colors, const pw_code *codes, size_t count,
                     peg_planes *planes) {
    pw_code padded[WIDTH];
    for (size_t lane = 0; lane < WIDTH; lane++)
        padded[lane] = codes[pw_min(lane, count - 1)];
    for (int place = 0; place < length; place++) {
        uint8_t pegs[WIDTH];
        for (int lane = 0; lane < WIDTH; lane++)
            pegs[lane] = (uint8_t)(padded[lane] >> 4 * (length - 1 - place));
        planes->peg[place] = both(load(pegs), splat(15));
    }
    for (int color = 0; color < colors; color++) {
        vec number = splat(0);
        PW_UNROLL
        for (int place = 0; place < length; place++)
            number = count_equal(number, planes->peg[place], splat(color));
        PW_UNROLL
        for (int n = 0; n < length; n++)
            planes->holds[color * length + n] = least(excess(number, splat(n)), splat(1));
    }
}

OP vec count_blacks(int length, const vec *pegs, const pw_spelling *other) {
    vec blacks = splat(0);
    PW_UNROLL
    for (int place = 0; place < length; place++)
        blacks = count_equal(blacks, pegs[place], spread(other[place]));
    return blacks;
}

OP vec count_common(int length, const peg_planes *planes, const pw_spelling *other) {
    vec common = splat(0);
    PW_UNROLL
    for (int place = 0; place < length; place++)
        common = add(common, planes->holds[other[length + place]]);
    return common;
}

// The win moves down one, into the place of the feedback that cannot happen.
OP vec feedback_of(vec common, vec blacks, vec win) {
    return least(add(lookup(table(FIRST_FEEDBACK), common), blacks), win);
}

OP void score_pegs_of_length(int length, const pw_game *game, pw_scoring job) {
    const vec win = splat(pw_win(game));
    for (size_t lane = 0; lane < job.lanes.count; lane += WIDTH) {
        peg_planes planes;
        lay_out_pegs(length, pw_colors(game), job.lanes.at + lane, job.lanes.count - lane, &planes);
        for (size_t row = 0; row < job.count; row++) {
            const pw_spelling *other = job.spelled + row * 2 * (size_t)length;
            store(job.rows + row * job.stride + lane,
                  feedback_of(count_common(length, &planes, other),
                              count_blacks(length, planes.peg, other), win));
        }
    }
}

static TARGET void score_pegs(const pw_game *game, const pw_scoring *job) {
    WITH_LENGTH(game->length, score_pegs_of_length, game, *job);
}
