// The survey of kernel/survey.h for pegs, over the color families of families.h.
//
// The secrets with c colors in common with a family fall into c + 1 parts at most, by their blacks.
// Where c is all the pegs, one of them may be the win, and the others fall into c - 1 parts.
#ifndef PW_PEG_SURVEY_H
#define PW_PEG_SURVEY_H

#include "families.h"

typedef struct pw_peg_survey {
    pw_survey survey;
    const pw_game *game;
    const pw_families *families;
    pw_codes secrets;
    pw_levels levels;
    unsigned absent; // A bit for each color that is in no secret.
    pw_spelling *spelled;
    uint8_t *planes;  // For each vector of secrets, the pegs and then the holds of peg_planes.
    uint8_t *commons; // Each secret's colors in common with the open family.
    const pw_spelling **grouped; // Room for all the secrets in each group.
    int16_t *member_losses;      // Room for the largest family.
} pw_peg_survey;

// Does a guess's loss depend on the sizes of its parts, and not just on their number?
static inline bool pw_needs_sizes(const pw_peg_survey *self) {
    size_t count = self->secrets.count;
    return self->levels.count || (size_t)self->levels.room < count || count > PW_BYTE_MAX;
}

extern const pw_surveyor pw_peg_surveyor;

#endif
