#include "sizes.h"

int64_t ck_size_bound(size_t secrets, size_t fan, int64_t left) {
    int64_t total = 0, winners = 1;
    for (int64_t rest = (int64_t)secrets; rest > 0; rest -= winners, winners *= (int64_t)fan) {
        if (left-- < 1)
            return CK_ENDLESS;
        total += rest;
    }
    return total;
}

// Every secret is a legal guess that loses against the others, so a fan of 0 means that there is
// one secret.
const int64_t *ck_size_bounds(ck_run *run, size_t secrets, size_t fan, int64_t left) {
    int64_t *bounds = CK_NEW(run, scratch, int64_t, secrets + 1);
    for (size_t size = 1; size <= secrets; size++) {
        bounds[size] = ck_size_bound(size, fan, left);
        run->work += fan > 1 ? 4 : size;
    }
    ck_spend(run, 0);
    return bounds;
}

// If each part is priced at -1, the cheapest guess has the most parts.
size_t ck_fan_of(ck_counter *counter, ck_position position, size_t fan) {
    int64_t *prices = CK_NEW(counter->run, scratch, int64_t, position.secrets.count + 1);
    for (size_t size = 1; size <= position.secrets.count; size++)
        prices[size] = -1;
    ck_scan scan = {position, prices, .limit = 0, .enough = -(int64_t)fan};
    ck_scan_all(counter, &scan);
    return (size_t)-scan.limit;
}

// With n secrets, a cost of 2n - 1 takes a secret that separates the others. Every other guess
// costs 2n at least, which a secret reaches if it leaves just one pair, and two more guesses
// remain.
ck_bound ck_try_secrets(ck_counter *counter, ck_set secrets, int64_t left, size_t fan) {
    size_t merged = secrets.count > fan + 2 ? 2 : ck_fewest_merged(counter, secrets);
    return (ck_bound){2 * (int64_t)secrets.count - !merged, !merged || (merged == 1 && left > 2)};
}

// A position's own fan is no lower than the number of parts of any guess. So it changes the price
// of this guess only if a part is larger than one more than that.
static bool depends_on_fan(ck_counter *counter, ck_set secrets, ck_code guess, size_t fan) {
    ck_parts parts = ck_split(counter, secrets, guess);
    return parts.count < fan && parts.at[parts.count - 1].secrets.count > parts.count + 1;
}

// A lower fan lowers no price. So if the cheapest guess keeps its price, that stays the least.
int64_t ck_scanned_bound(ck_counter *counter, ck_position position, const int64_t *prices,
                         size_t fan, int64_t wanted) {
    int64_t count = (int64_t)position.secrets.count, limit = ck_less(wanted, count);
    ck_scan scan = {position, prices, limit, .enough = count};
    ck_scan_all(counter, &scan);
    if (scan.limit < limit && depends_on_fan(counter, position.secrets, scan.last, fan)) {
        size_t own = ck_fan_of(counter, position, fan);
        if (own < fan) {
            prices = ck_size_bounds(counter->run, position.secrets.count, own, position.left - 1);
            scan = (ck_scan){position, prices, limit, .enough = scan.limit};
            ck_scan_all(counter, &scan);
        }
    }
    return scan.limit < limit ? count + scan.limit : wanted;
}
