#include "common/kinds/crossing/generator/generator.h"

#include "common/kinds/crossing/generator/id.h"
#include "common/kinds/crossing/generator/random_blueprint.h"
#include "common/kinds/crossing/generator/rating.h"
#include "common/text/unicode.h"

/* A recipe gets many drafts, or else those that seldom work out would hardly ever be seen. */
enum { MOST_RECIPES = 200, DRAFTS_A_RECIPE = 150, STATES_A_RECIPE = 10000 };

/* With fewer there are only a handful of puzzles, and everyone knows them. */
enum { LEAST_FIGURES = 5 };

const char *const difficulty_names[] = {"easy", "medium", "hard", NULL};

typedef struct {
    uint32_t least_score, most_score, least_crossings, most_crossings;
    uint32_t most_figures, most_positions, most_twists;
    const char *last_resort;
} Band;

static const Band bands[DIFFICULTY_COUNT] = {
    {8, 13, 5, 9, 7, 800, 2, "x1-1dhg4-4f4"},
    {16, 21, 7, 15, 9, 2500, 3, "x1-8stmq-d3"},
    {25, UINT32_MAX, 13, 27, 12, 4500, 3, "x1-1s40t-3chs"},
};

Difficulty difficulty_named(const char *word) {
    Difficulty difficulty = 0;
    while (difficulty < DIFFICULTY_COUNT && !text_folds_to(word, difficulty_names[difficulty]))
        difficulty++;
    return difficulty;
}

/* A seat that no load within the weight could fill would only mislead. */
static bool can_fill_the_boat(const Puzzle *puzzle) {
    uint32_t left = puzzle->seats, load = 0;
    for (uint32_t weight = 0; left > 0 && weight <= puzzle->max_weight; weight++)
        for (const Role *role = puzzle->roles; role < puzzle->roles + puzzle->role_count; role++) {
            uint32_t taken = role->weight != weight ? 0 : role->count < left ? role->count : left;
            left -= taken;
            load += taken * weight;
        }
    return puzzle->max_weight == 0 || (left == 0 && load <= puzzle->max_weight);
}

static bool is_good(Judge *judge, const Blueprint *blueprint, const Band *band) {
    if (blueprint_flaw(blueprint)) return false;
    BuiltPuzzle built;
    blueprint_build(blueprint, false, &built);
    const Puzzle *puzzle = &built.puzzle;
    if (puzzle->figure_count > band->most_figures || puzzle->figure_count < LEAST_FIGURES ||
        puzzle_positions(puzzle) > band->most_positions || !can_fill_the_boat(puzzle))
        return false;
    /* Only a boat that cannot be used to the full makes for many detours. */
    uint32_t plain = plain_crossings(puzzle);
    uint32_t likely_most = blueprint->has_weights || puzzle->min_crew > 1 ? 3 * plain : plain + 6;
    if (plain > band->most_crossings || likely_most < band->least_crossings) return false;
    Rating rating = judge_rate(judge, puzzle);
    return rating.score >= band->least_score && rating.score <= band->most_score &&
           rating.crossings >= band->least_crossings && rating.crossings <= band->most_crossings &&
           judge_finds_all_needed(judge, blueprint, rating);
}

bool generate(uint64_t seed, Difficulty difficulty, Blueprint *blueprint, Refusal *why) {
    const Band *band = &bands[difficulty];
    Dice dice = {seed * DIFFICULTY_COUNT + difficulty};
    for (uint32_t recipes = 0; recipes < MOST_RECIPES; recipes++) {
        Recipe recipe = draft_recipe(&dice, band->most_twists);
        Judge judge = {0};
        for (uint32_t i = 0; i < DRAFTS_A_RECIPE && judge.states < STATES_A_RECIPE; i++) {
            *blueprint = draft_blueprint(&dice, &recipe);
            bool is_found = is_good(&judge, blueprint, band);
            if (judge.failed) return refuse_for_memory(why);
            if (is_found) return true;
        }
    }
    return puzzle_id_read(band->last_resort, blueprint, why);
}
