/* Checks that nothing that the window can say has an engineer's word in it. */
#include "common/base/file.h"
#include "common/catalog/catalog.h"
#include "common/text/i18n.h"
#include "common/text/scene_wording.h"
#include "tests/unit/support/games.h"

#include <ctype.h>

/* Each also stands for its plural. */
static const char *const HARD_WORDS[] = {
    "apex",   "assisted",  "axis",  "cost", "costing",  "dt",  "epoch",     "input",
    "jitter", "kinematic", "lerp",  "load", "node",     "pad", "parameter", "percentile",
    "pitch",  "sandbox",   "state", "tick", "velocity", "yaw"};
static const char *const HARD_CHINESE[] = {"帧", "代价", "节点", "偏航", "参数", "目标台"};

static const char *const EXCEPTIONS[] = {
    /* The network tool is for someone who studies a connection, and these are its usual terms. */
    "Jitter",
    "99th percentile",
};

static Error err;

static bool is_hard(const char *word, size_t length) {
    for (size_t i = 0; i < COUNT_OF(HARD_WORDS); i++) {
        size_t matched = 0;
        while (matched < length && tolower(word[matched]) == HARD_WORDS[i][matched]) matched++;
        if (!HARD_WORDS[i][matched] &&
            (matched == length || (matched + 1 == length && word[matched] == 's')))
            return true;
    }
    return false;
}

static bool is_plain(const char *text) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    for (size_t i = 0; i < COUNT_OF(EXCEPTIONS); i++)
        if (strcmp(text, EXCEPTIONS[i]) == 0) return true;
    for (size_t i = 0; i < COUNT_OF(HARD_CHINESE); i++)
        if (strstr(text, HARD_CHINESE[i])) return false;
    while (*text) {
        /* The name of a key takes the place of a {bind}. */
        size_t length = *text == '{' ? strcspn(text, "}") : strspn(text, letters);
        if (*text != '{' && is_hard(text, length)) return false;
        text += length > 0 ? length : 1;
    }
    return true;
}

static void note_if_hard(const char *text, Buffer *faults) {
    if (!is_plain(text)) buffer_printf(faults, "%s\n", text);
}

TEST(hard_words_are_found_whole_and_in_any_case) {
    static const char *const hard[] = {"Every pad is reached", "Ticks", "least_pitch", "第 1 帧"};
    static const char *const plain[] = {"Push the stick", "Press {node}", "A gamepad", "Padding"};
    for (size_t i = 0; i < COUNT_OF(hard); i++) assert_false(is_plain(hard[i]));
    for (size_t i = 0; i < COUNT_OF(plain); i++) assert_true(is_plain(plain[i]));
}

/* The translation has every text of the window and of the shipped scenes, one to a line. */
TEST(the_windows_texts_and_their_translations_are_plain) {
    Buffer file = {0}, text = {0}, faults = {0};
    assert_true(file_read(FERRY_SOURCE_DIR "/po/zh_CN.po", 1 << 22, &file, &err));
    size_t count = 0;
    for (const char *line = buffer_text(&file), *end; (end = strchr(line, '\n')); line = end + 1) {
        const char *quote = memchr(line, '"', (size_t)(end - line));
        if (*line == '#' || !quote || strncmp(line, "msgctxt", strlen("msgctxt")) == 0) continue;
        buffer_clear(&text);
        buffer_printf(&text, "%.*s", (int)(end - quote) - 2, quote + 1);
        note_if_hard(simpler_wording(buffer_text(&text)), &faults);
        count++;
    }
    assert_string_equal(buffer_text(&faults), "");
    assert_true(count > 2000);
    buffer_free(&file);
    buffer_free(&text);
}

TEST(the_titles_stories_and_rules_of_shipped_scenes_are_plain) {
    set_translation((MoFile){0});
    Catalog catalog = {0};
    Buffer faults = {0};
    assert_true(catalog_load_shipped(&catalog, &err));
    for (size_t i = 0; i < catalog.scenes.count; i++) {
        const Scene *scene = catalog.scenes.items[i];
        note_if_hard(translate_scene_text(scene->title), &faults);
        note_if_hard(translate_scene_text(scene->description), &faults);
        RuleList rules = scene_list_rules(scene, NULL, CLOCK_NONE);
        for (size_t j = 0; j < rules.items.count; j++)
            note_if_hard(buffer_text(&rules.items.items[j].text), &faults);
        rule_list_free(&rules);
    }
    assert_string_equal(buffer_text(&faults), "");
    catalog_free(&catalog);
}

TEST(a_push_is_told_in_seconds) {
    set_translation((MoFile){0});
    Scene *scene = scene_from_file(
        bytes_of_text("{\"format\":1,\"kind\":\"forces\",\"id\":\"f\",\"title\":\"F\"}"));
    Buffer said = {0};
    scene->kind->text->describe_action(scene->spec, &(Message){MSG_PUSH, .push = {4, 25}}, &said);
    assert_string_equal(buffer_text(&said), "pushed with a strength of 4 for 0.5 s");
    buffer_free(&said);
    scene_release(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hard_words_are_found_whole_and_in_any_case),
        cmocka_unit_test(the_windows_texts_and_their_translations_are_plain),
        cmocka_unit_test(the_titles_stories_and_rules_of_shipped_scenes_are_plain),
        cmocka_unit_test(a_push_is_told_in_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
