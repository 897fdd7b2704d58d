/* JSON as people write it, and the error messages for text that is not JSON. */
#include "common/json/reader.h"
#include "common/json/writer.h"
#include "tests/unit/support/games.h"

static void assert_reads_as(Bytes file, const char *expected) {
    ErrorList errors = {0};
    cJSON *tree = json_parse(file, &errors);
    if (!tree) fail_msg("%s", buffer_text(&errors.lines));
    Buffer out = {0}, wanted = with_double_quotes(expected);
    json_write_compact(&out, tree);
    assert_string_equal(buffer_text(&out), buffer_text(&wanted));
    cJSON_Delete(tree);
    buffer_free(&out);
    buffer_free(&wanted);
}

static void assert_error(Bytes file, const char *expected) {
    ErrorList errors = {.source = "f.json"};
    assert_null(json_parse(file, &errors));
    assert_int_equal(errors.count, 1);
    assert_contains(buffer_text(&errors.lines), expected);
    buffer_free(&errors.lines);
}

TEST(marks_line_ends_comments_and_trailing_commas_are_accepted) {
    static const char *const files[] = {
        "\uFEFF{'a':[1,'//é,]']}",
        "{\r\n'a':\r[1.0,\t'//é,]']\r\n}\r\n",
        "// 河\n{'a' /* 河 ' */ : [1, # one\n'//\\u00e9,]']} // end",
        "{'a':[1e0,'\\/\\/é,]', /* last */ ],}",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Buffer file = with_double_quotes(files[i]);
        assert_reads_as(buffer_bytes(&file), "{'a':[1,'//é,]']}");
        buffer_free(&file);
    }
}

TEST(utf8_and_marked_utf16_are_read) {
    static const char *const files[] = {
        "22 f09f9982 22",           "efbbbf 22 f09f9982 22",    "efbbbf efbbbf 22 f09f9982 22",
        "fffe 2200 3dd8 42de 2200", "feff 0022 d83d de42 0022", "fffe fffe 2200 3dd8 42de 2200"};
    for (size_t i = 0; i < COUNT_OF(files); i++) assert_reads_as(hex(files[i]), "'🙂'");
    assert_reads_as(hex("fffe 2200 b36c b36c b36c b36c b36c b36c b36c 2200"), "'河河河河河河河'");
}

TEST(utf32_and_unmarked_utf16_are_refused_with_advice) {
    static const char *const files[] = {"2200 3dd8 42de 2200",
                                        "0022 d83d de42 0022",
                                        "2f00 2f00 0a00 3100",
                                        "22000000 42f60100 22000000",
                                        "00000022 0001f642 00000022",
                                        "fffe0000 22000000 42f60100 22000000",
                                        "0000feff 00000022 0001f642 00000022"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_error(hex(files[i]),
                     "f.json: line 1, column 1: found zero bytes, as in UTF-32 or in "
                     "UTF-16 without a byte-order mark, expected text saved as UTF-8");
}

TEST(an_error_gives_its_position_what_was_found_and_what_was_expected) {
    static const char *const rows[][2] = {
        {"", "f.json: line 1, column 1: found the end of the text, expected a value"},
        {"{'a':1\r\n 'b':2}", "line 2, column 2: found '\"', expected a comma or }"},
        {"/*河*/['河' 2]", "line 1, column 11: found '2', expected a comma or ]"},
        {"{a:1}", "column 2: found 'a', expected a key in \"quotes\""},
        {"{'a' 1}", "found '1', expected a colon"},
        {"[1,,2]", "column 4: found ',', expected a value"},
        {"[,]", "column 2: found ',', expected a value"},
        {"[1.]", "found '1.', expected a value"},
        {"[NaN]", "found 'NaN', expected a value"},
        {"[“a”]", "found a curly quote '“', expected a value"},
        {"[\u00A01]", "found the character U+00A0"},
        {"[\x1b]", "found the character U+001B"},
        {"['a\n']", "found the end of the line, expected a closing \""},
        {"['C:\\x']", "column 5: found a lone backslash"},
        {"['\\", "found a lone backslash"},
        {"['\\ud83d']", "found an escape that names no character"},
        {"['\\u0000']", "found an escape that names no character"},
        {"[] /* ", "found a comment that never ends"},
        {"{} {}", "column 4: found '{', expected nothing more"},
        {"[\n'caf\xe9']", "line 2, column 5: found bytes that are not Unicode"},
        {"[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "column 33: found lists and objects nested too"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Buffer file = with_double_quotes(rows[i][0]);
        assert_error(buffer_bytes(&file), rows[i][1]);
        buffer_free(&file);
    }
    assert_error(hex("5b5d2020 00 78"), "found the character U+0000");
    assert_error(hex("fffe 2200 3dd8 2200"), "not Unicode");
    assert_error(hex("fffe 5b00 5d00 20"), "not Unicode");
}

TEST(numbers_may_be_quoted_but_must_be_numbers) {
    static const struct {
        const char *text;
        uint32_t value; /* 0 if it is an error */
    } rows[] = {{"3", 3},     {"3.0", 3},   {"' 3 '", 3}, {"'3e0'", 3},   {"3.5", 0},
                {"-1", 0},    {"11", 0},    {"1e999", 0}, {"'0x3'", 0},   {"''", 0},
                {"'3 #'", 0}, {"'[3]'", 0}, {"true", 0},  {"'three'", 0}, {"[3]", 0}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        ErrorList errors = {0};
        Buffer file = with_double_quotes(rows[i].text);
        cJSON *tree = json_parse(buffer_bytes(&file), &errors);
        JsonValue value = json_root(tree, &errors);
        assert_int_equal(json_uint(&value, 1, 10, 0), rows[i].value);
        assert_int_equal(errors.count, rows[i].value == 0);
        cJSON_Delete(tree);
        buffer_free(&file);
        buffer_free(&errors.lines);
    }
}

/* If the two disagreed, the user would be told that memory had run out. */
TEST(cjson_accepts_everything_that_the_scanner_accepts) {
    static const char *const pieces[] = {"[", "]",  "{",  "}",  ",",       ":",    "\"a\"", "\"",
                                         "1", "-",  "0",  ".5", "e9",      "null", " ",     "\n",
                                         "#", "/*", "*/", "河", "\\u0041", "\t"};
    uint64_t seed = 1;
    size_t accepted = 0;
    for (int round = 0; round < 30000; round++) {
        Buffer file = {0};
        ErrorList errors = {0};
        for (uint32_t count = 1 + random_below(&seed, 7); count > 0; count--)
            buffer_append_text(&file, pieces[random_below(&seed, COUNT_OF(pieces))]);
        cJSON *tree = json_parse(buffer_bytes(&file), &errors);
        if (!tree) assert_contains(buffer_text(&errors.lines), ", expected ");
        accepted += tree != NULL;
        cJSON_Delete(tree);
        buffer_free(&file);
        buffer_free(&errors.lines);
    }
    assert_true(accepted > 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(marks_line_ends_comments_and_trailing_commas_are_accepted),
        cmocka_unit_test(utf8_and_marked_utf16_are_read),
        cmocka_unit_test(utf32_and_unmarked_utf16_are_refused_with_advice),
        cmocka_unit_test(an_error_gives_its_position_what_was_found_and_what_was_expected),
        cmocka_unit_test(numbers_may_be_quoted_but_must_be_numbers),
        cmocka_unit_test(cjson_accepts_everything_that_the_scanner_accepts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
