// Games of colored pegs, such as Mastermind. Feedback is numbered by black plus white, and then by
// black, so the win comes last.
#include <stdio.h>
#include <string.h>

#include "families.h"

typedef struct {
    ck_board board;
    ck_families families;
    uint8_t numbers[16][16]; // The feedback, by black plus white and by black.
} details;

static const ck_board *board_of(const ck_game *game) {
    return &((const details *)game->details)->board;
}

static const uint32_t *pegs_of(const ck_board *self, ck_code code) {
    return self->pegs + (size_t)code * (size_t)self->length;
}

// Appends every way to go on from the first `place` pegs, in order.
static void list_pegs(const ck_board *self, uint32_t *pegs, int place, uint32_t **end) {
    if (place == self->length) {
        memcpy(*end, pegs, (size_t)place * sizeof *pegs);
        *end += place;
        return;
    }
    for (pegs[place] = 0; pegs[place] < (uint32_t)self->colors; pegs[place]++)
        if (self->repeats || !ck_copies(pegs, place, pegs[place]))
            list_pegs(self, pegs, place + 1, end);
}

static void list_codes(ck_run *run, ck_game *game, ck_board *self, ck_text symbols,
                       bool all_secret) {
    int64_t product = 1;
    for (int place = 0; place < self->length; place++)
        product *= self->repeats ? self->colors : self->colors - place;
    if (product > CK_MAX_CODES)
        ck_fail(run, CK_MALFORMED, "the game has over %d codes", CK_MAX_CODES);
    size_t count = (size_t)product, length = (size_t)self->length;
    uint32_t first[CK_MAX_PEGS], *end = self->pegs = CK_NEW(run, lasting, uint32_t, count *length);
    if (count)
        list_pegs(self, first, 0, &end);

    ck_text *names = CK_NEW(run, lasting, ck_text, count);
    ck_code *secrets = CK_NEW(run, lasting, ck_code, count);
    game->secrets.at = secrets;
    self->traits = CK_NEW(run, lasting, ck_traits, count);
    for (ck_code code = 0; code < count; code++) {
        const uint32_t *pegs = pegs_of(self, code);
        uint32_t *name = CK_NEW(run, lasting, uint32_t, length);
        int repeated = 0;
        for (int place = 0; place < self->length; place++) {
            int color = (int)pegs[place], earlier = ck_copies(pegs, place, pegs[place]);
            name[place] = symbols.at[color];
            repeated += earlier;
            self->traits[code].placed |= UINT64_C(1) << (self->colors * place + color);
            self->traits[code].held |= UINT64_C(1) << (self->colors * earlier + color);
        }
        names[code] = (ck_text){name, length};
        if (!repeated || all_secret)
            secrets[game->secrets.count++] = code;
    }
    ck_set_codes(run, game, names, count);
}

// "All but one black, and one white" cannot occur, and has no number.
static void list_feedbacks(ck_run *run, ck_game *game, details *own) {
    int length = own->board.length;
    ck_text *names = CK_NEW(run, lasting, ck_text, (size_t)((length + 1) * (length + 2) / 2));
    game->feedback_names = names;
    for (int both = 0; both <= length; both++) {
        for (int black = 0; black <= both; black++) {
            if (both == length && black == length - 1)
                continue;
            char text[32];
            size_t size = (size_t)snprintf(text, sizeof text, "%db%dw", black, both - black);
            uint32_t *name = CK_NEW(run, lasting, uint32_t, size);
            for (size_t i = 0; i < size; i++)
                name[i] = (uint32_t)text[i];
            own->numbers[both][black] = (uint8_t)game->feedbacks;
            names[game->feedbacks++] = (ck_text){name, size};
        }
    }
}

static void read_pegs(ck_run *run, const ck_json *rules, ck_game *game) {
    const ck_json *repeats = ck_member(run, rules, "repeats");
    ck_text symbols = ck_string(run, ck_member(run, rules, "symbols"));
    details *own = CK_NEW(run, lasting, details, 1);
    ck_board *self = &own->board;
    self->length = (int)ck_integer_at(run, rules, "pegs", 1, CK_MAX_PEGS);
    self->colors = (int)ck_integer_at(run, rules, "colors", 2, CK_MAX_COLORS);
    self->repeats = ck_is(repeats, "any") || ck_is(repeats, "guesses");
    ck_expect(run, self->repeats || ck_is(repeats, "none"), "unknown repeats");
    ck_expect(run, rules->count == 6, CK_OTHER_KEYS);
    bool distinct = symbols.length == (size_t)self->colors;
    for (int color = 0; distinct && color < self->colors; color++) {
        ck_category category = ck_category_of(run, symbols.at[color]);
        distinct = (category == CK_LETTER || category == CK_DIGIT) &&
                   !ck_copies(symbols.at, color, symbols.at[color]);
    }
    ck_expect(run, distinct, "each color needs a letter or digit of its own");
    list_codes(run, game, self, symbols, ck_is(repeats, "any"));
    own->families = ck_list_families(run, self, game->codes.count);
    list_feedbacks(run, game, own);
    game->details = own;
}

CK_INLINE uint8_t feedback_of(const details *own, ck_traits guess, ck_traits secret) {
    return own->numbers[ck_count_bits(guess.held & secret.held)]
                       [ck_count_bits(guess.placed & secret.placed)];
}

CK_HOT static int score(const ck_game *game, ck_code guess, ck_code secret) {
    const ck_traits *traits = board_of(game)->traits;
    return feedback_of(game->details, traits[guess], traits[secret]);
}

CK_HOT static void score_all(const ck_game *game, ck_code guess, ck_set secrets, uint16_t *out) {
    const details *own = game->details;
    const ck_traits *traits = own->board.traits, played = traits[guess];
    for (size_t i = 0; i < secrets.count; i++)
        out[i] = feedback_of(own, played, traits[secrets.at[i]]);
}

// Each feedback is a bit. Of two codes, either gets the same one as the guess.
CK_HOT static size_t fewest_merged(const ck_game *game, ck_set secrets) {
    ck_traits traits[CK_FEW_SECRETS];
    for (size_t i = 0; i < secrets.count; i++)
        traits[i] = board_of(game)->traits[secrets.at[i]];
    uint64_t seen[CK_FEW_SECRETS] = {0};
    size_t fewest = 2;
    for (size_t i = 0; i < secrets.count && fewest; i++) {
        uint64_t own = seen[i];
        for (size_t other = i + 1; other < secrets.count; other++) {
            uint64_t bit = UINT64_C(1) << feedback_of(game->details, traits[i], traits[other]);
            own |= bit;
            seen[other] |= bit;
        }
        size_t merged = secrets.count - 1 - ck_count_bits(own);
        fewest = merged < fewest ? merged : fewest;
    }
    return fewest;
}

static void scan_guesses(ck_run *run, const ck_game *game, ck_scan *scan) {
    const details *own = game->details;
    ck_scan_families(run, &own->board, &own->families, scan);
}

static ck_symmetry read_symmetry(ck_run *run, const ck_game *game, const ck_json *spelling) {
    const ck_board *self = board_of(game);
    ck_symmetry symmetry;
    ck_json **halves = ck_pair(run, spelling)->items;
    bool places = ck_read_permutation(run, halves[0], self->length, symmetry.place);
    bool colors = ck_read_permutation(run, halves[1], self->colors, symmetry.color[0]);
    ck_need(run, places, "the places are not permuted");
    ck_need(run, colors, "the colors are not permuted");
    return symmetry;
}

// Each peg is a digit of the image's index: its rank among the colors that it could have.
static ck_code image(const ck_game *game, const ck_symmetry *symmetry, ck_code code) {
    const ck_board *self = board_of(game);
    uint32_t pegs[CK_MAX_PEGS];
    ck_code index = 0;
    for (int place = 0; place < self->length; place++) {
        pegs[place] = symmetry->color[0][pegs_of(self, code)[symmetry->place[place]]];
        uint32_t choices = (uint32_t)self->colors, rank = pegs[place];
        for (int earlier = 0; earlier < place && !self->repeats; earlier++, choices--)
            rank -= pegs[earlier] < pegs[place];
        index = index * choices + rank;
    }
    return index;
}

const ck_game_kind ck_pegs = {
    .name = "pegs",
    .read = read_pegs,
    .score = score,
    .score_all = score_all,
    .fewest_merged = fewest_merged,
    .scan = scan_guesses,
    .read_symmetry = read_symmetry,
    .image = image,
};
