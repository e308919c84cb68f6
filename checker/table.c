// Games whose feedback is written out in a table. A column of it holds the feedback that each guess
// gets from one code as the secret. Nothing about a table is taken on trust: each column must hold
// the win for its own code and for no other, which is all that the checker's facts ask of a game.
#include "rules.h"

enum { MAX_FEEDBACKS = 59049, MAX_TABLE_BYTES = 1 << 26 };

typedef struct {
    const uint16_t **columns; // By code. NULL for one that has none.
    int *board; // The pegs and the colors whose blacks the table has been seen to count, or zeros.
} details;

static const ck_text *read_names(ck_run *run, const ck_json *list, size_t most) {
    const ck_text *names = ck_read_names(run, list, most);
    for (size_t i = 0; i < list->count; i++)
        if (!names[i].length || names[i].length > CK_MAX_NAME)
            ck_fail(run, CK_MALFORMED, "a name must be text of 1 to %d characters", CK_MAX_NAME);
    return names;
}

static const uint16_t *read_column(ck_run *run, const ck_game *game, ck_text hex, size_t digits,
                                   ck_code secret) {
    size_t count = game->codes.count;
    ck_expect(run, hex.length == count * digits, "the table has a string of the wrong length");
    uint16_t *column = CK_NEW(run, lasting, uint16_t, count);
    for (ck_code guess = 0; guess < count; guess++) {
        int feedback = 0;
        for (size_t i = guess * digits; i < (guess + 1) * digits; i++) {
            uint32_t number = hex.at[i] - '0', letter = hex.at[i] - 'a';
            ck_expect(run, number < 10 || letter < 6, "the table is not in lower-case hex");
            feedback = 16 * feedback + (int)(number < 10 ? number : 10 + letter);
        }
        ck_expect(run, feedback < game->feedbacks, "the table has an unknown feedback");
        ck_expect(run, (feedback == game->feedbacks - 1) == (guess == secret),
                  "the table has a false or missing win");
        column[guess] = (uint16_t)feedback;
    }
    ck_spend(run, 4 * hex.length);
    return column;
}

static void read_table(ck_run *run, const ck_json *rules, ck_game *game) {
    const ck_json *source = ck_find(run, rules, "source");
    ck_expect(run, !source || source->kind == CK_OBJECT, "the source is not an object");
    ck_expect(run, rules->count == (source ? 7u : 6u), CK_OTHER_KEYS);
    const ck_json *guesses = ck_member(run, rules, "guesses");
    ck_set_codes(run, game, read_names(run, guesses, CK_MAX_CODES), guesses->count);
    ck_read_secrets(run, game, ck_member(run, rules, "secrets"));
    const ck_json *feedbacks = ck_member(run, rules, "feedbacks");
    game->feedback_names = read_names(run, feedbacks, MAX_FEEDBACKS);
    game->feedbacks = (int)feedbacks->count;
    ck_sort_names(run, game->feedback_names, feedbacks->count); // This refuses a repeated name.

    // Strict mode asks what a row would have got if a guess were the secret, so there every guess
    // has a column.
    ck_set owners = game->mode == CK_STRICT ? game->codes : game->secrets;
    size_t width = game->feedbacks <= 256 ? 1 : 2;
    uint64_t bytes = (uint64_t)owners.count * game->codes.count * width;
    ck_expect(run, bytes <= MAX_TABLE_BYTES, "the table is too big");
    const ck_json *table = ck_list(run, ck_member(run, rules, "table"), CK_MAX_CODES);
    ck_expect(run, table->count == owners.count, "the table has the wrong number of strings");
    const uint16_t **columns = CK_NEW(run, lasting, const uint16_t *, game->codes.count);
    for (size_t i = 0; i < owners.count; i++)
        columns[owners.at[i]] =
            read_column(run, game, ck_string(run, table->items[i]), 2 * width, owners.at[i]);
    details *own = CK_NEW(run, lasting, details, 1);
    *own = (details){columns, CK_NEW(run, lasting, int, 2)};
    game->details = own;
}

static int score(const ck_game *game, ck_code guess, ck_code secret) {
    return ((const details *)game->details)->columns[secret][guess];
}

// On a board, a code's index has a digit for each peg, the first peg highest.
static bool counts_blacks(ck_run *run, const ck_game *game, int pegs, ck_code colors) {
    uint64_t codes = 1;
    for (int place = 0; place < pegs; place++)
        codes *= colors;
    const uint16_t **columns = ((const details *)game->details)->columns;
    for (ck_code secret = 0; secret < codes && codes == game->codes.count; secret++) {
        for (ck_code guess = 0; guess < codes && columns[secret]; guess++) {
            int blacks = 0;
            for (ck_code a = guess, b = secret, place = 0; place < (ck_code)pegs;
                 place++, a /= colors, b /= colors)
                blacks += a % colors == b % colors;
            if (columns[secret][guess] != blacks)
                return false;
        }
        ck_spend(run, 4 * codes);
    }
    return codes == game->codes.count;
}

// A table has symmetries only if it counts blacks. A black compares one place of two codes, so the
// places may be permuted, and the colors of each place on their own.
static ck_symmetry read_symmetry(ck_run *run, const ck_game *game, const ck_json *spelling) {
    ck_json **parts = ck_list(run, spelling, CK_MAX_PEGS + 1)->items;
    ck_expect(run, spelling->count, "it is cut off, or not in a proof's form");
    size_t count = spelling->count > 1 ? ck_string(run, parts[1]).length : 0;
    ck_symmetry symmetry = {.pegs = (int)spelling->count - 1,
                            .colors = count > CK_MAX_COLORS ? CK_MAX_COLORS : (int)count};
    bool places = ck_read_permutation(run, parts[0], symmetry.pegs, symmetry.place), colors = true;
    for (int place = 0; place < symmetry.pegs; place++)
        colors &=
            ck_read_permutation(run, parts[place + 1], symmetry.colors, symmetry.color[place]);
    ck_need(run, places && symmetry.pegs, "the places are not permuted");
    ck_need(run, colors, "the colors are not permuted");
    int *board = ((const details *)game->details)->board;
    if (board[0] != symmetry.pegs || board[1] != symmetry.colors)
        ck_need(run, counts_blacks(run, game, symmetry.pegs, (ck_code)symmetry.colors),
                "the table does not count the blacks of such a board");
    board[0] = symmetry.pegs;
    board[1] = symmetry.colors;
    return symmetry;
}

static ck_code image(const ck_game *game, const ck_symmetry *symmetry, ck_code code) {
    (void)game;
    ck_code pegs[CK_MAX_PEGS], colors = (ck_code)symmetry->colors, index = 0;
    for (int place = symmetry->pegs; place--; code /= colors)
        pegs[place] = code % colors;
    for (int place = 0; place < symmetry->pegs; place++)
        index = index * colors + symmetry->color[place][pegs[symmetry->place[place]]];
    return index;
}

const ck_game_kind ck_table = {
    .name = "table",
    .read = read_table,
    .score = score,
    .read_symmetry = read_symmetry,
    .image = image,
};
