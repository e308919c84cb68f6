#include "game.h"

size_t pw_locate(pw_codes codes, pw_code code) {
    size_t at = 0;
    for (size_t count = codes.count; count > 1; count -= count / 2)
        at += codes.at[at + count / 2] <= code ? count / 2 : 0;
    return at;
}

bool pw_contains(pw_codes codes, pw_code code) {
    return codes.count && codes.at[pw_locate(codes, code)] == code;
}
