// The checker without Python:  cc -O3 *.c -o check && gzip -dcf proof.jsonl.gz | ./check
//
// It exits 0 if the proof is valid, 1 if it is not, and 2 if it cannot be read. C has no tables of
// Unicode, so this program takes pegs and words only in ASCII. A table's names may be any text.
#include <ctype.h>
#include <stdio.h>

#include "checker.h"

static int read_input(void *file, char *buffer, int size) {
    size_t got = fread(buffer, 1, (size_t)size, file);
    return ferror(file) ? -1 : (int)got;
}

static int categorize(void *file, uint32_t character) {
    (void)file;
    if (character > 127)
        return -1;
    return isalpha((int)character) ? CK_LETTER : isdigit((int)character) ? CK_DIGIT : CK_OTHER;
}

static int announce(void *file, const char *line, size_t length) {
    (void)file;
    return printf("%.*s\n", (int)length, line);
}

static int go_on(void *file, uint64_t step, uint64_t guesses) {
    (void)file, (void)step, (void)guesses;
    return 0;
}

int main(void) {
    ck_verdict verdict =
        ck_check(&(ck_host){stdin, read_input, categorize, announce, go_on, SIZE_MAX, CK_WHOLE});
    unsigned long long line = verdict.line;
    if (verdict.outcome == CK_VALID)
        puts("VALID");
    else if (verdict.outcome == CK_INVALID)
        printf("INVALID line %llu: %s\n", line, verdict.reason);
    else if (verdict.outcome == CK_MALFORMED)
        fprintf(stderr, "line %llu: %s\n", line, verdict.reason);
    else
        fprintf(stderr, "line %llu: cannot read on, or the game is not in ASCII\n", line);
    return verdict.outcome == CK_VALID ? 0 : verdict.outcome == CK_INVALID ? 1 : 2;
}
