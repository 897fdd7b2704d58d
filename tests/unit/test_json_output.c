/* Ferry's own printing of numbers and trees gives the same text as printf and cJSON. */
#include "common/json/writer.h"
#include "common/math/random.h"
#include "common/text/decimal.h"
#include "tests/unit/support/check.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void assert_same_as_printf(double number) {
    char expected[32];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(expected, sizeof expected, "%.*g", digits, number == 0 ? 0 : number);
        if (strtod(expected, NULL) == number) break;
    }
    assert_string_equal(decimal_format(number, &(DecimalText){""}), expected);
}

static void assert_neighbours_same_as_printf(double number) {
    assert_same_as_printf(number);
    assert_same_as_printf(-nextafter(number, 0));
    assert_same_as_printf(nextafter(number, INFINITY));
}

static void round_numbers_and_their_neighbours_print_as_with_printf(void **state) {
    (void)state;
    for (int power = -70; power <= 70; power++) {
        assert_neighbours_same_as_printf(ldexp(1, power));
        assert_neighbours_same_as_printf(pow(10, power));
    }
    const double special[] = {
        0, -0.0, INFINITY, NAN, 5e-324, 999999999999999.9, 562949953421312.25};
    for (size_t i = 0; i < COUNT_OF(special); i++) assert_neighbours_same_as_printf(special[i]);
}

static void random_numbers_print_as_with_printf(void **state) {
    (void)state;
    Rng rng = {1};
    for (int round = 0; round < 20000; round++) {
        int power = (int)rng_below(&rng, 70) - 16;
        assert_neighbours_same_as_printf(ldexp(rng_between(&rng, 1, 2), power));
        assert_neighbours_same_as_printf(rng_below(&rng, 1000000) / pow(10, rng_below(&rng, 10)));
    }
}

static void a_tree_prints_as_with_cjson(void **state) {
    (void)state;
    cJSON *tree = cJSON_Parse(
        "{\"\":[],\"a\\\"b\":{},\"河\\n\":[0,-0.0,7,-7,0.1,2147483647,2147483648,1e15,1e999,true,"
        "false,null,\"\",\"plain é\",\"back\\\\slash\",\"\\u0001\\t\\u007f\",[[{\"x\":[1]}]]]}");
    assert_non_null(cJSON_AddRawToObject(tree, "raw", "1.50"));
    cJSON_AddItemToObjectCS(tree, "borrowed", cJSON_CreateStringReference("text"));
    char *expected = cJSON_PrintUnformatted(tree);
    Buffer printed = {0};
    json_write_compact(&printed, tree);
    assert_string_equal(buffer_text(&printed), expected);
    json_write_compact(&printed, NULL);
    assert_true(printed.failed);
    buffer_free(&printed);
    cJSON_free(expected);
    cJSON_Delete(tree);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(round_numbers_and_their_neighbours_print_as_with_printf),
        cmocka_unit_test(random_numbers_print_as_with_printf),
        cmocka_unit_test(a_tree_prints_as_with_cjson),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
