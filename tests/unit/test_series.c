#include "common/kinds/crossing/generator/series.h"
#include "tests/unit/support/check.h"

static void a_series_ends_with_an_error_once_it_finds_only_repeats(void **state) {
    (void)state;
    PuzzleSeries series = series_start(1, DIFFICULTY_EASY);
    Blueprint blueprint;
    Error err;
    for (int i = 0; i < MAX_REPEATS; i++) assert_true(series_next(&series, &blueprint, &err));

    /* Drawing the same seeds again finds nothing new. */
    PuzzleSeries again = series_start(1, DIFFICULTY_EASY);
    again.shapes = series.shapes;
    assert_false(series_next(&again, &blueprint, &err));
    assert_non_null(strstr(err.message, "Only 300 different easy puzzles were found"));
    series_free(&again);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_series_ends_with_an_error_once_it_finds_only_repeats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
