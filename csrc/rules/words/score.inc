// Feedback for words.
#include "words.h"

enum { LETTERS_IN_BYTE = 5 };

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
        if (place == length - LETTERS_IN_BYTE) {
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
            if (length > LETTERS_IN_BYTE)
                store(out + job->high, high);
        }
    }
}

static TARGET void score_words(const pw_game *game, const pw_scoring *job) {
    if (game->length != 5 || pw_as_words(game)->alphabet > 256)
        score_words_as(game->length, pw_as_words(game)->alphabet > 256, job->lanes_are_guesses,
                       game, job);
    else if (job->lanes_are_guesses)
        score_words_as(5, false, true, game, job);
    else
        score_words_as(5, false, false, game, job);
}
