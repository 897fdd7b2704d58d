/* Numbers as people type them into a field. */
#include "client/core/text/typed_number.h"
#include "tests/unit/support/check.h"

#include <math.h>

static const NumberWord words[] = {
    {"°", false},   {"˚", false},   {"deg", false},   {"degrees", false}, {"度", false},
    {"m/s", false}, {"left", true}, {"right", false}, {"左", true},       {0}};

TEST(the_usual_ways_to_write_a_number_are_read) {
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"45", 45},         {"  45 ", 45},      {"12.5", 12.5},        {"12,5", 12.5},
        {"12, 5", 12.5},    {".5", 0.5},        {"12.", 12},           {"007", 7},
        {"+3", 3},          {"-3", -3},         {"- 3", -3},           {"−3", -3},
        {"–3", -3},         {"45°", 45},        {"45 º", 45},          {"45˚", 45},
        {"45 DEG", 45},     {"45 degrees", 45}, {"10.1m/s", 10.1},     {"４５度", 45},
        {"１２．５", 12.5}, {"12。5", 12.5},    {"－１２，５", -12.5}, {"\u300045\u00a0", 45},
        {"5° left", -5},    {"Left 5", -5},     {"5 right", 5},        {"左5度", -5}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double value = NAN;
        if (!typed_number_read(cases[i].text, words, &value) || value != cases[i].value)
            fail_msg("\"%s\" was read as %g", cases[i].text, value);
    }
}

TEST(zero_has_no_sign) {
    double value = 1;
    assert_true(typed_number_read("-0", words, &value));
    assert_true(value == 0 && !signbit(value));
}

TEST(anything_else_is_refused_and_changes_nothing) {
    static const char *const texts[] = {"",    " ",       "-",   ".",    "°",      "fast", "4 5",
                                        "4o",  "1.2.3",   "--3", "3-",   "1e3",    "0x10", "nan",
                                        "inf", "10 km/h", "1/2", "\xff", "-5 left"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        double value = 7;
        if (typed_number_read(texts[i], words, &value) || value != 7)
            fail_msg("\"%s\" was read as %g", texts[i], value);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_usual_ways_to_write_a_number_are_read),
        cmocka_unit_test(zero_has_no_sign),
        cmocka_unit_test(anything_else_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
