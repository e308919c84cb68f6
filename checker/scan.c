#include "scan.h"

// Comparing all pairs of up to this many rows is quicker than tallying them guess by guess.
enum { FEW_ROWS = 96, BLOCK = 128 };

ck_counter ck_new_counter(ck_run *run, const ck_game *game) {
    return (ck_counter){run, game, CK_NEW(run, lasting, uint16_t *, game->codes.count),
                        CK_NEW(run, lasting, uint32_t, (size_t)game->feedbacks)};
}

// A row has room for a whole block after its last guess.
static const uint16_t *row_of(ck_counter *counter, ck_code secret) {
    size_t count = counter->game->codes.count;
    if (counter->rows[secret])
        return counter->rows[secret];
    uint16_t *row = CK_NEW(counter->run, lasting, uint16_t, count + BLOCK);
    for (ck_code guess = 0; guess < count; guess++)
        row[guess] = (uint16_t)ck_score(counter->game, guess, secret);
    ck_spend(counter->run, 16 * count);
    return counter->rows[secret] = row;
}

// Finds the feedback of each secret, and tallies it. Lists the distinct ones, and counts those.
static size_t tally(ck_counter *counter, ck_set secrets, ck_code guess, uint16_t *feedbacks,
                    uint16_t *distinct) {
    const ck_game *game = counter->game;
    if (game->kind->score_all)
        game->kind->score_all(game, guess, secrets, feedbacks);
    else
        for (size_t i = 0; i < secrets.count; i++)
            feedbacks[i] = row_of(counter, secrets.at[i])[guess];
    size_t count = 0;
    for (size_t i = 0; i < secrets.count; i++) {
        distinct[count] = feedbacks[i];
        count += !counter->tallies[feedbacks[i]]++;
    }
    ck_spend(counter->run, 2 * secrets.count);
    return count;
}

ck_parts ck_split(ck_counter *counter, ck_set secrets, ck_code guess) {
    uint16_t *feedbacks = CK_NEW(counter->run, scratch, uint16_t, 2 * secrets.count);
    uint16_t *distinct = feedbacks + secrets.count;
    size_t count = tally(counter, secrets, guess, feedbacks, distinct);
    ck_code *sorted = CK_NEW(counter->run, scratch, ck_code, secrets.count);
    ck_parts parts = {CK_NEW(counter->run, scratch, ck_part, count), 0};
    // A counting sort, which turns each tally into the place of its part's next secret.
    uint32_t *tallies = counter->tallies, start = 0;
    for (size_t i = 0; i < count; i++) {
        ck_part part = {distinct[i], {sorted + start, tallies[distinct[i]]}};
        tallies[part.feedback] = start;
        start += (uint32_t)part.secrets.count;
        if (part.feedback == counter->game->feedbacks - 1)
            continue;
        size_t at = parts.count++;
        for (; at && parts.at[at - 1].secrets.count > part.secrets.count; at--)
            parts.at[at] = parts.at[at - 1];
        parts.at[at] = part;
    }
    for (size_t i = 0; i < secrets.count; i++)
        sorted[tallies[feedbacks[i]]++] = secrets.at[i];
    for (size_t i = 0; i < count; i++)
        tallies[distinct[i]] = 0;
    return parts;
}

// `room` holds two numbers for each secret.
static void offer(ck_counter *counter, ck_scan *scan, ck_code guess, uint16_t *room) {
    ck_set secrets = scan->position.secrets;
    uint16_t *distinct = room + secrets.count;
    size_t count = tally(counter, secrets, guess, room, distinct);
    counter->tallies[counter->game->feedbacks - 1] = 0; // The win has no price.
    int64_t price = 0;
    for (size_t i = 0; i < count; i++) {
        price += scan->prices[counter->tallies[distinct[i]]];
        counter->tallies[distinct[i]] = 0;
    }
    ck_offer(scan, guess, price);
}

void ck_scan_some(ck_counter *counter, ck_scan *scan, ck_set guesses) {
    uint16_t *room = CK_NEW(counter->run, scratch, uint16_t, 2 * scan->position.secrets.count);
    for (size_t i = 0; i < guesses.count && scan->limit > scan->enough; i++)
        offer(counter, scan, guesses.at[i], room);
}

// For each guess of a block, counts the rows that are like no earlier one.
CK_HOT static void count_parts(const uint16_t **rows, size_t count, size_t first,
                               uint16_t *restrict parts) {
    for (size_t i = 0; i < count; i++) {
        uint16_t seen[BLOCK] = {0};
        for (size_t earlier = 0; earlier < i; earlier++)
            for (size_t lane = 0; lane < BLOCK; lane++)
                seen[lane] |= rows[i][first + lane] == rows[earlier][first + lane] ? UINT16_MAX : 0;
        for (size_t lane = 0; lane < BLOCK; lane++)
            parts[lane] = (uint16_t)(parts[lane] + !seen[lane]);
    }
}

// A guess that cannot win is passed over if the number of its parts rules it out.
static void scan_by_rows(ck_counter *counter, ck_scan *scan) {
    ck_set secrets = scan->position.secrets, legal = scan->position.legal;
    const uint16_t *rows[FEW_ROWS];
    int64_t floors[FEW_ROWS + 1];
    for (uint32_t i = 0; i < secrets.count; i++) {
        rows[i] = row_of(counter, secrets.at[i]);
        floors[i + 1] = ck_even_price(scan, (uint32_t)secrets.count, i + 1);
    }
    ck_scan_some(counter, scan, secrets);
    for (size_t i = 0; i < legal.count && scan->limit > scan->enough;) {
        uint16_t parts[BLOCK] = {0}, room[2 * FEW_ROWS];
        ck_code first = legal.at[i];
        count_parts(rows, secrets.count, first, parts);
        for (; i < legal.count && legal.at[i] < first + BLOCK; i++)
            if (floors[parts[legal.at[i] - first]] < scan->limit)
                offer(counter, scan, legal.at[i], room);
        ck_spend(counter->run, BLOCK + secrets.count * secrets.count);
    }
}

void ck_scan_all(ck_counter *counter, ck_scan *scan) {
    const ck_game *game = counter->game;
    size_t secrets = scan->position.secrets.count, legal = scan->position.legal.count;
    if (game->kind->scan && legal == game->codes.count)
        game->kind->scan(counter->run, game, scan);
    else if (!game->kind->score_all && secrets * game->codes.count <= FEW_ROWS * legal)
        scan_by_rows(counter, scan);
    else
        ck_scan_some(counter, scan, scan->position.legal);
}
