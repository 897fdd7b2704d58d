/* The scanner passes plain JSON to cJSON unchanged, and several threads can parse at once. */
#include "common/json/parse.h"
#include "common/json/writer.h"
#include "tests/unit/support/check.h"

#include <pthread.h>

static void write_string(Buffer *out, uint64_t *seed) {
    static const char *const pieces[] = {
        "a",   "é河",      "\\\"",           "\\\\",          "\\/\\b\\f",
        "\\n", "\\r\\t\t", "\\u00E9",        ",:]}",          "\\u0001",
        "//",  "\\uffff",  "\\ud83d\\ude42", "\\udbff\\udfff"};
    buffer_append_text(out, "\"");
    for (uint32_t count = random_below(seed, 4); count > 0; count--)
        buffer_append_text(out, pieces[random_below(seed, COUNT_OF(pieces))]);
    buffer_append_text(out, "\"");
}

static void write_value(Buffer *out, uint64_t *seed, int depth) {
    static const char *const words[] = {"true",  "false",  "null",    "0",
                                        "-0",    "007",    "0.1",     "1E+2",
                                        "1e999", "1e-999", "-2.5e-3", "4294967296"};
    uint32_t kind = random_below(seed, depth < 4 ? 4 : 2);
    if (kind == 0) buffer_append_text(out, words[random_below(seed, COUNT_OF(words))]);
    if (kind == 1) write_string(out, seed);
    if (kind < 2) return;
    bool is_object = kind == 2;
    buffer_append_text(out, is_object ? "{ " : "[");
    for (uint32_t count = random_below(seed, 5); count > 0; count--) {
        if (is_object) write_string(out, seed);
        if (is_object) buffer_append_text(out, "\t: ");
        write_value(out, seed, depth + 1);
        if (count > 1) buffer_append_text(out, count % 2 ? "," : " ,\r\n");
    }
    buffer_append_text(out, is_object ? "}" : " ]");
}

static Buffer printed(cJSON *tree) {
    Buffer out = {0};
    assert_non_null(tree);
    json_write_compact(&out, tree);
    cJSON_Delete(tree);
    return out;
}

TEST(any_value_is_read_as_cjson_reads_it) {
    uint64_t seed = 1;
    for (int round = 0; round < 3000; round++) {
        Buffer text = {0};
        ErrorList errors = {0};
        write_value(&text, &seed, 0);
        Buffer ours = printed(json_parse(buffer_bytes(&text), &errors));
        Buffer theirs = printed(cJSON_Parse(buffer_text(&text)));
        assert_string_equal(buffer_text(&ours), buffer_text(&theirs));
        buffer_free(&ours);
        buffer_free(&theirs);
        buffer_free(&text);
    }
}

/* Counts the results that are wrong, because cmocka's assertions work only on the main thread. */
static void *parse_good_and_bad_text(void *wrong_results) {
    for (int round = 0; round < 2000; round++) {
        ErrorList errors = {0};
        cJSON *good = json_parse(bytes_of_text("[0.5, /* two */ 2,]"), &errors);
        cJSON *bad = json_parse(bytes_of_text("[1 2]"), &errors);
        *(int *)wrong_results += cJSON_GetNumberValue(cJSON_GetArrayItem(good, 0)) != 0.5 || bad ||
                                 errors.count != 1 ||
                                 !strstr(buffer_text(&errors.lines), "line 1, column 4");
        cJSON_Delete(good);
        buffer_free(&errors.lines);
    }
    return NULL;
}

TEST(each_thread_gets_its_own_trees_and_errors) {
    pthread_t threads[4];
    int wrong_results[COUNT_OF(threads)] = {0};
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        assert_int_equal(
            pthread_create(&threads[i], NULL, parse_good_and_bad_text, &wrong_results[i]), 0);
    for (size_t i = 0; i < COUNT_OF(threads); i++) pthread_join(threads[i], NULL);
    for (size_t i = 0; i < COUNT_OF(threads); i++) assert_int_equal(wrong_results[i], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_value_is_read_as_cjson_reads_it),
        cmocka_unit_test(each_thread_gets_its_own_trees_and_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
