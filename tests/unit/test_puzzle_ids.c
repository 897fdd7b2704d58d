/* People keep puzzle ids for ever. If a pinned value here fails, fix the code and not the value. */
#include "common/catalog/scene_open.h"
#include "common/kinds/crossing/generator/id.h"
#include "common/math/hash.h"
#include "tests/unit/support/check.h"

#include <inttypes.h>

static const char DIGITS[] = "0123456789abcdefghjkmnpqrstvwxyz";
static Error err;

/* Unused fields are zero, as they are after reading an id. */
static Blueprint any_blueprint(uint64_t *seed) {
    Blueprint blueprint = {0};
    blueprint.seats = 2 + random_below(seed, 4);
    blueprint.min_crew = 1 + random_below(seed, 2);
    blueprint.river = random_below(seed, RIVER_KINDS);
    blueprint.has_weights = random_below(seed, 2);
    blueprint.has_paces = random_below(seed, 2);
    if (blueprint.has_weights) blueprint.capacity = 1 + random_below(seed, MAX_CAPACITY_STEPS);
    for (CastGroupKind kind = 0; kind < CAST_GROUP_KINDS; kind++) {
        if (random_below(seed, 2)) continue;
        CastGroup *group = &blueprint.groups[kind];
        group->theme = random_below(seed, THEMES);
        group->layout = 1 + random_below(seed, cast_group_layouts(kind));
        for (uint32_t i = 0; i < MAX_CHARACTERS; i++) {
            if (!role_in(cast_group_characters(kind, group), i)) continue;
            RoleDef *def = &group->cast[i];
            def->count = 1 + random_below(seed, cast_group_max_count(kind, i));
            def->rows = random_below(seed, 2);
            if (blueprint.has_weights) def->weight = 1 + random_below(seed, WEIGHT_STEPS);
            if (blueprint.has_paces) def->pace = 1 + random_below(seed, PACE_STEPS);
        }
    }
    return blueprint_error(&blueprint) ? any_blueprint(seed) : blueprint;
}

/* Describes the scene field by field, so that a new key in scene files does not change the hash. */
static void describe(const Scene *scene, Buffer *out) {
    const CrossingSpec *puzzle = scene->spec;
    buffer_printf(out, "%s|%s|%s|%u %u %u %u %d %d %d", scene->id, scene->title, scene->description,
                  scene->time_limit, puzzle->seats, puzzle->min_crew, puzzle->max_weight,
                  puzzle->island, puzzle->direct, puzzle->setting);
    for (const Role *role = puzzle->roles; role < puzzle->roles + puzzle->role_count; role++) {
        const Appearance *looks = &role->looks;
        buffer_printf(out, "|%s %u %u %u %d %s %s %s %x %u", role->name, role->count, role->weight,
                      role->pace, role->rows, looks->plural, looks->badge,
                      shape_names[looks->shape], looks->colour, looks->size_percent);
        for (size_t i = 0; i < FEATURE_COUNT; i++)
            if (looks->features[i]) buffer_append_text(out, feature_names[i]);
    }
    for (const Rule *rule = puzzle->rules; rule < puzzle->rules + puzzle->rule_count; rule++)
        buffer_printf(out, "|%" PRIx64 " %" PRIx64 " %" PRIx64 " %d %d %s", rule->victims,
                      rule->threats, rule->guards, rule->form == RULE_OUTNUMBERED,
                      place_in(rule->places, ABOARD), rule->outcome);
}

TEST(blueprints_round_trip_through_their_ids_and_match_the_pinned_hash) {
    uint64_t seed = 1;
    Buffer all = {0};
    for (int round = 0; round < 1000; round++) {
        Blueprint blueprint = any_blueprint(&seed), read;
        assert_true(puzzle_id_read(puzzle_id_of(&blueprint).text, &read, &err));
        assert_memory_equal(&read, &blueprint, sizeof read);
        Scene *scene = scene_of_blueprint(&read, &err);
        assert_non_null(scene);
        assert_true(scene->kind->check_playable(scene->spec, &err));
        describe(scene, &all);
        scene_release(scene);
    }
    assert_int_equal(hash_bytes(buffer_bytes(&all)), 0x4DB2B632725559AC);
    buffer_free(&all);
}

TEST(pinned_ids_give_their_files_however_they_are_typed) {
    static const char *const pins[][2] = {
        {"x1-8stmq-d3", " X1-8STMQD3 "},
        {"x1-g9jy6-99wr6", "x1-g9j-y6 99wr6"},
        {"x1-gacrn-z1cbs-7wm5", "x1-gacrn-zIcbs-7wm5"},
        {"x1-smy8p-b1cb0-nwtwey", "x1-smy8p-blcbO-nwtwey"},
    };
    for (size_t i = 0; i < COUNT_OF(pins); i++) {
        char path[sizeof FERRY_SOURCE_DIR + 64];
        snprintf(path, sizeof path, FERRY_SOURCE_DIR "/tests/generated/%s.json", pins[i][0]);
        Scene *pinned = scene_open(path, &(ErrorList){0}),
              *made = scene_open(pins[i][1], &(ErrorList){0});
        assert_true(pinned && made);
        assert_string_equal(buffer_text(&made->canonical), buffer_text(&pinned->canonical));
        scene_release(pinned);
        scene_release(made);
    }
}

static bool is_accepted(const char *text) {
    return puzzle_id_read(text, &(Blueprint){0}, &err);
}

TEST(an_id_with_a_typo_is_refused) {
    uint64_t seed = 2;
    for (int round = 0; round < 40; round++) {
        Blueprint blueprint = any_blueprint(&seed);
        PuzzleId id = puzzle_id_of(&blueprint);
        for (size_t i = strlen("x1-"); id.text[i]; i++) {
            if (id.text[i] == '-') continue;
            PuzzleId typo = id;
            for (const char *digit = DIGITS; (typo.text[i] = *digit); digit++)
                assert_int_equal(is_accepted(typo.text), *digit == id.text[i]);
            assert_false(is_accepted(typo.text));
            size_t next = i + 1 + (id.text[i + 1] == '-');
            typo.text[i] = id.text[next];
            typo.text[next] = id.text[i];
            if (id.text[next] && id.text[next] != id.text[i]) assert_false(is_accepted(typo.text));
        }
    }
}

TEST(each_accepted_id_is_the_only_id_of_its_puzzle) {
    uint64_t seed = 3;
    int accepted = 0;
    for (int round = 0; round < 400000; round++) {
        char text[64] = "x1-", bare[64] = "x1-";
        for (size_t i = 3, end = 7 + random_below(&seed, round % 8 ? 10 : 50); i < end; i++)
            text[i] = DIGITS[random_below(&seed, 32)];
        Blueprint blueprint;
        if (!puzzle_id_read(text, &blueprint, &err)) continue;
        accepted++;
        PuzzleId id = puzzle_id_of(&blueprint);
        for (size_t from = 3, to = 3; id.text[from]; from++)
            if (id.text[from] != '-') bare[to++] = id.text[from];
        assert_string_equal(bare, text);
    }
    assert_in_range(accepted, 20, 1000);
}

TEST(the_error_for_a_bad_id_says_what_is_wrong) {
    Blueprint idle = {2, 1, .groups[CAST_PARTY] = {.layout = 1, .cast = {{.count = 1}}}};
    PuzzleId no_rower = puzzle_id_of(&idle);
    const char *const cases[][2] = {
        {"x2-8stmq-d3", "newer Ferry"},
        {"x1-8s", "too short"},
        {"x1-8stuq-d3", "a u"},
        {"x1-8stmq-d4", "wrong"},
        {"x1-000000000000000000000000000000000000000000000", "too long"},
        {no_rower.text, "nobody who can row"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(is_accepted(cases[i][0]));
        assert_contains(err.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blueprints_round_trip_through_their_ids_and_match_the_pinned_hash),
        cmocka_unit_test(pinned_ids_give_their_files_however_they_are_typed),
        cmocka_unit_test(an_id_with_a_typo_is_refused),
        cmocka_unit_test(each_accepted_id_is_the_only_id_of_its_puzzle),
        cmocka_unit_test(the_error_for_a_bad_id_says_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
