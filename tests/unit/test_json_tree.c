/* Our trees are the ones that cJSON would build, and building them leaves its global alone. */
#include "common/json/parse.h"
#include "common/json/writer.h"
#include "tests/unit/support/check.h"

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

/* TSan cannot see a write inside a library, so this looks for it. */
TEST(parsing_writes_no_global) {
    static const char broken[] = "?";
    assert_null(cJSON_Parse(broken));
    cJSON_Delete(json_parse(bytes_of_text("[1]"), &(ErrorList){0}));
    assert_ptr_equal(cJSON_GetErrorPtr(), broken);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_value_is_read_as_cjson_reads_it),
        cmocka_unit_test(parsing_writes_no_global),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
