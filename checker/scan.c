#include "scan.h"

#include <string.h>

// Rows are compared in pairs only if there are so few that a byte can count them. Even then, a
// comparison of two rows over a whole block must replace enough tallies to pay.
enum { FEW_ROWS = 255, COMPARISONS_A_TALLY = 2 };

ck_counter ck_new_counter(ck_run *run, const ck_game *game) {
    size_t blocks = (game->codes.count + CK_LANES - 1) / CK_LANES;
    return (ck_counter){run, game, CK_NEW(run, lasting, uint8_t *, game->codes.count),
                        game->feedbacks > 256 ? blocks * CK_LANES : 0,
                        CK_NEW(run, lasting, uint32_t, (size_t)game->feedbacks)};
}

static void score_block(const ck_game *game, ck_code first, ck_code secret, uint16_t *feedbacks) {
    if (game->kind->score_block)
        game->kind->score_block(game, first, secret, feedbacks);
    else
        for (ck_code lane = 0; lane < CK_LANES && first + lane < game->codes.count; lane++)
            feedbacks[lane] = (uint16_t)ck_score(game, first + lane, secret);
}

static const uint8_t *new_row(ck_counter *counter, ck_code secret) {
    size_t count = counter->game->codes.count, high = counter->high;
    uint8_t *row = CK_NEW(counter->run, lasting, uint8_t, high + count + CK_LANES);
    for (ck_code first = 0; first < count; first += CK_LANES) {
        uint16_t feedbacks[CK_LANES] = {0};
        score_block(counter->game, first, secret, feedbacks);
        for (size_t lane = 0; lane < CK_LANES; lane++)
            row[first + lane] = (uint8_t)feedbacks[lane];
        for (size_t lane = 0; high && lane < CK_LANES; lane++)
            row[high + first + lane] = (uint8_t)(feedbacks[lane] >> 8);
    }
    ck_spend(counter->run, 4 * count);
    return counter->rows[secret] = row;
}

static inline const uint8_t *row_of(ck_counter *counter, ck_code secret) {
    return counter->rows[secret] ? counter->rows[secret] : new_row(counter, secret);
}

// Finds the feedback of each secret, and tallies it. Lists the distinct ones, and counts those.
static size_t tally(ck_counter *counter, ck_set secrets, ck_code guess, uint16_t *feedbacks,
                    uint16_t *distinct) {
    const ck_game *game = counter->game;
    if (game->kind->score_all)
        game->kind->score_all(game, guess, secrets, feedbacks);
    else
        for (size_t i = 0, high = counter->high; i < secrets.count; i++) {
            const uint8_t *entry = row_of(counter, secrets.at[i]) + guess;
            feedbacks[i] = (uint16_t)(entry[0] | (high ? entry[high] << 8 : 0));
        }
    size_t count = 0;
    for (size_t i = 0; i < secrets.count; i++) {
        distinct[count] = feedbacks[i];
        count += !counter->tallies[feedbacks[i]]++;
    }
    ck_spend(counter->run, 2 * secrets.count);
    return count;
}

// The place of each key in rising order. They differ, and are padded to a multiple of RANKED.
enum { RANKED = 16 };

CK_HOT static void rank(const uint32_t *keys, size_t count, uint32_t *restrict places) {
    for (size_t first = 0; first < count; first += RANKED) {
        uint32_t lower[RANKED] = {0};
        for (size_t i = 0; i < count; i++)
            for (size_t lane = 0; lane < RANKED; lane++)
                lower[lane] += keys[i] < keys[first + lane];
        memcpy(places + first, lower, sizeof lower);
    }
}

ck_parts ck_split(ck_counter *counter, ck_set secrets, ck_code guess) {
    uint16_t *feedbacks = CK_NEW(counter->run, scratch, uint16_t, 2 * secrets.count);
    uint16_t *distinct = feedbacks + secrets.count;
    size_t count = tally(counter, secrets, guess, feedbacks, distinct);
    uint32_t *tallies = counter->tallies, win = (uint32_t)counter->game->feedbacks - 1;
    uint32_t *keys = CK_NEW(counter->run, scratch, uint32_t, 2 * (count + RANKED));
    uint32_t *places = keys + count + RANKED, wins = tallies[win];
    for (size_t i = 0; i < count; i++) // The win goes last.
        keys[i] = distinct[i] == win ? UINT32_MAX : tallies[distinct[i]] << 16 | distinct[i];
    rank(keys, count, places);

    // A counting sort, which turns each tally into the place of its part's next secret.
    ck_code *sorted = CK_NEW(counter->run, scratch, ck_code, secrets.count);
    ck_part *parts = CK_NEW(counter->run, scratch, ck_part, count);
    for (uint32_t i = 0, start = 0; i < count; i++) {
        uint32_t size = tallies[distinct[i]];
        parts[places[i]] = (ck_part){distinct[i], {sorted + start, size}};
        tallies[distinct[i]] = start;
        start += size;
    }
    for (size_t i = 0; i < secrets.count; i++)
        sorted[tallies[feedbacks[i]]++] = secrets.at[i];
    for (size_t i = 0; i < count; i++)
        tallies[distinct[i]] = 0;
    return (ck_parts){parts, count - wins};
}

size_t ck_fewest_merged(ck_counter *counter, ck_set secrets) {
    const ck_game *game = counter->game;
    ck_spend(counter->run, secrets.count * secrets.count);
    if (game->kind->fewest_merged && secrets.count <= CK_FEW_SECRETS &&
        game->feedbacks <= CK_FEW_FEEDBACKS)
        return game->kind->fewest_merged(game, secrets);
    uint16_t *feedbacks = CK_NEW(counter->run, scratch, uint16_t, 2 * secrets.count);
    uint16_t *distinct = feedbacks + secrets.count;
    size_t fewest = 2;
    for (size_t i = 0; i < secrets.count && fewest; i++) {
        size_t count = tally(counter, secrets, secrets.at[i], feedbacks, distinct);
        fewest = secrets.count - count < fewest ? secrets.count - count : fewest;
        while (count)
            counter->tallies[distinct[--count]] = 0;
    }
    return fewest;
}

// `room` holds two numbers for each secret.
static int64_t price_of(ck_counter *counter, const int64_t *prices, ck_set secrets, ck_code guess,
                        uint16_t *room) {
    uint16_t *distinct = room + secrets.count;
    size_t count = tally(counter, secrets, guess, room, distinct);
    counter->tallies[counter->game->feedbacks - 1] = 0; // The win has no price.
    int64_t price = 0;
    for (size_t i = 0; i < count; i++) {
        price += prices[counter->tallies[distinct[i]]];
        counter->tallies[distinct[i]] = 0;
    }
    return price;
}

static void offer(ck_counter *counter, ck_scan *scan, ck_code guess, uint16_t *room) {
    enum { SAMPLE = 12 };
    ck_set secrets = scan->position.secrets;
    // If a part of two is endless, so is any larger one. Most guesses then fail on a sample.
    if (secrets.count > SAMPLE && scan->prices[2] == CK_ENDLESS &&
        price_of(counter, scan->prices, (ck_set){secrets.at, SAMPLE}, guess, room) >= CK_ENDLESS)
        return;
    ck_offer(scan, guess, price_of(counter, scan->prices, secrets, guess, room));
}

void ck_scan_some(ck_counter *counter, ck_scan *scan, ck_set guesses) {
    uint16_t *room = CK_NEW(counter->run, scratch, uint16_t, 2 * scan->position.secrets.count);
    for (size_t i = 0; i < guesses.count && scan->limit > scan->enough; i++)
        offer(counter, scan, guesses.at[i], room);
}

// Each guess of a block loses a life for each row that is like an earlier one. Returns whether any
// has a life left, and stops as soon as none has.
CK_INLINE bool survive(const uint8_t **rows, size_t count, size_t first, size_t high,
                       uint8_t *restrict lives) {
    uint8_t alive = 1;
    for (size_t i = 1; i < count && alive; i++) {
        uint8_t seen[CK_LANES] = {0};
        const uint8_t *ours = rows[i] + first;
        for (size_t earlier = 0; earlier < i; earlier++) {
            const uint8_t *theirs = rows[earlier] + first;
            for (size_t lane = 0; lane < CK_LANES; lane++)
                seen[lane] |= (uint8_t)-((ours[lane] == theirs[lane]) &
                                         (ours[high + lane] == theirs[high + lane]));
        }
        alive = 0;
        for (size_t lane = 0; lane < CK_LANES; lane++)
            alive |= lives[lane] = (uint8_t)(lives[lane] - (seen[lane] && lives[lane]));
    }
    return alive;
}

// By fact 6, a guess that cannot win matters only if it has enough parts. It has one part for each
// secret whose feedback is like no earlier one, so it can afford only so many of the others.
CK_HOT static void scan_by_rows(ck_counter *counter, ck_scan *scan) {
    ck_set secrets = scan->position.secrets, legal = scan->position.legal;
    uint32_t count = (uint32_t)secrets.count, needed = 1;
    const uint8_t *rows[FEW_ROWS];
    uint16_t room[2 * FEW_ROWS];
    for (uint32_t i = 0; i < count; i++)
        rows[i] = row_of(counter, secrets.at[i]);
    ck_scan_some(counter, scan, secrets);
    int64_t floor = ck_even_price(scan, count, needed);
    for (size_t i = 0, end; i < legal.count && scan->limit > scan->enough; i = end) {
        while (floor >= scan->limit) {
            if (++needed > count)
                return;
            floor = ck_even_price(scan, count, needed);
        }
        ck_code first = legal.at[i] / CK_LANES * CK_LANES;
        uint8_t lives[CK_LANES] = {0}, full = (uint8_t)(count - needed + 1);
        if (i + CK_LANES <= legal.count && legal.at[i + CK_LANES - 1] == first + CK_LANES - 1) {
            end = i + CK_LANES;
            memset(lives, full, CK_LANES);
        } else {
            for (end = i; end < legal.count && legal.at[end] < first + CK_LANES; end++)
                lives[legal.at[end] - first] = full;
        }
        ck_spend(counter->run, CK_LANES + count * count / 2);
        // A constant lets the compiler drop the second comparison.
        if (count <= 2 * COMPARISONS_A_TALLY * (end - i) &&
            !(counter->high ? survive(rows, count, first, counter->high, lives)
                            : survive(rows, count, first, 0, lives)))
            continue;
        for (size_t at = i; at < end; at++)
            if (lives[legal.at[at] - first])
                offer(counter, scan, legal.at[at], room);
    }
}

void ck_scan_all(ck_counter *counter, ck_scan *scan) {
    const ck_game *game = counter->game;
    size_t secrets = scan->position.secrets.count, legal = scan->position.legal.count;
    if (game->kind->scan && legal == game->codes.count)
        game->kind->scan(counter->run, game, scan);
    else if (!game->kind->score_all && secrets <= FEW_ROWS)
        scan_by_rows(counter, scan);
    else
        ck_scan_some(counter, scan, scan->position.legal);
}
