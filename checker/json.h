// Reading a line of JSON. A value that is not what a function expects makes the proof malformed.
#ifndef CK_JSON_H
#define CK_JSON_H

#include "run.h"

// Unicode code points.
typedef struct {
    const uint32_t *at;
    size_t length;
} ck_text;

typedef enum { CK_NULL, CK_INTEGER, CK_STRING, CK_LIST, CK_OBJECT, CK_UNUSABLE } ck_kind;

typedef struct ck_json ck_json;
struct ck_json {
    ck_kind kind; // A proof has no use for booleans, fractions and huge numbers.
    int64_t integer;
    ck_text text;
    ck_json **items; // Those of an object are sorted by key.
    size_t count;
    ck_text key;       // If it is in an object.
    ck_json *previous; // The item before it, in the order of the text.
};

// The value lives in the scratch arena.
const ck_json *ck_parse(ck_run *run, const char *line, size_t length);

// These return the member of an object. If it has none, the first two return NULL.
const ck_json *ck_find(ck_run *run, const ck_json *object, const char *key);
const ck_json *ck_find_text(ck_run *run, const ck_json *object, ck_text key);
const ck_json *ck_member(ck_run *run, const ck_json *object, const char *key);

// The name is for the message.
int64_t ck_integer(ck_run *run, const ck_json *value, const char *name, int64_t least,
                   int64_t most);
int64_t ck_integer_at(ck_run *run, const ck_json *object, const char *key, int64_t least,
                      int64_t most);

ck_text ck_string(ck_run *run, const ck_json *value);
const ck_json *ck_list(ck_run *run, const ck_json *value, size_t most);
const ck_json *ck_pair(ck_run *run, const ck_json *value);

// Is the value this ASCII string?
bool ck_is(const ck_json *value, const char *text);

// Orders by code point, as strcmp does.
int ck_compare(ck_text a, ck_text b);

#endif
