#include "legality.h"

#include <string.h>

#include "kernel/legal.h"
#include "kernel/rules.h"

enum { SLOTS = 1 << 13, LISTS = 32, MOST_CODES = 1 << 18 };

typedef struct {
    pw_key question, key;
    uint64_t start; // Counted over all the codes ever written, from the ring's size.
    size_t count;
} entry;

// The lists lie in a ring, where new ones overwrite the oldest.
struct pw_legal_memo {
    entry *entries;
    size_t slots, size;
    pw_code *ring;
    uint64_t written;
};

pw_key pw_guesses_key(pw_task *task, pw_codes guesses) {
    pw_key key = {0, 0};
    for (size_t i = 0; i < guesses.count; i++)
        key = pw_key_add(key, pw_key_of(PW_KEY_GUESS | guesses.at[i]));
    pw_spend(task, 2 * PW_NS * guesses.count);
    return key;
}

pw_legal_memo *pw_new_legal_memo(pw_task *task, size_t guesses) {
    pw_legal_memo *memo = PW_NEW(task, pw_legal_memo, 1);
    size_t size = pw_max(guesses, pw_min(LISTS * guesses, MOST_CODES)), slots = 16;
    while (slots < pw_min(2 * guesses, SLOTS))
        slots *= 2;
    *memo = (pw_legal_memo){PW_NEW_ZEROED(task, entry, slots), slots, size,
                            PW_NEW(task, pw_code, size), size};
    return memo;
}

pw_legal pw_legal_after(pw_task *task, const pw_game *game, pw_legal_memo *memo, pw_legal before,
                        pw_code guess, int feedback) {
    pw_key row = game->mode == PW_HARD ? game->rules->demands_key(game, guess, feedback)
                                       : pw_key_add(pw_key_of(PW_KEY_ROW | guess),
                                                    pw_key_of(PW_KEY_REPLY | (uint64_t)feedback));
    pw_key question = pw_key_add(before.key, row);
    entry *known = &memo->entries[question.low & (memo->slots - 1)];
    pw_spend(task, 40 * PW_NS);
    if (!known->start || !pw_key_equal(known->question, question) ||
        known->start + memo->size < memo->written) {
        pw_mark mark = task->top;
        pw_codes legal = pw_still_legal(task, game, before.guesses, guess, feedback);
        bool is_same = legal.count == before.guesses.count; // That needs no copy.
        legal.count = is_same ? 0 : legal.count;
        if (memo->written % memo->size + legal.count > memo->size)
            memo->written = pw_round_up(memo->written, memo->size);
        *known = (entry){question, is_same ? before.key : pw_guesses_key(task, legal),
                         memo->written, legal.count};
        memcpy(memo->ring + memo->written % memo->size, legal.at, legal.count * sizeof *legal.at);
        memo->written += legal.count;
        pw_release(task, mark);
    }
    if (pw_key_equal(known->key, before.key))
        return before;
    return (pw_legal){{memo->ring + known->start % memo->size, known->count}, known->key};
}
