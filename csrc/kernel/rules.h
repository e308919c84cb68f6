// What a kind of game provides. Scoring is required, and each of the rest is a way to go faster.
#ifndef PW_RULES_H
#define PW_RULES_H

#include "cost.h"
#include "kernel.h"
#include "key.h"
#include "survey.h"

// A map from codes to codes that keeps all feedback. Its bytes are up to the game.
typedef struct {
    uint8_t bytes[32];
} pw_symmetry;

// Symmetries that map one set of secrets onto itself.
typedef struct pw_group pw_group;

// A set of secrets and its image under a symmetry have the same least total. If the image is the
// set itself, a guess and its image are equally good. A symmetry that is missed only costs time.
// With weights, each secret takes its weight along to its image.
typedef struct {
    // The key of the set's image under a symmetry that is chosen so that sets which are images of
    // each other nearly always get the same key.
    pw_key (*standard_key)(pw_task *task, const pw_game *game, pw_codes secrets,
                           pw_symmetry *chosen);
    // The symmetry that takes a set a to a set b, given those that take each to a common third set.
    pw_symmetry (*between)(const pw_game *game, const pw_symmetry *a, const pw_symmetry *b);
    // The result lives in the task.
    const pw_group *(*find_group)(pw_task *task, const pw_game *game, pw_codes secrets);
    // False only if the group maps this guess to a lower one.
    bool (*is_lowest)(pw_task *task, const pw_game *game, const pw_group *group, pw_code guess);
    // Fills `out` with up to PW_MAX_GENERATORS symmetries that generate the group, and counts them.
    int (*generators)(const pw_game *game, const pw_group *group, pw_symmetry *out);
    // Writes a symmetry as a proof spells it, and returns the end of the text.
    char *(*write)(const pw_game *game, const pw_symmetry *symmetry, char *text);
    // Would a player see at a glance that a guess and its image are alike? Then a ranking has one.
    bool are_plain;
} pw_symmetries;

// Writes a mark, and then a permutation in quotes, as a proof spells it.
char *pw_write_digits(char mark, const uint8_t *digits, int count, char *text);

enum { PW_MAX_GENERATORS = 100 };

typedef struct {
    const pw_code *guesses;
    const uint16_t *feedbacks;
    size_t count;
} pw_rows;

// Some of the secrets that fit.
typedef struct {
    pw_codes found; // Distinct, in no useful order. They live in the task.
    double scale;   // How many secrets each stands for. If it is 1, these are all of them.
} pw_sample;

typedef struct {
    uint64_t work;
    size_t least, most;
} pw_quota;

enum { PW_MAX_CLUSTERS = 4 };

typedef struct {
    uint32_t *members; // Ascending indices into the secrets that it was found in.
    uint32_t count;
} pw_cluster;

struct pw_rules {
    bool (*is_code)(const pw_game *game, pw_code code);
    // Writes 2 * length numbers for each code, in the form that `score` reads.
    void (*spell)(const pw_game *game, pw_codes codes, pw_spelling *out);
    void (*score)(const pw_game *game, const pw_scoring *job);

    // Any of the following may be NULL.

    // The feedback of one pair, where that is quicker than a vector for a handful of secrets.
    int (*score_pair)(const pw_game *game, pw_code guess, pw_code secret);
    // The guesses that hard mode allows after one more row. A game without this has no hard mode.
    pw_codes (*keep_hard)(pw_task *task, const pw_game *game, pw_codes guesses, pw_code guess,
                          int feedback);
    // With `keep_hard`: a key that is the same for rows that demand the same of later guesses.
    pw_key (*demands_key)(const pw_game *game, pw_code guess, int feedback);
    // In normal mode: the guesses, less some that get the same feedback as a lower one from each of
    // these secrets. The secrets themselves stay.
    pw_codes (*drop_twins)(pw_task *task, const pw_game *game, pw_codes guesses, pw_codes secrets);
    // In normal mode: the guesses, less some that are no better than another for these secrets or
    // any subset of them. The secrets themselves stay.
    pw_codes (*drop_dominated)(pw_task *task, const pw_game *game, pw_codes guesses,
                               pw_codes secrets);
    const pw_symmetries *symmetries;
    // Finds sets of more than `least` secrets that are so alike that a guess can tell only a few of
    // them apart. Returns how many, at most PW_MAX_CLUSTERS and the largest first. They live in the
    // task.
    size_t (*find_clusters)(pw_task *task, const pw_game *game, pw_codes secrets, size_t least,
                            pw_cluster *clusters);

    // The result lives as long as the task, and threads may share it.
    const pw_families *(*list_families)(pw_task *task, const pw_game *game);
    // Reports to the leader each guess of the game that could beat the best one so far.
    void (*scan_families)(pw_task *task, const pw_game *game, const pw_families *families,
                          const pw_greedy_rule *rule, pw_codes secrets, bool secrets_offered,
                          pw_leader *leader);
    const pw_surveyor *surveyor;

    // Writes all the secrets, or all the guesses, where the game computes them from its size.
    void (*list_codes)(const pw_game *game, bool secrets, pw_code *out);
    // Finds secrets that fit some rows, each as likely as any other, with at most `population`
    // partial ones at a time.
    pw_sample (*sample)(pw_task *task, const pw_game *game, pw_rows rows, size_t population,
                        uint64_t seed);
    // Goes through the secrets that fit in some order, and stops early only once it has both spent
    // `work` and found `least` of them, or has found `most`.
    pw_sample (*enumerate)(pw_task *task, const pw_game *game, pw_rows rows, pw_quota quota);
};

// Entry points for those that are called on their own.
pw_status pw_list_families(pw_task *task, const pw_game *game, const pw_families **families);
pw_status pw_sample_secrets(pw_task *task, const pw_game *game, pw_rows rows, size_t population,
                            uint64_t seed, pw_sample *sample);
pw_status pw_enumerate_secrets(pw_task *task, const pw_game *game, pw_rows rows, pw_quota quota,
                               pw_sample *sample);

#endif
