#include "rules.h"

#include <stdlib.h>
#include <string.h>

static int by_name(const void *a, const void *b) {
    return ck_compare(**(const ck_text *const *)a, **(const ck_text *const *)b);
}

ck_code ck_code_named(const ck_game *game, const ck_json *name) {
    if (name->kind != CK_STRING)
        return CK_NO_CODE;
    const ck_text *wanted = &name->text;
    const ck_text *const *found =
        bsearch(&wanted, game->sorted_names, game->codes.count, sizeof wanted, by_name);
    return found ? (ck_code)(*found - game->names) : CK_NO_CODE;
}

ck_label ck_shown(ck_text name) {
    ck_label label = {{0}};
    for (size_t i = 0, end = 0; i < name.length && i < CK_MAX_NAME; i++) {
        uint32_t character = name.at[i];
        bool is_control = character < 0x20 || (character >= 0x7F && character < 0xA0);
        bool is_separator = character == 0x2028 || character == 0x2029;
        bool is_surrogate = character >= 0xD800 && character < 0xE000;
        if (is_control || is_separator || is_surrogate)
            character = '?';
        int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
        label.text[end++] = (char)((more ? 0xFF80u >> more : 0) | character >> 6 * more);
        while (more--)
            label.text[end++] = (char)(0x80 | (character >> 6 * more & 0x3F));
    }
    return label;
}

const ck_text *ck_read_names(ck_run *run, const ck_json *list, size_t most) {
    ck_text *names = CK_NEW(run, lasting, ck_text, ck_list(run, list, most)->count);
    for (size_t i = 0; i < list->count; i++) {
        ck_text name = ck_string(run, list->items[i]);
        uint32_t *copy = CK_NEW(run, lasting, uint32_t, name.length);
        names[i] = (ck_text){memcpy(copy, name.at, name.length * sizeof *copy), name.length};
    }
    ck_expect(run, list->count, "a list is empty");
    return names;
}

const ck_text **ck_sort_names(ck_run *run, const ck_text *names, size_t count) {
    const ck_text **sorted = CK_NEW(run, lasting, const ck_text *, count);
    for (size_t i = 0; i < count; i++)
        sorted[i] = &names[i];
    qsort((void *)sorted, count, sizeof *sorted, by_name);
    for (size_t i = 1; i < count; i++)
        ck_expect(run, ck_compare(*sorted[i - 1], *sorted[i]), "a list repeats a name");
    return sorted;
}

void ck_set_codes(ck_run *run, ck_game *game, const ck_text *names, size_t count) {
    ck_code *codes = CK_NEW(run, lasting, ck_code, count);
    for (size_t i = 0; i < count; i++)
        codes[i] = (ck_code)i;
    game->codes = (ck_set){codes, count};
    game->names = names;
    game->sorted_names = ck_sort_names(run, names, count);
}

void ck_read_secrets(ck_run *run, ck_game *game, const ck_json *list) {
    ck_code *secrets = CK_NEW(run, lasting, ck_code, ck_list(run, list, CK_MAX_CODES)->count);
    for (size_t i = 0; i < list->count; i++) {
        secrets[i] = ck_code_named(game, list->items[i]);
        ck_expect(run, secrets[i] != CK_NO_CODE, "a secret is not a guess");
        ck_expect(run, !i || secrets[i - 1] < secrets[i],
                  "the secrets are repeated, or not in the order of the guesses");
    }
    ck_expect(run, list->count, "a list is empty");
    game->secrets = (ck_set){secrets, list->count};
}

bool ck_read_permutation(ck_run *run, const ck_json *digits, int count, uint8_t *out) {
    ck_text text = ck_string(run, digits);
    uint32_t seen = 0;
    for (size_t i = 0; i < text.length; i++) {
        uint32_t number = text.at[i] - '0', letter = (text.at[i] | 0x20) - 'a';
        ck_expect(run, number < 10 || letter < 6, "it is cut off, or not in a proof's form");
        out[i % CK_MAX_COLORS] = (uint8_t)(number < 10 ? number : 10 + letter);
        seen |= UINT32_C(1) << out[i % CK_MAX_COLORS];
    }
    return text.length == (size_t)count && seen == (UINT32_C(1) << count) - 1;
}
