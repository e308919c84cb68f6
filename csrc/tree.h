// A strategy, as its nodes in preorder.
#ifndef PW_TREE_H
#define PW_TREE_H

#include "game.h"

typedef struct {
    pw_code *guesses;
    uint16_t *feedbacks; // What the parent's guess got on the way here.
    uint8_t *depths;     // The number of this guess in the game, from 1.
    uint8_t *wins;       // Is the guess one of the secrets still possible?
    size_t count;
} pw_tree;

// Every guess of a sensible strategy wins or splits, so n secrets need fewer than 2n nodes.
static inline pw_tree pw_new_tree(pw_task *task, size_t secrets) {
    return (pw_tree){PW_NEW(task, pw_code, 2 * secrets), PW_NEW(task, uint16_t, 2 * secrets),
                     PW_NEW(task, uint8_t, 2 * secrets), PW_NEW(task, uint8_t, 2 * secrets), 0};
}

static inline void pw_add_node(pw_task *task, pw_tree *tree, pw_code guess, int feedback, int depth,
                               bool wins) {
    if (depth > PW_MAX_DEPTH)
        pw_fail(task, PW_TOO_DEEP);
    tree->guesses[tree->count] = guess;
    tree->feedbacks[tree->count] = (uint16_t)feedback;
    tree->depths[tree->count] = (uint8_t)depth;
    tree->wins[tree->count++] = wins;
}

#endif
