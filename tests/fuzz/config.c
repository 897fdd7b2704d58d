/* A config file. It is refused, or else every setting is within its range. */
#include "common/cli/options.h"
#include "server/base/settings.h"
#include "tests/fuzz/support/mutators.h"
#include "tests/fuzz/support/stubs.h"
#include "tests/fuzz/support/target.h"

static void run(Bytes input) {
    set_only_file(input);
    Settings settings;
    char program[] = "ferryd", flag[] = "--config=ferry.json";
    if (settings_load(&settings, 2, (char *[]){program, flag, NULL}) != CARRY_ON) return;
#define TEXT(name, value, fallback, help)                                                          \
    assert_in_range(strlen(settings.name), 0, LONGEST_SETTING);
#define NUMBER(name, least, most, fallback, help) assert_in_range(settings.name, least, most);
#define SWITCH(name, fallback, help) assert_in_range(settings.name, 0, 1);
#include "server/base/settings.def"
#undef SWITCH
#undef NUMBER
#undef TEXT
}

/* In UTF-16 or UTF-32, of either byte order. */
static void sow_widened(Bytes text, size_t width, size_t place) {
    Buffer wide = {0};
    for (size_t i = 0; i < text.size * width; i++)
        buffer_append_byte(&wide, i % width == place ? text.data[i / width] : 0);
    sow(buffer_bytes(&wide));
    buffer_free(&wide);
}

static void seeds(void) {
    Buffer file = {0};
    buffer_append_text(&file, "{");
#define TEXT(name, value, fallback, help) buffer_printf(&file, "\"%s\":\"%s\",", #name, fallback);
#define NUMBER(name, least, most, fallback, help) buffer_printf(&file, "\"%s\":%d,", #name, most);
#define SWITCH(name, fallback, help) buffer_printf(&file, "\"%s\":true,", #name);
#include "server/base/settings.def"
    buffer_append_text(&file, "\"format\":1}");
    sow(buffer_bytes(&file));
    buffer_free(&file);
    Bytes loose = bytes_of_text("// mine\r\n{\" Port\": \"80\", /* and */ \"max_rooms\": 3.0e0,\r\n"
                                "\"password\": \"\\u674e\\ud83d\\ude00\\n\", \"$schema\": [{}],}");
    for (size_t width = 1; width <= 4; width *= 2) {
        sow_widened(loose, width, 0);
        sow_widened(loose, width, width - 1);
    }
}

FUZZ_TARGET(config, .run = run, .seeds = seeds, .mutate = mutate_json, .longest = 4096,
            .brief_runs = 10000)
