#include "kinds.h"

// Each is defined in the file of its name.
extern const ck_game_kind ck_pegs, ck_words, ck_table;

ck_game ck_read_game(ck_run *run, const ck_json *rules, int version) {
    static const ck_game_kind *const kinds[] = {&ck_pegs, &ck_words, &ck_table};
    const ck_json *kind = ck_member(run, rules, "kind"), *mode = ck_member(run, rules, "mode");
    bool is_newer = ck_is(kind, "table") || ck_find(run, rules, "alphabet");
    ck_expect(run, version >= 2 || !is_newer, "this game needs format version 2");
    ck_game game = {.mode = CK_NORMAL};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (ck_is(kind, kinds[i]->name))
            game.kind = kinds[i];
    ck_expect(run, game.kind, "unknown kind");
    if (ck_is(mode, "strict"))
        game.mode = CK_STRICT;
    else if (ck_is(mode, "hard") && game.kind->hard_allows)
        game.mode = CK_HARD;
    else
        ck_expect(run, ck_is(mode, "normal"), "unknown mode");
    game.kind->read(run, rules, &game);
    return game;
}
