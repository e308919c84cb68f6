#include "pegs.h"

#include "enumerate.h"
#include "families.h"
#include "rules/kernels.h"
#include "sample.h"
#include "survey.h"
#include "symmetry.h"

static bool is_code(const pw_game *game, pw_code code) {
    // Adding 16 - colors to a peg carries out of its four bits exactly when it is no color.
    const uint64_t ones = UINT64_C(0x0101010101010101), pegs = 15 * ones;
    uint64_t excess = (uint64_t)(16 - pw_colors(game)) * ones;
    uint64_t sums = ((code & pegs) + excess) | ((code >> 4 & pegs) + excess);
    return !(sums & ~pegs) && !(code >> 4 * game->length);
}

uint64_t pw_count_codes(const pw_game *game, bool repeats) {
    uint64_t count = 1;
    for (int place = 0; place < game->length && count; place++)
        count *= (uint64_t)(repeats ? pw_colors(game) : pw_colors(game) - place);
    return count;
}

static pw_code *complete(const pw_game *game, bool repeats, pw_code prefix, int missing,
                         unsigned used, pw_code *out) {
    for (int color = 0; color < pw_colors(game); color++) {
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

static void list_codes(const pw_game *game, bool secrets, pw_code *out) {
    bool repeats = secrets ? pw_as_pegs(game)->secrets_repeat : pw_guesses_repeat(game);
    complete(game, repeats, 0, game->length, 0, out);
}

static void spell(const pw_game *game, pw_codes codes, pw_spelling *out) {
    int length = game->length;
    for (size_t i = 0; i < codes.count; i++, out += 2 * length) {
        uint64_t seen = 0; // Four bits a color.
        for (int place = 0; place < length; place++) {
            int color = pw_peg(game, codes.at[i], place);
            out[place] = (pw_spelling)color * 0x01010101u;
            out[length + place] = (pw_spelling)(color * length) + (seen >> 4 * color & 15);
            seen += UINT64_C(1) << 4 * color;
        }
    }
}

static void score(const pw_game *game, const pw_scoring *job) {
    game->kernel->for_rules->score_pegs(game, job);
}

static int score_pair(const pw_game *game, pw_code guess, pw_code secret) {
    uint64_t unmatched = 0; // The secret's pegs of each color, four bits a color.
    int blacks = 0, common = 0;
    for (int shift = 0; shift < 4 * game->length; shift += 4) {
        blacks += !((guess ^ secret) >> shift & 15);
        unmatched += UINT64_C(1) << 4 * (secret >> shift & 15);
    }
    for (int shift = 0; shift < 4 * game->length; shift += 4) {
        int at = 4 * (guess >> shift & 15);
        uint64_t found = (unmatched >> at & 15) != 0;
        unmatched -= found << at;
        common += (int)found;
    }
    return pw_first_feedback(common) + blacks - (blacks == game->length);
}

static const pw_rules RULES = {
    .is_code = is_code,
    .spell = spell,
    .score = score,
    .score_pair = score_pair,
    .drop_twins = pw_drop_peg_twins,
    .symmetries = &pw_peg_symmetries,
    .list_families = pw_list_peg_families,
    .scan_families = pw_scan_peg_families,
    .surveyor = &pw_peg_surveyor,
    .list_codes = list_codes,
    .sample = pw_sample_pegs,
    .enumerate = pw_enumerate_pegs,
};

pw_pegs pw_peg_game(const pw_kernel *kernel, pw_mode mode, int pegs, int colors,
                    bool secrets_repeat, bool guesses_repeat) {
    pw_game game = {&RULES,
                    kernel,
                    mode,
                    pegs,
                    pw_first_feedback(pegs + 1) - 1,
                    true,
                    1 + pegs / 3,
                    (pegs + colors / 2) * PW_NS / 2,
                    NULL,
                    {NULL, 0}};
    return (pw_pegs){game, colors, secrets_repeat, guesses_repeat};
}
