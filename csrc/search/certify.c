#include "certify.h"

#include <stdlib.h>
#include <string.h>

#include "exact.h"

enum { BUFFER = 1 << 17, LONGEST_LINE = 1 << 14 };

// Under a position's key: its best claim. Under its shared key plus PW_KEY_IMAGES: the best claim
// for any of its images, and the symmetry that takes that claim's set to their common form.
typedef struct {
    pw_key key;
    pw_total least; // 0 in an empty slot.
    uint32_t line;
    pw_symmetry symmetry;
} claim;

struct pw_certificate {
    claim *slots;
    size_t capacity, count;
    uint32_t next_line;
};

typedef struct {
    pw_worker worker;
    pw_certificate *certificate;
    const pw_request *request;
    uint32_t path[2 * (PW_MAX_DEPTH + 2)]; // Guess and feedback of each row.
    size_t path_length;
    char *text, *end;
} writer;

pw_certificate *pw_certificate_new(uint32_t first_line) {
    pw_certificate *certificate = calloc(1, sizeof *certificate);
    if (certificate)
        certificate->next_line = first_line;
    return certificate;
}

void pw_certificate_free(pw_certificate *certificate) {
    if (certificate)
        free(certificate->slots);
    free(certificate);
}

static claim *slot_for(const pw_certificate *certificate, pw_key key) {
    size_t mask = certificate->capacity - 1, at = key.low & mask;
    while (certificate->slots[at].least && !pw_key_equal(certificate->slots[at].key, key))
        at = (at + 1) & mask;
    return &certificate->slots[at];
}

static claim find_claim(const writer *self, pw_key key) {
    return self->certificate->capacity ? *slot_for(self->certificate, key) : (claim){.least = 0};
}

static void keep_claim(writer *self, claim made) {
    pw_certificate *certificate = self->certificate;
    if (3 * certificate->count >= 2 * certificate->capacity) {
        pw_certificate old = *certificate;
        size_t capacity = pw_max(2 * old.capacity, 1024);
        claim *slots = calloc(capacity, sizeof *slots);
        if (!slots)
            pw_fail(self->worker.task, PW_NO_MEMORY);
        certificate->slots = slots;
        certificate->capacity = capacity;
        for (size_t i = 0; i < old.capacity; i++)
            if (old.slots[i].least)
                *slot_for(certificate, old.slots[i].key) = old.slots[i];
        free(old.slots);
    }
    claim *slot = slot_for(certificate, made.key);
    certificate->count += !slot->least;
    *slot = made;
}

static void put_text(writer *self, const char *text) {
    size_t length = strlen(text);
    memcpy(self->end, text, length);
    self->end += length;
}

static void put_number(writer *self, uint32_t number) {
    if (number >= 10)
        put_number(self, number / 10);
    *self->end++ = (char)('0' + number % 10);
}

// A comma, unless this is the first item of a list.
static void put_separator(writer *self) { put_text(self, self->end[-1] == '[' ? "" : ","); }

static void put_symmetry(writer *self, const pw_symmetry *symmetry) {
    put_text(self, "[\"");
    for (int place = 0; place < self->worker.game->length; place++)
        *self->end++ = "0123456789abcdef"[symmetry->place[place]];
    put_text(self, "\",\"");
    for (int color = 0; color < self->worker.game->colors; color++)
        *self->end++ = "0123456789abcdef"[symmetry->color[color]];
    put_text(self, "\"]");
}

static void put_group(writer *self, const pw_group *group) {
    if (!group || (!group->mover_count && group->colors.trivial))
        return;
    put_text(self, ",\"symmetries\":[");
    for (int color = 0; color < self->worker.game->colors; color++) {
        int other = group->colors.next[color];
        if (other < 0)
            continue;
        pw_symmetry swap = pw_identity();
        swap.color[color] = (uint8_t)other;
        swap.color[other] = (uint8_t)color;
        put_separator(self);
        put_symmetry(self, &swap);
    }
    for (int mover = 0; mover < group->mover_count; mover++) {
        put_separator(self);
        put_symmetry(self, &group->movers[mover]);
    }
    put_text(self, "]");
}

static void flush(writer *self) {
    size_t length = (size_t)(self->end - self->text);
    self->end = self->text;
    if (self->request->sink(self->request->context, self->text, length))
        pw_fail(self->worker.task, PW_STOPPED);
}

// Returns the line's number.
static uint32_t end_line(writer *self) {
    put_text(self, "}\n");
    if (self->end - self->text > BUFFER - LONGEST_LINE)
        flush(self);
    return self->certificate->next_line++;
}

static uint32_t write_claim(writer *self, pw_total least, const pw_group *group) {
    put_text(self, "{\"rows\":[");
    for (size_t i = 0; i < self->path_length; i++) {
        put_separator(self);
        put_number(self, self->path[i]);
    }
    put_text(self, "],\"least\":");
    if (least == PW_NEVER)
        put_text(self, "null");
    else
        put_number(self, (uint32_t)least);
    put_group(self, group);
    return end_line(self);
}

static uint32_t write_image(writer *self, uint32_t line, pw_symmetry symmetry) {
    put_text(self, "{\"image\":");
    put_number(self, line);
    put_text(self, ",\"symmetry\":");
    put_symmetry(self, &symmetry);
    return end_line(self);
}

static void push_row(writer *self, pw_code guess, int feedback) {
    self->path[self->path_length++] = (uint32_t)pw_locate(self->request->all_guesses, guess);
    self->path[self->path_length++] = (uint32_t)feedback;
}

static pw_total certify(writer *self, pw_node node, pw_total least);

// Makes sure that size bounds and claims give this guess a bound of at least `least`.
static void refute(writer *self, pw_branching *branching, pw_total least) {
    pw_worker *worker = &self->worker;
    int64_t sum = pw_bound_by_size(branching);
    if (sum >= least)
        return;
    pw_total *proven = PW_NEW(worker->task, pw_total, branching->count);
    for (size_t i = 0; i < branching->count; i++) {
        const pw_branch *branch = &branching->at[i];
        proven[i] = branch->bound.least;
        if (branch->bound.exact || !worker->sets_suffice)
            continue;
        int left = pw_one_less(branching->node->left);
        claim made = find_claim(self, pw_capped_key(worker, branch->key, branch->count, left));
        proven[i] = made.least > proven[i] ? made.least : proven[i];
        sum += proven[i] - branch->bound.least;
    }
    if (sum < least && pw_evaluate(worker, branching, least) < least)
        pw_fail(worker->task, PW_UNTRUE);

    // The parts with the most to give come first, so that few claims are needed.
    while (sum < least) {
        size_t best = 0;
        for (size_t i = 1; i < branching->count; i++)
            if (branching->at[i].bound.least - proven[i] >
                branching->at[best].bound.least - proven[best])
                best = i;
        const pw_branch *branch = &branching->at[best];
        pw_total wanted = branch->bound.least;
        if (least < PW_NEVER && wanted - proven[best] > least - sum)
            wanted = proven[best] + (pw_total)(least - sum);

        pw_mark mark = worker->task->top;
        push_row(self, branching->guess, branch->feedback);
        pw_total reached = certify(self, pw_child(worker, branching, branch), wanted);
        self->path_length -= 2;
        pw_release(worker->task, mark);
        sum += reached - proven[best];
        proven[best] = reached;
    }
}

// Goes over the guesses as the checker will, and writes the claim.
static claim prove(writer *self, pw_node *node, pw_total least) {
    pw_worker *worker = &self->worker;
    node->exhaustive = true;
    pw_scan scan = pw_survey(worker, node, least);
    if (scan.floor >= least)
        return (claim){.least = scan.floor, .line = write_claim(self, scan.floor, NULL)};
    pw_candidates list = pw_candidates_of(worker, node, scan);
    for (pw_candidate next; pw_next_candidate(worker, &list, least, &next);) {
        pw_mark mark = worker->task->top;
        pw_branching branching = pw_branch_out(worker, node, next.lane);
        refute(self, &branching, least);
        pw_release(worker->task, mark);
    }
    return (claim){.least = least, .line = write_claim(self, least, list.group)};
}

// Returns the bound of a claim for the node, which is at least `least`.
static pw_total certify(writer *self, pw_node node, pw_total least) {
    pw_worker *worker = &self->worker;
    pw_key key = pw_settle(worker, &node);
    claim made = find_claim(self, key);
    if (made.least >= least)
        return made.least;
    if (pw_shares_with_images(worker)) {
        pw_symmetry symmetry = pw_identity();
        pw_key shared =
            pw_key_add(pw_shared_key(worker, &node, &symmetry), pw_key_of(PW_KEY_IMAGES));
        made = find_claim(self, shared);
        if (made.least >= least) {
            write_image(self, made.line,
                        pw_symmetry_between(worker->game, &made.symmetry, &symmetry));
        } else {
            made = prove(self, &node, least);
            keep_claim(self, (claim){shared, made.least, made.line, symmetry});
        }
    } else {
        made = prove(self, &node, least);
    }
    keep_claim(self, (claim){.key = key, .least = made.least});
    return made.least;
}

pw_status pw_certify(pw_task *task, const pw_search *search, pw_certificate *certificate,
                     const pw_request *request) {
    PW_ENTER(task);
    writer *self = PW_NEW_ZEROED(task, writer, 1);
    self->certificate = certificate;
    self->request = request;
    self->text = self->end = PW_NEW(task, char, BUFFER);
    pw_node root = pw_root(&self->worker, task, search, request->position);
    if (request->feedback >= 0)
        push_row(self, request->opener, request->feedback);
    // The checker grants without a claim what holds for any fan.
    if (request->least > pw_size_bound(root.count, (int)root.count, root.left))
        certify(self, root, request->least);
    flush(self);
    return PW_OK;
}
