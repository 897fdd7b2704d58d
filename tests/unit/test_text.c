#include "common/text/name.h"
#include "common/text/unicode.h"
#include "tests/unit/support/check.h"

static Name named(const char *typed) {
    Name name;
    Error err;
    if (!name_parse(bytes_of_text(typed), "It", &name, &err)) fail_msg("%s", err.message);
    return name;
}

TEST(names_are_trimmed_and_composed) {
    static const char *const rows[][2] = {{"  Ann \u3000 Lee ", "Ann Lee"},
                                          {"李雷", "李雷"},
                                          {"Zoe\u0308", "Zo\u00EB"},
                                          {"🙂", "🙂"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Name name = named(rows[i][0]);
        assert_string_equal(name.text, rows[i][1]);
    }
}

TEST(bad_names_are_refused_with_the_cause) {
    static const char *const rows[][2] = {
        {"", "visible"},
        {"   ", "visible"},
        {"\u200B\u2060", "visible"},
        {"\u3164", "visible"},
        {"\uFFA0\u115F", "visible"},
        {"\u2800", "visible"},
        {"\u0301\uFE0F", "visible"},
        {"\U000E0041", "visible"},
        {"a\x1b[2J", "control"},
        {"a\nb", "control"},
        {"a\xc2\x9b", "control"},
        {"a\u2028", "control"},
        {"\xff", "UTF-8"},
        {"\xc0\xaf", "UTF-8"},
        {"\xed\xa0\x80", "UTF-8"},
        {"a\xe6\x9d", "UTF-8"},
        {"123456789012345678901234567890123", "at most 32"},
    };
    Name name;
    Error err;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (name_parse(bytes_of_text(rows[i][0]), "It", &name, &err)) fail_msg("row %zu passed", i);
        assert_string_equal(err.reason, "bad_name");
        assert_contains(err.message, rows[i][1]);
    }
    assert_false(name_parse(hex("610062"), "It", &name, &err));
}

TEST(names_that_read_alike_have_the_same_folded_hash) {
    static const char *const alike[] = {"ZOË", "zoe\u0308", "Ｚｏë", "Z\u200Boë",
                                        " Zo\u00ADë \u200B"};
    for (size_t i = 0; i < COUNT_OF(alike); i++)
        assert_int_equal(named(alike[i]).folded_hash, named("Zoë").folded_hash);
    assert_int_not_equal(named("Zoe").folded_hash, named("Zoë").folded_hash);
}

TEST(the_longest_name_has_room_for_its_suffix) {
    Buffer typed = {0};
    for (int i = 0; i < MAX_NAME_CHARACTERS; i++) buffer_append_text(&typed, "𠮷");
    Name name = named(buffer_text(&typed)), other = name_with_suffix(&name, UINT32_MAX);
    assert_string_equal(other.text + typed.size, " (4294967295)");
    assert_int_not_equal(name.folded_hash, other.folded_hash);
    buffer_free(&typed);
}

TEST(a_copy_is_printable_and_ends_between_characters) {
    char out[8];
    text_copy(out, sizeof out, "河河河");
    assert_string_equal(out, "河河");
    text_copy(out, sizeof out, "\x1b\xffz");
    assert_string_equal(out, "\uFFFD\uFFFDz");
}

TEST(an_error_message_is_printable_whatever_went_into_it) {
    Buffer text = {0};
    for (int i = 0; i < MAX_SENTENCE; i++) buffer_append_text(&text, "河");
    Error err;
    error_set(&err, REASON_BUSY, "\n%s", buffer_text(&text));
    assert_true(text_is_printable(bytes_of_text(err.message)));
    assert_int_equal(strlen(err.message), MAX_SENTENCE / 3 * 3);
    buffer_free(&text);
}

/* Normalising sorts a run of marks in quadratic time, which an upload could spend minutes on. */
TEST(text_far_too_long_for_a_name_is_not_normalised) {
    Buffer text = {0}, folded = {0};
    for (int i = 0; i < 1000; i++) buffer_append_text(&text, "\u0301\u0316");
    text_fold(&folded, buffer_bytes(&text));
    assert_bytes_equal(buffer_bytes(&folded), buffer_bytes(&text));
    buffer_free(&text);
    buffer_free(&folded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_trimmed_and_composed),
        cmocka_unit_test(bad_names_are_refused_with_the_cause),
        cmocka_unit_test(names_that_read_alike_have_the_same_folded_hash),
        cmocka_unit_test(the_longest_name_has_room_for_its_suffix),
        cmocka_unit_test(a_copy_is_printable_and_ends_between_characters),
        cmocka_unit_test(an_error_message_is_printable_whatever_went_into_it),
        cmocka_unit_test(text_far_too_long_for_a_name_is_not_normalised),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
