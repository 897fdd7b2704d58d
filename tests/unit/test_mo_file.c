/* Reading compiled translations, and choosing their plural forms. */
#include "common/text/i18n.h"
#include "common/text/plural_rule.h"
#include "tests/unit/support/check.h"

#define POLISH "n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;\n"
#define TEXT_OF(literal)                                                                           \
    { (const uint8_t *)(literal), sizeof(literal) - 1 }

static const Bytes entries[][2] = {
    {TEXT_OF(""), TEXT_OF("Language: pl\nPlural-Forms: nplurals=3; plural=" POLISH)},
    {TEXT_OF("Go"), TEXT_OF("Płyń")},
    {TEXT_OF("boat\0boats"), TEXT_OF("łódź\0łodzie")},
    {TEXT_OF("move\0moves"), TEXT_OF("ruch\0ruchy\0ruchów")},
    {TEXT_OF("scene\004Goat"), TEXT_OF("Koza")},
};

static void append_word(Buffer *out, size_t word, bool is_big_endian) {
    for (int i = 0; i < 4; i++)
        buffer_append_byte(out, (uint8_t)(word >> 8 * (is_big_endian ? 3 - i : i)));
}

static Buffer polish_file(bool is_big_endian) {
    size_t count = COUNT_OF(entries), header[] = {0x950412DE, 0, count, 20, 20 + 8 * count};
    Buffer file = {0}, texts = {0};
    for (size_t i = 0; i < COUNT_OF(header); i++) append_word(&file, header[i], is_big_endian);
    for (size_t i = 0; i < 2 * count; i++) {
        Bytes text = entries[i % count][i / count];
        append_word(&file, text.size, is_big_endian);
        append_word(&file, 20 + 16 * count + texts.size, is_big_endian);
        buffer_append(&texts, (Bytes){text.data, text.size + 1});
    }
    buffer_append(&file, buffer_bytes(&texts));
    buffer_free(&texts);
    return file;
}

TEST(texts_contexts_and_plurals_are_found_in_either_byte_order) {
    for (int is_big_endian = 0; is_big_endian < 2; is_big_endian++) {
        Buffer content = polish_file(is_big_endian);
        MoFile file;
        assert_true(mo_file_parse(&file, buffer_bytes(&content), "pl.mo", &(Error){0}));
        set_translation(file);
        assert_string_equal(_("Go"), "Płyń");
        assert_string_equal(C_("scene", "Goat"), "Koza");
        assert_string_equal(translate_scene_text("Goat"), "Koza");
        assert_string_equal(ngettext("move", "moves", 1), "ruch");
        assert_string_equal(ngettext("move", "moves", 22), "ruchy");
        assert_string_equal(ngettext("move", "moves", 12), "ruchów");

        assert_string_equal(_("Goat"), "Goat");
        assert_string_equal(C_("scene", "Go"), "Go");
        assert_string_equal(_(""), "");
        assert_string_equal(ngettext("boat", "boats", 5), "boats");
        set_translation((MoFile){0});
        assert_string_equal(ngettext("move", "moves", 1), "move");
        assert_string_equal(ngettext("move", "moves", 0), "moves");
        buffer_free(&content);
    }
}

/* The copy has no spare byte, so that a sanitizer sees any read past its end. */
static bool parse_and_search(Bytes content, Error *err) {
    uint8_t *copy = malloc(content.size);
    memcpy(copy, content.data, content.size);
    MoFile file;
    bool is_read = mo_file_parse(&file, (Bytes){copy, content.size}, "pl.mo", err);
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        const char *found = mo_file_find_plural(&file, (const char *)entries[i][0].data, 5);
        if (found) assert_true(is_read && found + strlen(found) < (char *)copy + content.size);
    }
    free(copy);
    return is_read;
}

TEST(a_damaged_file_is_refused_or_read_within_its_bounds) {
    Buffer content = polish_file(false);
    Error err;
    for (size_t size = 1; size < content.size; size++) {
        assert_false(parse_and_search((Bytes){content.data, size}, &err));
        assert_contains(err.message, "pl.mo cannot be read");
    }
    for (size_t bit = 0; bit < 8 * content.size; bit++) {
        content.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
        bool is_read = parse_and_search(buffer_bytes(&content), &err);
        if (bit < 64) assert_false(is_read);
        content.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    buffer_free(&content);
}

TEST(a_plural_rule_follows_the_precedence_of_c) {
    static const struct {
        const char *rule;
        uint64_t value;
    } cases[] = {{"0;", 0},           {"(n != 1)", 1},
                 {"1 + n * 2", 15},   {"n - 2 - 1", 4},
                 {"n / 2 % 2", 1},    {"1 || 0 && 0", 1},
                 {"n <= 7 == 1", 1},  {"n >= 8", 0},
                 {"!n + 1", 1},       {"n < 7 ? 3 : n > 7 ? 4 : 5", 5},
                 {"n / 0 + n % 0", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint64_t value;
        assert_true(plural_rule_evaluate(cases[i].rule, 7, &value));
        assert_int_equal(value, cases[i].value);
    }
}

TEST(a_malformed_or_bottomless_plural_rule_is_refused) {
    static char deep[100000];
    memset(deep, '(', sizeof deep - 1);
    const char *const rules[] = {"", "n +", "(n", "n)", "n ? 1", "m", "n = 1", "1 2", deep};
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        assert_false(plural_rule_evaluate(rules[i], 7, &(uint64_t){0}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(texts_contexts_and_plurals_are_found_in_either_byte_order),
        cmocka_unit_test(a_damaged_file_is_refused_or_read_within_its_bounds),
        cmocka_unit_test(a_plural_rule_follows_the_precedence_of_c),
        cmocka_unit_test(a_malformed_or_bottomless_plural_rule_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
