#include "game.h"

pw_game pw_peg_game(const pw_kernel *kernel, pw_mode mode, int pegs, int colors,
                    bool guesses_repeat) {
    return (pw_game){
        .kernel = kernel,
        .mode = mode,
        .length = pegs,
        .colors = colors,
        .guesses_repeat = guesses_repeat,
        .feedbacks = pw_first_feedback(pegs + 1) - 1,
    };
}

pw_game pw_word_game(const pw_kernel *kernel, pw_mode mode, int length, const uint16_t *letters,
                     size_t words, uint64_t *letter_sets) {
    pw_game game = {.kernel = kernel,
                    .mode = mode,
                    .length = length,
                    .letters = letters,
                    .letter_sets = letter_sets,
                    .words = words};
    for (size_t word = 0; word < words; word++) {
        letter_sets[word] = 0;
        for (int place = 0; place < length; place++) {
            int letter = pw_letters(&game, word)[place];
            letter_sets[word] |= UINT64_C(1) << letter % 64;
            game.colors = letter < game.colors ? game.colors : letter + 1;
        }
    }
    game.feedbacks = 1;
    for (int place = 0; place < length; place++)
        game.feedbacks *= 3;
    return game;
}

bool pw_is_code(const pw_game *game, pw_code code) {
    if (game->letters)
        return code < game->words;
    // Adding 16 - colors to a peg carries out of its four bits exactly when it is no color.
    const uint64_t ones = UINT64_C(0x0101010101010101), pegs = 15 * ones;
    uint64_t excess = (uint64_t)(16 - game->colors) * ones;
    uint64_t sums = ((code & pegs) + excess) | ((code >> 4 & pegs) + excess);
    return !(sums & ~pegs) && !(code >> 4 * game->length);
}

size_t pw_locate(pw_codes codes, pw_code code) {
    size_t at = 0;
    for (size_t count = codes.count; count > 1; count -= count / 2)
        at += codes.at[at + count / 2] <= code ? count / 2 : 0;
    return at;
}

bool pw_contains(pw_codes codes, pw_code code) {
    return codes.count && codes.at[pw_locate(codes, code)] == code;
}

uint64_t pw_count_codes(const pw_game *game, bool repeats) {
    uint64_t count = 1;
    for (int place = 0; place < game->length && count; place++)
        count *= (uint64_t)(repeats ? game->colors : game->colors - place);
    return count;
}

static pw_code *complete(const pw_game *game, bool repeats, pw_code prefix, int missing,
                         unsigned used, pw_code *out) {
    for (int color = 0; color < game->colors; color++) {
        if (!repeats && used >> color & 1)
            continue;
        pw_code code = prefix << 4 | (pw_code)color;
        if (missing == 1)
            *out++ = code;
        else
            out = complete(game, repeats, code, missing - 1, used | 1u << color, out);
    }
    return out;
}

void pw_list_codes(const pw_game *game, bool repeats, pw_code *out) {
    complete(game, repeats, 0, game->length, 0, out);
}
