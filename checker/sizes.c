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
    for (size_t size = 1; size <= secrets; size++)
        bounds[size] = ck_size_bound(size, fan, left);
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

// With n secrets, a price of n - 1 takes a secret that separates the others, and there is none if n
// is more than the feedbacks. Every other guess has a price of n at least.
ck_scan ck_try_secrets(ck_counter *counter, ck_position position, const int64_t *prices) {
    int64_t count = (int64_t)position.secrets.count;
    ck_scan scan = {position, prices, .limit = CK_ENDLESS, .enough = count - 1};
    if (count <= counter->game->feedbacks + 1)
        ck_scan_some(counter, &scan, position.secrets);
    scan.enough = count;
    return scan;
}

int64_t ck_first_bound(const ck_scan *scan) {
    return 2 * (int64_t)scan->position.secrets.count - (scan->limit < scan->enough);
}

// A price of n or less comes from parts of one or two secrets, whose size bound needs no fan.
bool ck_is_final(const ck_scan *scan) { return scan->limit <= scan->enough; }

int64_t ck_scanned_bound(ck_counter *counter, ck_scan scan, size_t fan) {
    ck_set secrets = scan.position.secrets;
    ck_scan_all(counter, &scan);
    if (scan.limit == CK_ENDLESS)
        return CK_ENDLESS;
    // A lower fan lowers no price. It is no lower than the number of parts of the cheapest guess,
    // and so raises that guess's price only if a part is larger than one more than that.
    ck_parts parts = ck_split(counter, secrets, scan.last);
    bool may_rise = parts.at[parts.count - 1].secrets.count > parts.count + 1;
    size_t own = may_rise && parts.count < fan ? ck_fan_of(counter, scan.position, fan) : fan;
    if (own == fan)
        return (int64_t)secrets.count + scan.limit;
    scan.prices = ck_size_bounds(counter->run, secrets.count, own, scan.position.left - 1);
    scan.enough = scan.limit;
    scan.limit = CK_ENDLESS;
    return ck_scanned_bound(counter, scan, own);
}
