// The fast checker as a target for libFuzzer. `make fuzz` runs it.
#include <string.h>

#include "checker.h"

typedef struct {
    const uint8_t *data;
    size_t left;
    int polls;
} input;

static int read_some(void *context, char *buffer, int size) {
    input *in = context;
    size_t count = in->left < (size_t)size ? in->left : (size_t)size;
    memcpy(buffer, in->data, count);
    in->data += count;
    in->left -= count;
    return (int)count;
}

// Any answers will do, so long as each kind occurs.
static int categorize(void *context, uint32_t character) {
    (void)context;
    return character < '0' ? CK_OTHER : character / 128 == 6 ? CK_MARK : CK_LETTER;
}

static int announce(void *context, const char *line, size_t length) {
    (void)context;
    return line[length];
}

// A few bytes can name a large game, which is slow to check and no fault.
static int stop_soon(void *context, uint64_t line, uint64_t guesses) {
    (void)line, (void)guesses;
    return ((input *)context)->polls++ ? -1 : 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ck_check(&(ck_host){&(input){data, size, 0}, read_some, categorize, announce, stop_soon,
                        SIZE_MAX, CK_WHOLE});
    return 0;
}
