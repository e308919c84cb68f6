#include "families.h"

#include "rules/kernels.h"

typedef struct {
    pw_task *task;
    const pw_game *game;
    pw_families *families;
    uint8_t *free_planes;
} builder;

// Steps to the next arrangement in lexicographic order. False after the last.
static bool rearrange(uint8_t *pegs, int length) {
    int pivot = length - 2;
    while (pivot >= 0 && pegs[pivot] >= pegs[pivot + 1])
        pivot--;
    if (pivot < 0)
        return false;
    for (int left = pivot + 1, right = length - 1; left < right; left++, right--) {
        uint8_t peg = pegs[left];
        pegs[left] = pegs[right];
        pegs[right] = peg;
    }
    int larger = pivot + 1;
    while (pegs[larger] <= pegs[pivot])
        larger++;
    uint8_t peg = pegs[pivot];
    pegs[pivot] = pegs[larger];
    pegs[larger] = peg;
    return true;
}

static void add_family(builder *build, pw_code lowest) {
    int length = build->game->length;
    pw_family family = {.lowest = lowest, .count = 1, .planes = build->free_planes};
    uint8_t pegs[PW_MAX_LENGTH];
    for (int place = 0; place < length; place++) {
        int color = pegs[place] = (uint8_t)pw_peg(build->game, lowest, place);
        int earlier = family.numbers >> 4 * color & 15;
        family.holds[place] = (uint8_t)(color * length + earlier);
        family.numbers += UINT64_C(1) << 4 * color;
        family.count = family.count * (size_t)(place + 1) / (size_t)(earlier + 1);
    }
    size_t index = 0;
    do {
        for (int place = 0; place < length; place++)
            build->free_planes[place * family.count + index] = pegs[place];
        index++;
    } while (rearrange(pegs, length));
    build->free_planes += family.count * length;
    pw_families *families = build->families;
    uint8_t *holds = pw_holds_of_block(build->game, families, families->count / PW_BLOCK);
    for (int place = 0; place < length; place++)
        holds[family.holds[place] * PW_BLOCK + families->count % PW_BLOCK] = 1;
    families->largest = pw_max(families->largest, family.count);
    families->at[families->count++] = family;
    pw_spend(build->task, 16 * family.count);
}

static void add_families(builder *build, pw_code prefix, int missing, int least_color) {
    if (!missing) {
        add_family(build, prefix);
        return;
    }
    for (int color = least_color; color < pw_colors(build->game); color++)
        add_families(build, prefix << 4 | (pw_code)color, missing - 1,
                     color + !pw_guesses_repeat(build->game));
}

const pw_families *pw_list_peg_families(pw_task *task, const pw_game *game) {
    pw_families *families = PW_NEW(task, pw_families, 1);
    size_t length = (size_t)game->length, multisets = 1;
    size_t choices = (size_t)pw_colors(game) + (pw_guesses_repeat(game) ? length - 1 : 0);
    for (size_t taken = 0; taken < length; taken++)
        multisets = multisets * (choices - taken) / (taken + 1);
    size_t bytes = pw_count_codes(game, pw_guesses_repeat(game)) * length + PW_MAX_WIDTH;
    size_t holds = pw_round_up(multisets, PW_BLOCK) * length * (size_t)pw_colors(game);
    *families = (pw_families){.at = PW_NEW(task, pw_family, multisets),
                              .holds = PW_NEW_ZEROED(task, uint8_t, holds)};
    builder build = {task, game, families, PW_NEW_ZEROED(task, uint8_t, bytes)};
    add_families(&build, 0, game->length, 0);
    return families;
}

// Of the families that differ by interchangeable colors, this keeps the one that uses lower colors
// more. Its lowest code is the lowest of them all, so pw_family_limit() holds for each of them.
size_t pw_next_families(const pw_family_scan *scan, size_t *next, size_t most,
                        const pw_family **batch, pw_code *lowest) {
    struct {
        int lower, higher;
    } shifts[PW_MAX_COLORS];
    int pairs = 0;
    uint64_t needless = 0;
    for (int color = 0; color < pw_colors(scan->game); color++) {
        int higher = scan->colors.next[color];
        if (higher >= 0 && scan->colors.needless >> higher & 1) {
            needless |= UINT64_C(15) << 4 * higher;
        } else if (higher >= 0) {
            shifts[pairs].lower = 4 * color;
            shifts[pairs++].higher = 4 * higher;
        }
    }
    const pw_family *family = scan->families->at + *next;
    const pw_family *end = scan->families->at + scan->families->count;
    if (pw_family_limit(scan, family) < scan->floor)
        return 0; // Later families come later in the order still.
    size_t count = 0;
    for (; family < end && count < most; family++) {
        uint64_t numbers = family->numbers;
        bool kept = !(numbers & needless);
        for (int i = 0; i < pairs; i++)
            kept &= (numbers >> shifts[i].higher & 15) <= (numbers >> shifts[i].lower & 15);
        batch[count] = family;
        lowest[count] = family->lowest;
        count += kept;
    }
    *next = (size_t)(family - scan->families->at);
    return count;
}

void pw_offer_arrangement(const pw_family_scan *scan, const pw_family *family, size_t index,
                          pw_cost cost) {
    pw_code code =
        pw_lowest_recoloring(scan->game, &scan->colors, pw_arrangement(scan->game, family, index));
    bool possible = !scan->order_floor && pw_contains(scan->secrets, code);
    pw_offer(scan->leader, cost, possible ? code : PW_IMPOSSIBLE | code);
}

void pw_scan_peg_families(pw_task *task, const pw_game *game, const pw_families *families,
                          const pw_greedy_rule *rule, pw_codes secrets, bool secrets_offered,
                          pw_leader *leader) {
    // No partition costs more than leaving all secrets in one part.
    pw_coarse_rule coarse = {0};
    while (rule->part_cost[secrets.count] >> coarse.shift >= PW_COARSE_MAX)
        coarse.shift++;
    for (size_t size = 0; size <= pw_min(secrets.count, PW_BYTE_MAX); size++) {
        uint32_t cost = pw_coarsen(&coarse, rule->part_cost[size]);
        coarse.low[size] = (uint8_t)cost;
        coarse.high[size] = (uint8_t)(cost >> 8);
    }
    pw_family_scan scan = {
        .game = game,
        .families = families,
        .rule = rule,
        .coarse = &coarse,
        .secrets = secrets,
        .colors = pw_classify_colors(task, game, secrets),
        .floor = pw_spread_cost(rule, secrets.count, (size_t)game->feedbacks),
        .order_floor = secrets_offered ? PW_IMPOSSIBLE : 0,
        .leader = leader,
    };
    game->kernel->for_rules->scan_peg_families(task, &scan);
}
