// What the size of a set tells of its total. docs/proofs.md argues it.
#ifndef PW_SIZES_H
#define PW_SIZES_H

#include "node.h"

// A tree in which no guess has more than `fan` losing replies wins at most 1, fan, fan^2 ... games
// on its first, second, third ... guess. Filling those levels in order bounds the total.
static inline pw_total pw_size_bound(uint32_t secrets, int fan, int left) {
    int64_t total = 0, level = 1;
    for (int64_t rest = secrets; rest > 0; rest -= level, level *= fan) {
        if (!left || total >= PW_NEVER - rest)
            return PW_NEVER;
        left = pw_one_less(left);
        total += rest;
    }
    return (pw_total)total;
}

// The secrets that a tree of `levels` guesses can hold, up to `most`.
static inline size_t pw_room_in(int levels, int fan, size_t most) {
    size_t room = 0;
    for (; levels > 0 && room < most; levels--)
        room = 1 + room * (size_t)fan;
    return pw_min(room, most);
}

// A part's size adds to a guess's bound only if two guesses cannot find all its secrets. In a small
// set only poor guesses leave such a part, so there it is enough to count the parts, which is
// several times cheaper than finding their sizes. Under a limit the sizes pay sooner, as each guess
// that they rule out need not be tried.
static inline bool pw_sizes_pay(const pw_node *node, pw_total limit) {
    return 2 * node->count > (limit ? 3 : 5) * (1 + (uint32_t)node->fan);
}

#endif
