#include "colors.h"

#include <string.h>

#include "kernel/weights.h"

static bool swap_preserves(pw_task *task, const pw_game *game, pw_codes secrets, int a, int b) {
    for (size_t i = 0; i < secrets.count; i++) {
        pw_code swapped = secrets.at[i];
        pw_spend(task, 32 * PW_NS);
        for (int shift = 0; shift < 4 * game->length; shift += 4) {
            int color = swapped >> shift & 15;
            swapped ^= (pw_code)(color == a || color == b ? a ^ b : 0) << shift;
        }
        if (!pw_holds_alike(game, secrets, secrets.at[i], swapped))
            return false;
    }
    return true;
}

pw_color_classes pw_classify_colors(pw_task *task, const pw_game *game, pw_codes secrets) {
    static const uint32_t never[PW_MAX_LENGTH];
    uint32_t uses[PW_MAX_COLORS][PW_MAX_LENGTH] = {{0}};
    for (size_t i = 0; i < secrets.count; i++)
        for (int place = 0; place < game->length; place++)
            uses[pw_peg(game, secrets.at[i], place)][place]++;
    pw_spend(task, (2 * secrets.count * (size_t)game->length + 500) * PW_NS);

    pw_color_classes classes = {.trivial = true};
    for (int color = 0; color < pw_colors(game); color++) {
        bool absent = !memcmp(uses[color], never, sizeof never);
        classes.first[color] = (int8_t)color;
        classes.next[color] = -1;
        // Being interchangeable is transitive, so the last color of each class speaks for it.
        for (int last = 0; last < color; last++) {
            if (classes.next[last] >= 0 || memcmp(uses[color], uses[last], sizeof never) ||
                !(absent || swap_preserves(task, game, secrets, last, color)))
                continue;
            classes.first[color] = classes.first[last];
            classes.next[last] = (int8_t)color;
            classes.follows[color] = 1u << last;
            classes.needless |= (unsigned)(absent && pw_guesses_repeat(game)) << color;
            classes.trivial = false;
            break;
        }
    }
    return classes;
}

pw_code pw_lowest_recoloring(const pw_game *game, const pw_color_classes *classes, pw_code code) {
    if (classes->trivial)
        return code;
    int8_t image[PW_MAX_COLORS], unused[PW_MAX_COLORS];
    memset(image, -1, sizeof image);
    memcpy(unused, classes->first, sizeof unused);
    pw_code lowest = 0;
    for (int place = 0; place < game->length; place++) {
        int color = pw_peg(game, code, place), first = classes->first[color];
        if (classes->needless >> color & 1)
            color = first;
        if (image[color] < 0) {
            image[color] = unused[first];
            unused[first] = classes->next[image[color]];
        }
        lowest = lowest << 4 | (pw_code)image[color];
    }
    return lowest;
}

bool pw_is_lowest_coloring(const pw_game *game, const pw_color_classes *classes, pw_code code) {
    uint32_t used = 0, early = 0;
    for (int place = 0; place < game->length; place++) {
        int color = pw_peg(game, code, place);
        early |= classes->follows[color] & ~used;
        used |= 1u << color;
    }
    return !(early | (used & classes->needless));
}

unsigned pw_absent_colors(pw_task *task, const pw_game *game, pw_codes secrets) {
    unsigned absent = (1u << pw_colors(game)) - 1;
    size_t i = 0;
    for (; i < secrets.count && absent; i++)
        for (int place = 0; place < game->length; place++)
            absent &= ~(1u << pw_peg(game, secrets.at[i], place));
    pw_spend(task, i * (size_t)game->length * PW_NS / 2);
    return absent;
}

pw_codes pw_drop_peg_twins(pw_task *task, const pw_game *game, pw_codes guesses, pw_codes secrets) {
    unsigned absent = pw_absent_colors(task, game, secrets);
    unsigned later = absent & (absent - 1); // All but the lowest.
    if (!later)
        return guesses;
    pw_color_classes classes = {.needless = pw_guesses_repeat(game) ? later : 0};
    for (unsigned color = 0, last = 0; color < PW_MAX_COLORS; color++)
        if (absent >> color & 1) {
            classes.follows[color] = last;
            last = 1u << color;
        }
    pw_code *kept = PW_NEW(task, pw_code, guesses.count);
    size_t count = 0;
    for (size_t i = 0; i < guesses.count; i++) {
        kept[count] = guesses.at[i];
        count += pw_is_lowest_coloring(game, &classes, guesses.at[i]);
    }
    pw_spend(task, guesses.count * (size_t)game->length * PW_NS / 2);
    return (pw_codes){kept, count};
}
