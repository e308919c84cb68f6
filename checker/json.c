#include "json.h"

#include <stdlib.h>
#include <string.h>

// A strategy nests twice for each guess.
enum { MAX_NESTING = 2 * CK_MAX_GUESSES + 100, LONGEST_KEY = 15 };

#define HUGE_NUMBER INT64_C(100000000000000000)

// The text ends with a 0, which matches nothing.
typedef struct {
    ck_run *run;
    const unsigned char *at;
} parser;

static void expect_form(ck_run *run, bool condition) {
    ck_expect(run, condition, "it is cut off, or not in a proof's form");
}

static bool skip(parser *in, const char *word) {
    size_t length = 0;
    while (word[length] && in->at[length] == (unsigned char)word[length])
        length++;
    if (!word[length])
        in->at += length;
    return !word[length];
}

static void skip_space(parser *in) {
    while (*in->at == ' ' || *in->at == '\t' || *in->at == '\r')
        in->at++;
}

static bool skip_mark(parser *in, const char *mark) {
    skip_space(in);
    return skip(in, mark);
}

// Stops counting at HUGE_NUMBER.
static int64_t parse_digits(parser *in) {
    const unsigned char *first = in->at;
    int64_t number = 0;
    for (; *in->at >= '0' && *in->at <= '9'; in->at++)
        number = number < HUGE_NUMBER ? 10 * number + (*in->at - '0') : number;
    expect_form(in->run, in->at > first);
    return number;
}

static void parse_number(parser *in, ck_json *value) {
    int sign = skip(in, "-") ? -1 : 1;
    int64_t size = skip(in, "0") ? 0 : parse_digits(in);
    value->kind = size < HUGE_NUMBER ? CK_INTEGER : CK_UNUSABLE;
    value->integer = sign * size;
    if (skip(in, ".")) {
        parse_digits(in);
        value->kind = CK_UNUSABLE;
    }
    if (skip(in, "e") || skip(in, "E")) {
        in->at += *in->at == '+' || *in->at == '-';
        parse_digits(in);
        value->kind = CK_UNUSABLE;
    }
}

static size_t place_in(parser *in, const char *choices) {
    const char *found = *in->at ? strchr(choices, *in->at++) : NULL;
    expect_form(in->run, found);
    return (size_t)(found - choices);
}

static uint32_t parse_hex(parser *in) {
    uint32_t unit = 0;
    for (int digit = 0; digit < 4; digit++) {
        size_t place = place_in(in, "0123456789abcdefABCDEF");
        unit = 16 * unit + (uint32_t)(place < 16 ? place : place - 6);
    }
    return unit;
}

static uint32_t parse_escape(parser *in) {
    if (!skip(in, "u"))
        return (uint32_t)"\"\\/\b\f\n\r\t"[place_in(in, "\"\\/bfnrt")];
    uint32_t high = parse_hex(in), low;
    parser ahead = *in;
    if (high / 1024 != 0xD800 / 1024 || !skip(&ahead, "\\u") ||
        (low = parse_hex(&ahead)) / 1024 != 0xDC00 / 1024)
        return high;
    *in = ahead;
    return 0x10000 + high % 1024 * 1024 + low % 1024;
}

static uint32_t parse_utf8(parser *in) {
    static const uint32_t least[] = {0x20, 0x80, 0x800, 0x10000};
    uint32_t character = *in->at++;
    int more = (character >= 0xC0) + (character >= 0xE0) + (character >= 0xF0);
    expect_form(in->run, character < 0x80 || (more && character < 0xF8));
    character &= more ? 0x3Fu >> more : 0x7F;
    for (int i = 0; i < more; i++) {
        expect_form(in->run, *in->at >> 6 == 2);
        character = character << 6 | (*in->at++ & 0x3Fu);
    }
    bool is_surrogate = character >= 0xD800 && character < 0xE000;
    expect_form(in->run, character >= least[more] && character < 0x110000 && !is_surrogate);
    return character;
}

// After the opening quote.
static ck_text parse_string(parser *in) {
    size_t bytes = 0, length = 0;
    while (in->at[bytes] && in->at[bytes] != '"')
        bytes += in->at[bytes] == '\\' && in->at[bytes + 1] ? 2 : 1;
    ck_spend(in->run, 4 * bytes);
    uint32_t *text = CK_NEW(in->run, scratch, uint32_t, bytes + 1);
    while (!skip(in, "\""))
        text[length++] = skip(in, "\\") ? parse_escape(in) : parse_utf8(in);
    return (ck_text){text, length};
}

static int by_key(const void *a, const void *b) {
    return ck_compare((*(ck_json *const *)a)->key, (*(ck_json *const *)b)->key);
}

static ck_json *parse_value(parser *in, int nesting);

// After the opening bracket.
static void parse_items(parser *in, ck_json *value, ck_kind kind, int nesting) {
    const char *closing = kind == CK_LIST ? "]" : "}";
    ck_json *last = NULL;
    expect_form(in->run, nesting < MAX_NESTING);
    for (value->kind = kind; !skip_mark(in, closing); value->count++) {
        ck_text key = {NULL, 0};
        expect_form(in->run, !last || skip(in, ","));
        if (kind == CK_OBJECT) {
            expect_form(in->run, skip_mark(in, "\""));
            key = parse_string(in);
            expect_form(in->run, skip_mark(in, ":"));
        }
        ck_json *item = parse_value(in, nesting + 1);
        item->key = key;
        item->previous = last;
        last = item;
    }
    value->items = CK_NEW(in->run, scratch, ck_json *, value->count);
    for (size_t i = value->count; i--; last = last->previous)
        value->items[i] = last;
    if (kind == CK_LIST)
        return;
    qsort(value->items, value->count, sizeof *value->items, by_key);
    for (size_t i = 1; i < value->count; i++)
        ck_expect(in->run, by_key(&value->items[i - 1], &value->items[i]), "a key is repeated");
}

static ck_json *parse_value(parser *in, int nesting) {
    ck_json *value = CK_NEW(in->run, scratch, ck_json, 1);
    ck_spend(in->run, 32);
    if (skip_mark(in, "\"")) {
        value->kind = CK_STRING;
        value->text = parse_string(in);
    } else if (skip(in, "[")) {
        parse_items(in, value, CK_LIST, nesting);
    } else if (skip(in, "{")) {
        parse_items(in, value, CK_OBJECT, nesting);
    } else if (skip(in, "null")) {
        value->kind = CK_NULL;
    } else if (skip(in, "true") || skip(in, "false") || skip(in, "NaN") || skip(in, "Infinity") ||
               skip(in, "-Infinity")) {
        value->kind = CK_UNUSABLE;
    } else {
        parse_number(in, value);
    }
    return value;
}

const ck_json *ck_parse(ck_run *run, const char *line, size_t length) {
    parser in = {run, (const unsigned char *)line};
    skip(&in, "\xEF\xBB\xBF"); // A byte-order mark.
    const ck_json *value = parse_value(&in, 0);
    skip_space(&in);
    expect_form(run, (const char *)in.at == line + length);
    return value;
}

const ck_json *ck_find_text(ck_run *run, const ck_json *object, ck_text key) {
    expect_form(run, object->kind == CK_OBJECT);
    ck_json wanted = {.key = key}, *pointer = &wanted;
    ck_json **found = bsearch(&pointer, object->items, object->count, sizeof pointer, by_key);
    return found ? *found : NULL;
}

const ck_json *ck_find(ck_run *run, const ck_json *object, const char *key) {
    uint32_t wide[LONGEST_KEY];
    size_t length = 0;
    for (; key[length]; length++)
        wide[length] = (uint32_t)key[length];
    return ck_find_text(run, object, (ck_text){wide, length});
}

const ck_json *ck_member(ck_run *run, const ck_json *object, const char *key) {
    const ck_json *member = ck_find(run, object, key);
    if (!member)
        ck_fail(run, CK_MALFORMED, "'%s' is missing or unknown", key);
    return member;
}

int64_t ck_integer(ck_run *run, const ck_json *value, const char *name, int64_t least,
                   int64_t most) {
    if (value->kind != CK_INTEGER || value->integer < least || value->integer > most)
        ck_fail(run, CK_MALFORMED, "%s: expected a whole number from %lld to %lld", name,
                (long long)least, (long long)most);
    return value->integer;
}

int64_t ck_integer_at(ck_run *run, const ck_json *object, const char *key, int64_t least,
                      int64_t most) {
    return ck_integer(run, ck_member(run, object, key), key, least, most);
}

ck_text ck_string(ck_run *run, const ck_json *value) {
    expect_form(run, value->kind == CK_STRING);
    return value->text;
}

const ck_json *ck_list(ck_run *run, const ck_json *value, size_t most) {
    if (value->kind != CK_LIST || value->count > most)
        ck_fail(run, CK_MALFORMED, "expected a list of at most %zu items", most);
    return value;
}

const ck_json *ck_pair(ck_run *run, const ck_json *value) {
    expect_form(run, ck_list(run, value, 2)->count == 2);
    return value;
}

bool ck_is(const ck_json *value, const char *text) {
    bool same = value->kind == CK_STRING && value->text.length == strlen(text);
    for (size_t i = 0; same && text[i]; i++)
        same = value->text.at[i] == (uint32_t)text[i];
    return same;
}

int ck_compare(ck_text a, ck_text b) {
    for (size_t i = 0; i < a.length && i < b.length; i++)
        if (a.at[i] != b.at[i])
            return a.at[i] < b.at[i] ? -1 : 1;
    return (a.length > b.length) - (a.length < b.length);
}
