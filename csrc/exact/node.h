// Positions inside the exact search, and the tables of feedback that they are read from.
#ifndef PW_NODE_H
#define PW_NODE_H

#include "cache.h"
#include "kernel/rules.h"
#include "legality.h"

enum { PW_UNCAPPED = 255 };

typedef enum {
    PW_LEAST_TOTAL,
    PW_ANY_TREE, // Settle for the first tree within the cap.
} pw_goal;

// One search. Its threads share this, and nothing else.
typedef struct {
    const pw_game *game;
    pw_cache *cache;
    pw_goal goal;
    int cap;            // On the guesses of a whole game, or PW_UNCAPPED.
    size_t width;       // Try only this many guesses in a position; 0 for all.
    size_t table_bytes; // The most that one table of more than PW_BYTE_MAX secrets may take.
    // If not 0, the cap may be missed: a secret that is not found in time costs its guesses, and
    // this many more. Times the weight of all secrets, it must stay under 2^56.
    pw_total penalty;
    const pw_families *families; // Or NULL. They need all guesses to be legal, and no penalty.
} pw_search;

// The secrets of a node that give one feedback.
typedef struct {
    pw_key key;
    uint32_t count, first; // `first` starts a chain through pw_branching.next.
    int feedback;
    pw_bound bound;
} pw_branch;

// One thread's part of a search.
typedef struct {
    pw_task *task;
    const pw_game *game;
    const pw_search *search;
    // Do the secrets alone tell the legal guesses? True in normal mode, and in strict mode when the
    // legal guesses are the secrets, unless weights have put those in another order.
    bool sets_suffice;
    const pw_symmetries *symmetries; // NULL unless the game has them, and `sets_suffice`.
    // Do secrets have weights, or a penalty? Then they go heaviest first, and weighted.h bounds
    // them.
    bool weighted;
    const pw_greedy_rule *largest_part; // If the search has families and a cap.
    const pw_surveyor *surveyor;        // If guesses come from surveys, and not from tables.
    pw_key cap_keys[PW_UNCAPPED + 1];
    pw_legal_memo *memo; // Unless `sets_suffice`.
    unsigned tries;
    pw_branch *slots; // By feedback. All zero between uses.
} pw_worker;

// Lanes up to `end`, none of which splits the table's secrets into more than `most_parts` parts.
typedef struct {
    size_t end;
    int most_parts;
} pw_tier;

// The feedback of some guesses from some secrets. A subtree works on a table of its own, which
// leaves out what no longer matters there and so stays in the CPU's cache.
typedef struct {
    pw_codes secrets, guesses;
    pw_key guesses_key;        // Unless `sets_suffice`.
    const int64_t *weights;    // Of each secret, if the search is `weighted`.
    pw_key *keys;              // Of each secret.
    const pw_code *lane_codes; // The guesses again, in the order of the lanes.
    uint32_t *lanes;           // The lane of each secret, which is in the first tier.
    pw_tier *tiers;            // By falling number of parts. The last one ends with the lanes.
    size_t stride, high;       // As in pw_scoring.
    uint8_t *rows;             // rows[secret * stride + lane], or NULL where that would be too big.
} pw_table;

typedef struct {
    const pw_table *table;
    const pw_survey *survey; // Of just these secrets, if one has been made.
    const uint32_t *members; // Ascending indices into the table's secrets.
    uint32_t count;
    int left;        // Guesses that remain, or PW_UNCAPPED.
    int played;      // Guesses so far.
    int fan;         // No guess splits this set, or a subset, into more parts besides the win.
    pw_total enough; // The caller has no use for a higher bound, so a scan may stop at this one.
    pw_key key;      // Of the secrets alone.
    pw_code guess;   // The row that led here, if `pending`.
    int feedback;
    bool any_tree;   // Is the question only whether some tree keeps the cap?
    bool exhaustive; // Keep the guesses that others dominate: the checker knows no such rule.
    bool pending;    // The table still holds guesses that this row has made illegal.
} pw_node;

// A guess, and its lane in a node's table.
typedef struct {
    pw_code guess;
    size_t lane;
} pw_move;

#define PW_NO_LANE SIZE_MAX

static inline pw_move pw_move_in(const pw_table *table, size_t lane) {
    return (pw_move){table->lane_codes[lane], lane};
}

// A node split by one guess.
typedef struct {
    const pw_node *node;
    pw_code guess;
    pw_branch *at; // The win is left out.
    size_t count;
    uint32_t *next;
    bool wins;
} pw_branching;

// Sets up a worker, and returns the node of a position.
pw_node pw_root(pw_worker *worker, pw_task *task, const pw_search *search, pw_position position);

static inline bool pw_has_tiers(const pw_table *table) {
    return table->lane_codes != table->guesses.at;
}

pw_codes pw_secrets_of(pw_worker *worker, const pw_node *node);

// The guesses of a node's table, less twins of lower ones, unless the node is `exhaustive`.
pw_codes pw_unlike_guesses(pw_worker *worker, const pw_node *node);

// Moves a node to a new table of just its secrets, and of these guesses.
void pw_tabulate(pw_worker *worker, pw_node *node, pw_codes guesses);

// The same, with the lanes in tiers. parts[i] is at least the number of parts of guesses.at[i].
void pw_tabulate_in_tiers(pw_worker *worker, pw_node *node, pw_codes guesses, const uint8_t *parts);

// Takes out of the node's table the guesses that its last row has made illegal. This is put off
// until a node's guesses are needed, and every function that reads them requires it.
void pw_drop_illegal(pw_worker *worker, pw_node *node);

// The key of all that a node's total depends on.
pw_key pw_position_key(const pw_worker *worker, const pw_node *node);

// A set's key, with what matters of the cap. n secrets never need more than n guesses.
static inline pw_key pw_capped_key(const pw_worker *worker, pw_key key, uint32_t count, int left) {
    return pw_key_add(key, worker->cap_keys[(uint32_t)left < count ? left : PW_UNCAPPED]);
}

// Which guesses a lookahead tries depends on their codes, so there a set and its image may differ.
static inline bool pw_shares_with_images(const pw_worker *worker) {
    return worker->symmetries && !worker->search->width;
}

// A key that the node shares with its images.
pw_key pw_shared_key(pw_worker *worker, const pw_node *node, pw_symmetry *symmetry);

// The symmetries that map the node onto itself, in a game that has any.
const pw_group *pw_group_of(pw_worker *worker, const pw_node *node);

static inline int64_t pw_weight_of(const pw_node *node, size_t member) {
    return node->table->weights[node->members[member]];
}

static inline int pw_one_less(int left) { return left == PW_UNCAPPED ? left : left - 1; }

// Splits by any guess of the game, which need not have a lane. The bounds are left to the caller.
pw_branching pw_branch_out(pw_worker *worker, const pw_node *node, pw_move move);
pw_node pw_child(pw_worker *worker, const pw_branching *branching, const pw_branch *branch);

#endif
