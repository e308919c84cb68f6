// Counting the distinct feedbacks in each lane, where there are many kinds.

// A large table outgrows the CPU's caches, and a scan reads more rows than the CPU follows itself.
enum { AHEAD = 4 * PW_MAX_WIDTH };

// A number in each lane. `high` is used only where one byte cannot hold it.
typedef struct {
    vec low, high;
} two_planes;

OP vec same(bool large, two_planes a, two_planes b) {
    return large ? both(equal(a.low, b.low), equal(a.high, b.high)) : equal(a.low, b.low);
}

// Zero just where the two are the same. The least of several is zero where any is, and unlike a
// comparison, that takes no detour through AVX-512's masks.
OP vec differ(bool large, two_planes a, two_planes b) {
    return large ? either(sub(a.low, b.low), sub(a.high, b.high)) : sub(a.low, b.low);
}

// There are too many kinds of feedback for counters in registers, but most positions have few
// secrets. So this counts the rows that equal an earlier one, four at a time to share the loads.
// It may stop once every lane has `enough` of them.
OP vec count_repeats(bool two_bytes, const pw_losses *job, size_t lane, vec enough) {
    enum { BATCH = 4 };
    two_planes rows[PW_BYTE_MAX + BATCH];
    vec repeats = splat(0);
    size_t ahead = lane + AHEAD < job->end ? AHEAD : 0;
    for (size_t first = 0; first < job->count; first += BATCH) {
        vec fresh[BATCH];
        two_planes batch[BATCH];
        PW_UNROLL
        for (size_t i = 0; i < BATCH; i++) {
            const uint8_t *row = job->rows[pw_min(first + i, job->count - 1)] + lane;
            pw_prefetch(row + ahead);
            batch[i] = (two_planes){load(row), two_bytes ? load(row + job->high) : splat(0)};
            rows[first + i].low = batch[i].low;
            if (two_bytes)
                rows[first + i].high = batch[i].high;
            fresh[i] = splat(1);
            PW_UNROLL
            for (size_t j = 0; j < i; j++)
                fresh[i] = least(fresh[i], differ(two_bytes, batch[i], batch[j]));
        }
        for (size_t earlier = 0; earlier < first; earlier++) {
            PW_UNROLL
            for (size_t i = 0; i < BATCH; i++)
                fresh[i] = least(fresh[i], differ(two_bytes, batch[i], rows[earlier]));
        }
        PW_UNROLL
        for (size_t i = 0; i < BATCH; i++)
            repeats = first + i < job->count ? add(repeats, sub(splat(1), fresh[i])) : repeats;
        if (at_most_bits(enough, repeats) == pw_low_bits(WIDTH))
            break;
    }
    return repeats;
}

OP vec weigh_vector(bool two_bytes, const pw_losses *job, size_t lane, const uint32_t *weights,
                    uint32_t *out) {
    two_planes rows[PW_BYTE_MAX];
    uint32_t sums[WIDTH] = {0};
    vec repeats = splat(0);
    for (size_t i = 0; i < job->count; i++) {
        const uint8_t *row = job->rows[i] + lane;
        two_planes own = {load(row), two_bytes ? load(row + job->high) : splat(0)};
        vec fresh = splat(1), also = splat(1); // Two chains, so that neither waits for the other.
        rows[i] = own;
        for (size_t earlier = i % 2; earlier < i; earlier += 2) {
            fresh = least(fresh, differ(two_bytes, own, rows[earlier]));
            also = least(also, differ(two_bytes, own, rows[earlier + 1]));
        }
        fresh = least(least(fresh, also), i % 2 ? differ(two_bytes, own, rows[0]) : splat(1));
        vec seen = sub(fresh, splat(1));
        repeats = sub(repeats, seen);
        int8_t masks[WIDTH];
        store((uint8_t *)masks, seen);
        for (int each = 0; each < WIDTH; each++)
            sums[each] += (uint32_t)(int32_t)masks[each] & weights[i];
    }
    memcpy(out, sums, sizeof sums);
    return repeats;
}

static TARGET void weigh_repeats(pw_losses *job, const uint32_t *weights, uint32_t *sums) {
    vec fewest = splat(PW_BYTE_MAX);
    for (size_t lane = 0; lane < job->end; lane += WIDTH)
        fewest = least(fewest, job->high ? weigh_vector(true, job, lane, weights, sums + lane)
                                         : weigh_vector(false, job, lane, weights, sums + lane));
    uint8_t repeats[WIDTH];
    store(repeats, fewest);
    job->most_parts = 0;
    for (int lane = 0; lane < WIDTH; lane++)
        job->most_parts = (uint8_t)pw_max(job->most_parts, job->count - repeats[lane]);
}

OP vec largest_part(bool two_bytes, const pw_losses *job, size_t lane) {
    two_planes rows[PW_BYTE_MAX];
    vec largest = splat(0);
    for (size_t i = 0; i < job->count; i++) {
        const uint8_t *row = job->rows[i] + lane;
        rows[i] = (two_planes){load(row), two_bytes ? load(row + job->high) : splat(0)};
        vec size = splat(1);
        for (size_t earlier = 0; earlier < i; earlier++)
            size = sub(size, same(two_bytes, rows[i], rows[earlier]));
        largest = most(largest, size);
    }
    return largest;
}

static TARGET void find_largest(pw_losses *job) {
    vec smallest = splat(PW_BYTE_MAX);
    for (size_t lane = 0; lane < job->end; lane += WIDTH) {
        vec largest = job->high ? largest_part(true, job, lane) : largest_part(false, job, lane);
        store(job->out + lane, largest);
        smallest = least(smallest, largest);
    }
    uint8_t sizes[WIDTH];
    store(sizes, smallest);
    job->least = PW_BYTE_MAX;
    for (int lane = 0; lane < WIDTH; lane++)
        job->least = (uint8_t)pw_min(job->least, sizes[lane]);
}
