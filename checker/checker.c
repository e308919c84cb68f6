// The three parts of a proof: what it claims, its strategy, and its certificate.
#include <stdlib.h>
#include <string.h>

#include "claims.h"
#include "kinds.h"

enum { NEWEST_VERSION = 4, MAX_PAIRS = 1 << 30, MAX_SYMMETRIES = 100 };

#define MAX_TOTAL (INT64_C(1) << 40)

typedef struct {
    ck_game game;
    bool is_worst;
    int scans;
    int64_t cap, value; // CK_ENDLESS where the file has null.
    int64_t played;
    ck_code opener;
    ck_position start;
} statement;

// The position after some of a claim's rows. The next claim mostly starts with the same ones.
typedef struct {
    ck_code guess;
    int feedback;
    ck_position position;
    ck_arena mark; // Of the path arena, from before the position was made.
} step;

typedef struct {
    uint64_t line;
    const ck_claim *claim;
} numbered;

typedef struct {
    ck_prover prover;
    step steps[CK_MAX_GUESSES];
    size_t step_count;
    numbered *claims;
    size_t count, capacity;
} certificate;

static const char *needed_line(ck_run *run, size_t *length) {
    const char *line = ck_next_line(run, length);
    run->verdict.line += !line;
    ck_expect(run, line, "the file is cut off or damaged");
    return line;
}

static int64_t number_or_endless(ck_run *run, const ck_json *object, const char *key, int64_t least,
                                 int64_t most) {
    const ck_json *value = ck_member(run, object, key);
    return value->kind == CK_NULL ? CK_ENDLESS : ck_integer(run, value, key, least, most);
}

static void play_history(ck_run *run, statement *stated, const ck_json *history) {
    const ck_game *game = &stated->game;
    stated->start = (ck_position){game->secrets, game->codes, CK_ENDLESS};
    stated->played = (int64_t)ck_list(run, history, CK_MAX_GUESSES - 1)->count;
    for (size_t i = 0; i < history->count; i++) {
        ck_json **row = ck_pair(run, history->items[i])->items;
        ck_code guess = ck_code_named(game, row[0]);
        ck_need(run, ck_contains(stated->start.legal, guess), "the history has an illegal guess");
        // A value that is no string has an empty text, which names no feedback.
        int feedback = 0, win = game->feedbacks - 1;
        while (feedback < win && ck_compare(row[1]->text, game->feedback_names[feedback]))
            feedback++;
        ck_need(run, feedback < win, "the history has a win, or an unknown feedback");
        stated->start = ck_after(run, &run->lasting, game, &stated->start, guess, feedback);
    }
    ck_need(run, stated->start.secrets.count, "no secret fits the history");
}

static statement read_statement(ck_run *run, const ck_json *head) {
    ck_expect(run, ck_is(ck_member(run, head, "format"), "pegwise-proof"), "not a pegwise proof");
    int version = (int)ck_integer_at(run, head, "version", 1, 1 << 30);
    if (version > NEWEST_VERSION)
        ck_fail(run, CK_MALFORMED, "format version %d is newer than this checker", version);
    ck_expect(run, version >= 2 || !run->has_long_line, "the line is too long");
    const ck_json *objective = ck_member(run, head, "objective");
    statement stated = {.is_worst = ck_is(objective, "worst")};
    ck_expect(run, stated.is_worst || ck_is(objective, "total"), "unknown objective");
    stated.cap = number_or_endless(run, head, "max_guesses", 1, CK_MAX_GUESSES);
    stated.value = number_or_endless(run, head, "value", 1, MAX_TOTAL);
    const ck_json *leaves = ck_find(run, head, "leaves");
    if (leaves && version >= 2 && ck_is(leaves, "scanned"))
        stated.scans = 1;
    if (leaves && version >= 4 && ck_is(leaves, "scanned twice"))
        stated.scans = 2;
    ck_expect(run, stated.scans || !leaves, "unknown leaves for this format version");
    ck_expect(run, head->count == 8u + (stated.scans > 0),
              "the first line has other keys than a proof's");
    stated.game = ck_read_game(run, ck_member(run, head, "game"), version);

    play_history(run, &stated, ck_member(run, head, "history"));
    uint64_t pairs = (uint64_t)stated.start.secrets.count * stated.game.codes.count;
    ck_expect(run, pairs <= MAX_PAIRS, "the game is too big");
    const ck_json *opener = ck_member(run, head, "opener");
    stated.opener = ck_code_named(&stated.game, opener);
    ck_need(run, opener->kind == CK_NULL || ck_contains(stated.start.legal, stated.opener),
            "the opener is not legal");
    return stated;
}

// Adds the games of a strategy to the verdict's total and worst case.
static void play(ck_run *run, const ck_game *game, const ck_json *node, const ck_position *position,
                 int64_t played) {
    ck_expect(run, played < CK_MAX_GUESSES, "the strategy is too deep");
    ck_code guess = ck_code_named(game, ck_member(run, node, "guess"));
    ck_need(run, ck_contains(position->legal, guess),
            "the strategy plays a guess that is not legal");
    ck_arena start = run->scratch;
    bool *followed = CK_NEW(run, scratch, bool, (size_t)game->feedbacks);
    for (size_t i = 0; i < position->secrets.count; i++) {
        int feedback = ck_score(game, guess, position->secrets.at[i]);
        if (feedback == game->feedbacks - 1) {
            run->verdict.total += played + 1;
            run->verdict.worst = played < run->verdict.worst ? run->verdict.worst : played + 1;
        } else if (!followed[feedback]) {
            followed[feedback] = true;
            ck_text reply = game->feedback_names[feedback];
            const ck_json *next = ck_find(run, node, "next");
            if (!next || !(next = ck_find_text(run, next, reply)) || !next->count)
                ck_fail(run, CK_INVALID, "the strategy stops after %s=%s",
                        ck_shown(game->names[guess]).text, ck_shown(reply).text);
            ck_arena mark = run->scratch;
            ck_position child = ck_after(run, &run->scratch, game, position, guess, feedback);
            play(run, game, next, &child, played + 1);
            ck_release(run, &run->scratch, mark);
        }
    }
    ck_release(run, &run->scratch, start);
}

// The upper bound. Rows already played count as guesses.
static void check_strategy(ck_run *run, const statement *stated, const ck_json *tree) {
    ck_need(run, tree->count, "there is no strategy");
    ck_code first = ck_code_named(&stated->game, ck_member(run, tree, "guess"));
    ck_need(run, stated->opener == CK_NO_CODE || first == stated->opener,
            "the strategy has another opener");
    play(run, &stated->game, tree, &stated->start, stated->played);
    long long worst = run->verdict.worst, reached = stated->is_worst ? worst : run->verdict.total;
    if (worst > stated->cap)
        ck_fail(run, CK_INVALID, "the strategy takes %lld guesses, more than the cap", worst);
    if (reached != stated->value)
        ck_fail(run, CK_INVALID, "the strategy reaches %lld, not %lld", reached,
                (long long)stated->value);
}

static const ck_position *follow_rows(certificate *self, const ck_position *position,
                                      const ck_json *rows) {
    ck_run *run = self->prover.counter.run;
    const ck_game *game = self->prover.counter.game;
    ck_list(run, rows, 2 * CK_MAX_GUESSES);
    ck_expect(run, rows->count % 2 == 0, "it is cut off, or not in a proof's form");
    for (size_t i = 0; i < rows->count / 2; i++) {
        int64_t last_code = (int64_t)game->codes.count - 1;
        ck_code guess = (ck_code)ck_integer(run, rows->items[2 * i], "rows", 0, last_code);
        int feedback = (int)ck_integer(run, rows->items[2 * i + 1], "rows", 0, game->feedbacks - 1);
        step *here = &self->steps[i];
        if (i < self->step_count && (here->guess != guess || here->feedback != feedback)) {
            ck_release(run, &run->path, here->mark);
            self->step_count = i;
        }
        if (i == self->step_count) {
            *here = (step){.guess = guess, .feedback = feedback, .mark = run->path};
            here->position = ck_after(run, &run->path, game, position, guess, feedback);
            self->step_count++;
        }
        position = &here->position;
    }
    return position;
}

static const ck_claim *accept_bound(certificate *self, const ck_position *start,
                                    const ck_json *line) {
    ck_prover *prover = &self->prover;
    ck_run *run = prover->counter.run;
    const ck_position *position = follow_rows(self, start, ck_member(run, line, "rows"));
    int64_t least = number_or_endless(run, line, "least", 0, MAX_TOTAL);
    ck_need(run, position->secrets.count, "the claim is about no secret");
    const ck_json *spellings = ck_find(run, line, "symmetries");
    size_t count = spellings ? ck_list(run, spellings, MAX_SYMMETRIES)->count : 0;
    ck_symmetry symmetries[MAX_SYMMETRIES];
    for (size_t i = 0; i < count; i++)
        symmetries[i] = prover->counter.game->kind->read_symmetry(run, prover->counter.game,
                                                                  spellings->items[i]);
    ck_check_claim(prover, position, least, symmetries, count);
    return ck_add_claim(run, &prover->claims, prover->counter.game, position, least);
}

static int by_line(const void *a, const void *b) {
    uint64_t x = ((const numbered *)a)->line, y = ((const numbered *)b)->line;
    return (x > y) - (x < y);
}

static const ck_claim *accept_image(certificate *self, const ck_json *line) {
    ck_prover *prover = &self->prover;
    ck_run *run = prover->counter.run;
    numbered wanted = {(uint64_t)ck_integer_at(run, line, "image", 0, MAX_TOTAL), NULL};
    const numbered *source = bsearch(&wanted, self->claims, self->count, sizeof wanted, by_line);
    ck_need(run, source, "it is the image of no earlier claim");
    ck_symmetry symmetry = prover->counter.game->kind->read_symmetry(
        run, prover->counter.game, ck_member(run, line, "symmetry"));
    ck_position image = ck_mapped(run, prover->counter.game, &source->claim->position, &symmetry);
    return ck_add_claim(run, &prover->claims, prover->counter.game, &image, source->claim->least);
}

static void make_room(certificate *self) {
    if (self->count < self->capacity)
        return;
    self->capacity = 2 * self->capacity + 1024;
    numbered *more = CK_NEW(self->prover.counter.run, lasting, numbered, self->capacity);
    self->claims = self->count ? memcpy(more, self->claims, self->count * sizeof *more) : more;
}

// The lower bound. The least worst case is W if no strategy keeps a cap of W - 1.
static void check_certificate(ck_run *run, const statement *stated) {
    ck_position start = stated->start;
    size_t count = start.secrets.count, length;
    int64_t goal = CK_ENDLESS, cap = stated->cap;
    if (stated->value != CK_ENDLESS && stated->is_worst)
        cap = stated->value - 1;
    else if (stated->value != CK_ENDLESS)
        goal = stated->value - stated->played * (int64_t)count;
    start.left = cap - stated->played;

    certificate *self = CK_NEW(run, lasting, certificate, 1);
    self->prover = ck_new_prover(run, &stated->game, stated->scans);
    ck_arena mark = run->scratch;
    for (const char *text; (text = ck_next_line(run, &length));
         ck_release(run, &run->scratch, mark)) {
        const ck_json *line = ck_parse(run, text, length);
        make_room(self);
        const ck_claim *claim = ck_find(run, line, "image") ? accept_image(self, line)
                                                            : accept_bound(self, &start, line);
        self->claims[self->count++] = (numbered){run->verdict.line, claim};
    }
    bool proven = ck_size_bound(count, count, start.left) >= goal ||
                  ck_claimed(&self->prover.claims, &start) >= goal;
    if (!proven && stated->opener != CK_NO_CODE)
        proven = ck_guess_costs(&self->prover, &start, stated->opener, goal);
    ck_need(run, proven, "the claims end before they prove the value; is the file cut off?");
}

static void check_lines(ck_run *run) {
    // Arenas keep the block that they start with, which most lines never outgrow.
    ck_take(run, &run->path, 1);
    ck_take(run, &run->scratch, 1);
    ck_arena mark = run->scratch;
    size_t length;
    const char *text = needed_line(run, &length);
    statement stated = read_statement(run, ck_parse(run, text, length));
    ck_release(run, &run->scratch, mark);
    ck_heed(run, run->host->announce(run->host->context, text, length));
    text = needed_line(run, &length);
    const ck_json *tree = ck_member(run, ck_parse(run, text, length), "tree");
    if (stated.value != CK_ENDLESS)
        check_strategy(run, &stated, tree);
    ck_release(run, &run->scratch, mark);
    check_certificate(run, &stated);
}

// The run belongs to the caller, as longjmp may undo changes to the variables of this function.
static void check_or_fail(ck_run *run) {
    if (!setjmp(run->exit))
        check_lines(run);
}

ck_verdict ck_check(const ck_host *host) {
    ck_run run = {.host = host};
    ck_arena empty = {NULL, 0};
    check_or_fail(&run);
    ck_release(&run, &run.lasting, empty);
    ck_release(&run, &run.path, empty);
    ck_release(&run, &run.recent[0], empty);
    ck_release(&run, &run.recent[1], empty);
    ck_release(&run, &run.scratch, empty);
    free(run.input);
    return run.verdict;
}
