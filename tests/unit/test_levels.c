/* Every shipped level needs a solution, which tests/integration/test_solutions.py replays. */
#include "common/catalog/catalog.h"
#include "common/kinds/crossing/kind.h"
#include "tests/unit/support/check.h"

TEST(every_level_has_a_recorded_solution) {
    Catalog catalog;
    Error err;
    assert_true(catalog_load_shipped(&catalog, &err));
    for (size_t i = 0; i < catalog.scenes.count; i++) {
        const Scene *scene = catalog.scenes.items[i];
        if (scene->kind == &crossing_kind || !scene_has_goal(scene)) continue;
        char path[1024];
        snprintf(path, sizeof path, FERRY_SOURCE_DIR "/tests/solutions/%s.jsonl", scene->id);
        FILE *file = fopen(path, "rb");
        if (file)
            fclose(file);
        else
            fail_msg("%s has a goal, but there is no %s", scene->id, path);
    }
    catalog_free(&catalog);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_level_has_a_recorded_solution)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
