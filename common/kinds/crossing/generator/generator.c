#include "common/kinds/crossing/generator/generator.h"

#include "common/kinds/crossing/generator/id.h"
#include "common/kinds/crossing/generator/random_blueprint.h"
#include "common/kinds/crossing/generator/rating.h"
#include "common/text/unicode.h"

/* Each recipe gets many attempts, or recipes that seldom succeed would hardly ever appear. */
enum { MAX_RECIPES = 200, BLUEPRINTS_PER_RECIPE = 150, STATES_PER_RECIPE = 10000 };

/* With fewer figures there are only a handful of puzzles, and they are well known. */
enum { MIN_FIGURES = 5 };

const char *const difficulty_names[] = {"easy", "medium", "hard", NULL};

typedef struct {
    uint32_t min_score, max_score, min_crossings, max_crossings;
    uint32_t max_figures, max_positions, max_twists;
    const char *fallback_id;
} DifficultyDef;

static const DifficultyDef difficulties[DIFFICULTY_COUNT] = {
    {8, 13, 5, 9, 7, 800, 2, "x1-1dhg4-4f4"},
    {16, 21, 7, 15, 9, 2500, 3, "x1-8stmq-d3"},
    {25, UINT32_MAX, 13, 27, 12, 4500, 3, "x1-1s40t-3chs"},
};

Difficulty difficulty_named(const char *word) {
    Difficulty difficulty = 0;
    while (difficulty < DIFFICULTY_COUNT && !text_matches(word, difficulty_names[difficulty]))
        difficulty++;
    return difficulty;
}

/* A seat that the weight limit never lets anyone fill would only mislead the player. */
static bool can_fill_the_boat(const CrossingSpec *puzzle) {
    uint32_t left = puzzle->seats, load = 0;
    for (uint32_t weight = 0; left > 0 && weight <= puzzle->max_weight; weight++)
        for (const Role *role = puzzle->roles; role < puzzle->roles + puzzle->role_count; role++) {
            uint32_t taken = role->weight != weight ? 0 : role->count < left ? role->count : left;
            left -= taken;
            load += taken * weight;
        }
    return puzzle->max_weight == 0 || (left == 0 && load <= puzzle->max_weight);
}

static bool is_acceptable(Rater *rater, const Blueprint *blueprint, const DifficultyDef *def) {
    if (blueprint_error(blueprint)) return false;
    BuiltPuzzle built;
    blueprint_build(blueprint, false, &built);
    const CrossingSpec *puzzle = &built.puzzle;
    if (puzzle->figure_count > def->max_figures || puzzle->figure_count < MIN_FIGURES ||
        count_positions(puzzle) > def->max_positions || !can_fill_the_boat(puzzle))
        return false;
    /* A puzzle needs many extra crossings only if something keeps the boat from being used
     * fully. */
    uint32_t baseline = baseline_crossings(puzzle);
    uint32_t likely_max =
        blueprint->has_weights || puzzle->min_crew > 1 ? 3 * baseline : baseline + 6;
    if (baseline > def->max_crossings || likely_max < def->min_crossings) return false;
    Rating rating = rating_of(rater, puzzle);
    return rating.score >= def->min_score && rating.score <= def->max_score &&
           rating.crossings >= def->min_crossings && rating.crossings <= def->max_crossings &&
           rating_needs_every_part(rater, blueprint, rating);
}

bool generate(uint64_t seed, Difficulty difficulty, Blueprint *blueprint, Error *err) {
    const DifficultyDef *def = &difficulties[difficulty];
    Rng rng = {seed * DIFFICULTY_COUNT + difficulty};
    for (uint32_t recipes = 0; recipes < MAX_RECIPES; recipes++) {
        Recipe recipe = random_recipe(&rng, def->max_twists);
        Rater rater = {0};
        for (uint32_t i = 0; i < BLUEPRINTS_PER_RECIPE && rater.states < STATES_PER_RECIPE; i++) {
            *blueprint = random_blueprint(&rng, &recipe);
            bool is_found = is_acceptable(&rater, blueprint, def);
            if (rater.failed) return error_out_of_memory(err);
            if (is_found) return true;
        }
    }
    return puzzle_id_read(def->fallback_id, blueprint, err);
}

Difficulty difficulty_of_score(uint32_t score) {
    Difficulty level = DIFFICULTY_EASY;
    while (level < DIFFICULTY_HARD &&
           score > (difficulties[level].max_score + difficulties[level + 1].min_score) / 2)
        level++;
    return level;
}
