#include "rules.h"

pw_status pw_list_families(pw_task *task, const pw_game *game, const pw_families **families) {
    PW_ENTER(task);
    *families = game->rules->list_families(task, game);
    return PW_OK;
}

pw_status pw_sample_secrets(pw_task *task, const pw_game *game, pw_rows rows, size_t population,
                            uint64_t seed, pw_sample *sample) {
    PW_ENTER(task);
    *sample = game->rules->sample(task, game, rows, population, seed);
    return PW_OK;
}

pw_status pw_enumerate_secrets(pw_task *task, const pw_game *game, pw_rows rows, pw_quota quota,
                               pw_sample *sample) {
    PW_ENTER(task);
    *sample = game->rules->enumerate(task, game, rows, quota);
    return PW_OK;
}

char *pw_write_digits(char mark, const uint8_t *digits, int count, char *text) {
    *text++ = mark;
    *text++ = '"';
    for (int i = 0; i < count; i++)
        *text++ = "0123456789abcdef"[digits[i]];
    *text++ = '"';
    return text;
}
