/* Near misses, lists of choices, and the errors that name the cause of a typing mistake. */
#include "common/json/reader.h"
#include "common/text/suggestion.h"
#include "tests/unit/support/check.h"

static const char *const known[] = {
    "count",     "colour",      "resume", "lock", "x", "狼和羊", "wolf-goat-cabbage",
    "max_rooms", "max_clients", NULL};

TEST(a_misspelling_or_an_abbreviation_is_a_near_miss) {
    static const char *const pairs[][2] = {{"COLOR", "colour"},
                                           {"cuont", "count"},
                                           {"lok", "lock"},
                                           {"狼与羊", "狼和羊"},
                                           {"goat", "wolf-goat-cabbage"},
                                           {"Wolf goat cabage", "wolf-goat-cabbage"},
                                           {"clients", "max_clients"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        assert_string_equal(near_miss(pairs[i][0], known), pairs[i][1]);
}

TEST(another_word_is_not) {
    static const char *const words[] = {"reset", "move", "y",           "",  "max",
                                        "oat",   "猫",   "max_players", NULL};
    for (size_t i = 0; i < COUNT_OF(words); i++) assert_null(near_miss(words[i], known));
}

TEST(without_a_near_miss_the_choices_are_listed) {
    static const char *const three[] = {"port", "bind", "data", NULL};
    assert_string_equal(suggest("prot", three, AS_OPTION).text, "Did you mean --port?");
    assert_string_equal(suggest("host", three, AS_OPTION).text,
                        "Choose from --port, --bind or --data.");
    assert_string_equal(suggest("host", three + 2, IN_DOUBLE_QUOTES).text, "Choose from data.");
    assert_string_equal(suggest("host", three + 3, IN_DOUBLE_QUOTES).text, "There are none.");
}

TEST(choices_that_do_not_fit_are_counted) {
    const char *many[101] = {0};
    for (size_t i = 0; i < 100; i++) many[i] = "eighteen-character";
    assert_contains(suggest("x", many, BARE).text, "character, eighteen-character or 70 more.");
}

static void assert_fault(const char *file, const char *expected) {
    ErrorList errors = {0};
    cJSON *tree = json_parse(bytes_of_text(file), &errors);
    JsonValue root = json_root(tree, &errors);
    if (tree) json_object(&root, (const char *[]){"id", "title", NULL});
    assert_int_equal(errors.count, 1);
    assert_contains(buffer_text(&errors.lines), expected);
    cJSON_Delete(tree);
    buffer_free(&errors.lines);
}

TEST(punctuation_from_a_word_processor_or_an_input_method_is_named) {
    assert_fault("{“id”: 1}", "column 2: found a curly quote '“', expected a key");
    assert_fault("{\"id\": ‘a’}", "column 8: found a curly quote '‘', expected a value");
    assert_fault(
        "{\"id\": 1，}",
        "found a full-width comma '，', expected a comma or }; JSON uses the plain ASCII ','");
    assert_fault("{\"id\"：1}", "found a full-width colon '：', expected a colon");
    assert_fault("｛}", "found a full-width character '｛'");
    assert_fault("{\"id\": −1}", "found a typographic minus sign");
    assert_fault("{\u3000}", "found a full-width space");
}

TEST(a_curly_closing_quote_is_reported_where_it_is) {
    static const char *const files[] = {"{\"id\": \"a”,\n}", "{\"id\": \"a”, \"title\": \"b\"}",
                                        "{\"id\": \"a”, “title”: “b”}", "{\"id\": \"a“}"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_fault(files[i], "column 10: found a curly quote");
}

TEST(curly_quotes_within_text_are_not_blamed) {
    assert_fault("{\"id\": \"say “hi”\n}", "found the end of the line");
    assert_fault("{\"id\": \"5”\", title: 1}", "found 'title'");
}

TEST(an_unknown_or_repeated_key_is_explained) {
    assert_fault("{\"name\": 1}", "name: found an unknown key, expected \"id\" or \"title\"");
    assert_fault("{\"id\": 1, \"ID\": 2}", "it is the same as \"id\", because letter case");
    assert_fault("{\"id\": 1, \"id\": 2}", "expected it once\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_misspelling_or_an_abbreviation_is_a_near_miss),
        cmocka_unit_test(another_word_is_not),
        cmocka_unit_test(without_a_near_miss_the_choices_are_listed),
        cmocka_unit_test(choices_that_do_not_fit_are_counted),
        cmocka_unit_test(punctuation_from_a_word_processor_or_an_input_method_is_named),
        cmocka_unit_test(a_curly_closing_quote_is_reported_where_it_is),
        cmocka_unit_test(curly_quotes_within_text_are_not_blamed),
        cmocka_unit_test(an_unknown_or_repeated_key_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
