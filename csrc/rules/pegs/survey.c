#include "survey.h"

#include "rules/kernels.h"

static const pw_peg_survey *of_pegs(const pw_survey *survey) {
    return (const pw_peg_survey *)survey;
}

// With three pegs a family fills six lanes of a vector at most, and a table is twice as fast.
static bool suits(const pw_game *game, const pw_families *families, pw_codes guesses) {
    return families->largest > 6 && guesses.count == pw_count_codes(game, pw_guesses_repeat(game));
}

static pw_survey *survey(pw_task *task, const pw_game *game, const pw_families *families,
                         pw_codes secrets, pw_levels levels) {
    size_t length = (size_t)game->length, planes = length * (1 + (size_t)pw_colors(game));
    size_t blocks = pw_round_up(families->count, PW_BLOCK) / PW_BLOCK;
    pw_peg_survey *self = PW_NEW(task, pw_peg_survey, 1);
    *self = (pw_peg_survey){
        .survey = {.losses = PW_NEW(task, int16_t, PW_BLOCK *blocks),
                   .least = PW_NEW(task, int16_t, blocks),
                   .fans = PW_NEW(task, uint8_t, PW_BLOCK *blocks),
                   .blocks = blocks},
        .game = game,
        .families = families,
        .secrets = secrets,
        .levels = levels,
        .absent = pw_absent_colors(task, game, secrets),
        .spelled = PW_NEW(task, pw_spelling, 2 * length * secrets.count),
        .planes = PW_NEW(task, uint8_t, pw_round_up(secrets.count, PW_MAX_WIDTH) * planes),
        .commons = PW_NEW(task, uint8_t, pw_round_up(secrets.count, PW_MAX_WIDTH)),
        .grouped = PW_NEW(task, const pw_spelling *, (length + 1) * secrets.count),
        .member_losses = PW_NEW(task, int16_t, pw_round_up(families->largest, PW_MAX_WIDTH)),
    };
    game->rules->spell(game, secrets, self->spelled);
    game->kernel->for_rules->survey_pegs(self);
    pw_spend(task, (secrets.count + 16) * (blocks * PW_BLOCK * game->pair_work / 2 + 8 * PW_NS) +
                       pw_round_up(secrets.count, PW_MAX_WIDTH) * game->lane_work);
    return &self->survey;
}

static pw_members open_family(pw_task *task, const pw_survey *survey, size_t index) {
    const pw_peg_survey *self = of_pegs(survey);
    const pw_family *family = &self->families->at[index];
    pw_members members = self->game->kernel->for_rules->open_peg_family(self, family);
    size_t lanes = pw_round_up(family->count, PW_MAX_WIDTH / 2);
    pw_spend(task, (self->secrets.count + 24) * (lanes * self->game->pair_work + 2 * PW_NS));
    return members;
}

static pw_code member(const pw_survey *survey, size_t family, size_t index) {
    const pw_peg_survey *self = of_pegs(survey);
    return pw_arrangement(self->game, &self->families->at[family], index);
}

static void score(pw_task *task, const pw_survey *survey, pw_code guess, uint16_t *feedbacks) {
    const pw_peg_survey *self = of_pegs(survey);
    pw_spelling spelled[2 * PW_MAX_LENGTH];
    self->game->rules->spell(self->game, (pw_codes){&guess, 1}, spelled);
    self->game->kernel->for_rules->score_surveyed_pegs(self, spelled, feedbacks);
    pw_spend(task, 2 * self->secrets.count * self->game->pair_work + 15 * PW_NS);
}

const pw_surveyor pw_peg_surveyor = {suits, survey, open_family, member, score};
