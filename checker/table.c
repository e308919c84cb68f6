// Games whose feedback is written out in a table. A column of it holds the feedback that each guess
// gets from one code as the secret. Nothing about a table is taken on trust: each column must hold
// the win for its own code and for no other, which is all that the checker's facts ask of a game.
#include "rules.h"

enum { MAX_FEEDBACKS = 59049, MAX_TABLE_BYTES = 1 << 26 };

static const ck_text *read_names(ck_run *run, const ck_json *list, size_t most) {
    const ck_text *names = ck_read_names(run, list, most);
    ck_expect(run, list->count, "the lists are amiss");
    for (size_t i = 0; i < list->count; i++)
        ck_expect(run, names[i].length && names[i].length <= CK_MAX_NAME, "the lists are amiss");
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
    bool known = source ? source->kind == CK_OBJECT && rules->count == 7 : rules->count == 6;
    ck_expect(run, known, CK_SENSELESS);
    const ck_json *guesses = ck_member(run, rules, "guesses");
    ck_set_codes(run, game, read_names(run, guesses, CK_MAX_CODES), guesses->count);
    ck_read_secrets(run, game, ck_member(run, rules, "secrets"));
    ck_expect(run, game->secrets.count, "the lists are amiss");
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
    game->details = columns;
}

static int score(const ck_game *game, ck_code guess, ck_code secret) {
    const uint16_t *const *columns = game->details;
    return columns[secret][guess];
}

static ck_symmetry refuse_symmetry(ck_run *run, const ck_game *game, const ck_json *spelling) {
    (void)game, (void)spelling;
    ck_fail(run, CK_INVALID, "a table game has no symmetries");
}

const ck_game_kind ck_table = {
    .name = "table",
    .read = read_table,
    .score = score,
    .read_symmetry = refuse_symmetry,
};
