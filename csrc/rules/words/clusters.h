// Words that differ in one place only, such as fight, light, might and night.
#ifndef PW_WORD_CLUSTERS_H
#define PW_WORD_CLUSTERS_H

#include "words.h"

size_t pw_find_word_clusters(pw_task *task, const pw_game *game, pw_codes secrets, size_t least,
                             pw_cluster *clusters);

#endif
