// Counting the distinct feedbacks in each lane, where there are many kinds.

// A number in each lane. `high` is used only where one byte cannot hold it.
typedef struct {
    vec low, high;
} two_planes;

OP vec same(bool large, two_planes a, two_planes b) {
    return large ? both(equal(a.low, b.low), equal(a.high, b.high)) : equal(a.low, b.low);
}

// There are too many kinds of feedback for counters in registers, but most positions have few
// secrets. So this counts the rows that equal an earlier one, four at a time to share the loads.
// It may stop once every lane has `enough` of them.
OP vec count_repeats(bool two_bytes, const pw_losses *job, size_t lane, vec enough) {
    enum { BATCH = 4 };
    two_planes rows[PW_BYTE_MAX + BATCH];
    vec repeats = splat(0);
    for (size_t first = 0; first < job->count; first += BATCH) {
        vec seen[BATCH];
        two_planes batch[BATCH];
        PW_UNROLL
        for (size_t i = 0; i < BATCH; i++) {
            const uint8_t *row = job->rows[pw_min(first + i, job->count - 1)] + lane;
            batch[i] = (two_planes){load(row), two_bytes ? load(row + job->high) : splat(0)};
            rows[first + i].low = batch[i].low;
            if (two_bytes)
                rows[first + i].high = batch[i].high;
            seen[i] = splat(0);
            PW_UNROLL
            for (size_t j = 0; j < i; j++)
                seen[i] = either(seen[i], same(two_bytes, batch[i], batch[j]));
        }
        for (size_t earlier = 0; earlier < first; earlier++) {
            PW_UNROLL
            for (size_t i = 0; i < BATCH; i++)
                seen[i] = either(seen[i], same(two_bytes, batch[i], rows[earlier]));
        }
        PW_UNROLL
        for (size_t i = 0; i < BATCH; i++)
            repeats = first + i < job->count ? sub(repeats, seen[i]) : repeats;
        if (at_most_bits(enough, repeats) == pw_low_bits(WIDTH))
            break;
    }
    return repeats;
}
