#include "shortlist.h"

#include <stdlib.h>
#include <string.h>

#include "sizes.h"

typedef struct {
    pw_code guess;
    int loss;
} entry;

struct pw_shortlist {
    pw_survey *survey; // A family that has been opened is PW_USELESS there.
    pw_total base;     // A guess's bound is this plus its loss.
    int fan;           // The one that the losses rest on.
    int closed;        // The least loss of a family not yet opened.
    int dropped;       // No member that was left out for the limit has a lower loss.
    entry *entries;    // The members of the opened families.
    size_t count, capacity;
    // The cursor: the entries with less than this loss have been given, and so have those before
    // `next` with just this loss. `higher` is the least loss above it before `next`.
    int loss, higher;
    size_t next;
};

static int lesser(int a, int b) { return a < b ? a : b; }

static int least_of(const int16_t *losses, size_t count) {
    int16_t least = PW_USELESS;
    for (size_t i = 0; i < count; i++)
        least = losses[i] < least ? losses[i] : least;
    return least;
}

static pw_total bound_of(const pw_shortlist *list, int loss) {
    return loss == PW_USELESS ? PW_NEVER : list->base + loss;
}

// The least loss whose bound reaches the limit.
static int loss_at(const pw_shortlist *list, pw_total limit) {
    return limit - list->base < PW_USELESS ? (int)(limit - list->base) : PW_USELESS;
}

static void keep_members(pw_worker *worker, pw_shortlist *list, size_t family, pw_members members,
                         int too_high) {
    if (list->count + members.count > list->capacity) {
        list->capacity = 2 * (list->count + members.count);
        entry *entries = PW_NEW(worker->task, entry, list->capacity);
        if (list->count)
            memcpy(entries, list->entries, list->count * sizeof *entries);
        list->entries = entries;
    }
    entry *first = list->entries + list->count, *end = first;
    for (size_t i = 0; i < members.count; i++) {
        int loss = members.losses[i];
        *end = (entry){i, loss};
        end += loss < too_high;
        list->dropped = lesser(list->dropped, loss < too_high ? PW_USELESS : loss);
    }
    for (entry *kept = first; kept < end; kept++)
        kept->guess = worker->surveyor->member(list->survey, family, (size_t)kept->guess);
    list->count += (size_t)(end - first);
    pw_spend(worker->task, (members.count + 6 * (size_t)(end - first)) * PW_NS);
}

// Opens a family whose loss is `closed`, and returns the least loss of its members.
static int open_next(pw_worker *worker, pw_shortlist *list, int too_high) {
    pw_survey *survey = list->survey;
    size_t block = 0;
    while (survey->least[block] != list->closed)
        block++;
    size_t family = block * PW_BLOCK;
    while (survey->losses[family] != list->closed)
        family++;
    survey->losses[family] = PW_USELESS;
    survey->least[block] = (int16_t)least_of(survey->losses + block * PW_BLOCK, PW_BLOCK);
    list->closed = least_of(survey->least, survey->blocks);
    pw_spend(worker->task, (30 + survey->blocks / 2) * PW_NS);

    pw_members members = worker->surveyor->open(worker->task, survey, family);
    if (members.least < too_high)
        keep_members(worker, list, family, members, too_high);
    else
        list->dropped = lesser(list->dropped, members.least);
    return members.least;
}

static pw_survey *survey_of(pw_worker *worker, const pw_node *node, pw_total limit) {
    pw_levels levels = {.room = (int)node->count};
    if (node->left <= 2 || pw_sizes_pay(node, limit)) {
        levels.room = (int)pw_room_in(node->left - 1, node->fan, node->count);
        for (int level = 1 + node->fan; level < (int)node->count && levels.count < PW_LEVELS;
             level = 1 + level * node->fan)
            levels.at[levels.count++] = level;
    }
    return worker->surveyor->survey(worker->task, worker->game, worker->search->families,
                                    pw_secrets_of(worker, node), levels);
}

bool pw_lower_fan(pw_worker *worker, pw_node *node, const pw_shortlist *list) {
    const pw_survey *survey = list->survey;
    int most = node->fan;
    const uint8_t *end = survey->fans + survey->blocks * PW_BLOCK;
    int found = 1;
    for (int fan = survey->fan; fan > found && found < most; fan--) {
        const uint8_t *next = survey->fans;
        for (; found < lesser(fan, most) && (next = memchr(next, fan, (size_t)(end - next)));
             next++) {
            int parts =
                worker->surveyor->open(worker->task, survey, (size_t)(next - survey->fans)).fan;
            found = parts > found ? parts : found;
        }
    }
    node->fan = found;
    return found < list->fan;
}

pw_shortlist *pw_new_shortlist(pw_worker *worker, pw_node *node, pw_total limit, pw_total *floor) {
    pw_survey *survey = survey_of(worker, node, limit);
    node->survey = survey;
    pw_shortlist *list = PW_NEW(worker->task, pw_shortlist, 1);
    *list = (pw_shortlist){
        .survey = survey,
        .base = 2 * (pw_total)node->count - 1,
        .fan = node->fan,
        .closed = least_of(survey->least, survey->blocks),
        .dropped = PW_USELESS,
        .loss = PW_USELESS,
        .higher = PW_USELESS,
    };
    node->fan = lesser(node->fan, survey->fan);
    // A floor of 2n or less is taken for the total, so it has to be that of a real guess.
    int enough = loss_at(list, limit ? limit : node->enough);
    while (list->closed < lesser(list->loss, enough < 2 ? 2 : enough))
        list->loss = lesser(list->loss, open_next(worker, list, loss_at(list, limit)));
    list->loss = lesser(list->loss, list->closed);
    *floor = bound_of(list, list->loss);
    return list;
}

static int by_code(const void *a, const void *b) {
    pw_code x = ((const entry *)a)->guess, y = ((const entry *)b)->guess;
    return (x > y) - (x < y);
}

void pw_break_ties_by_code(pw_worker *worker, pw_shortlist *list, pw_total limit) {
    while (list->closed < loss_at(list, limit))
        open_next(worker, list, loss_at(list, limit));
    if (list->count)
        qsort(list->entries, list->count, sizeof *list->entries, by_code);
    pw_spend(worker->task, 80 * list->count * PW_NS);
}

bool pw_next_listed(pw_worker *worker, pw_shortlist *list, pw_total limit, pw_code *guess,
                    pw_total *bound) {
    int too_high = loss_at(list, limit);
    while (list->loss < too_high) {
        while (list->next < list->count) {
            entry found = list->entries[list->next++];
            if (found.loss == list->loss) {
                *guess = found.guess;
                *bound = bound_of(list, found.loss);
                return true;
            }
            list->higher = lesser(list->higher, found.loss > list->loss ? found.loss : PW_USELESS);
        }
        if (list->closed <= list->loss) {
            open_next(worker, list, too_high);
            continue;
        }
        pw_spend(worker->task, list->count * PW_NS);
        list->loss = lesser(list->higher, list->closed);
        list->higher = PW_USELESS;
        list->next = 0;
    }
    *bound = bound_of(list, lesser(list->loss, list->dropped));
    return false;
}
