/* Fuzzes the config file. It must be rejected, or else every setting must be within its range. */
#include "common/cli/options.h"
#include "server/base/settings.h"
#include "tests/fuzz/support/mutators.h"
#include "tests/fuzz/support/stubs.h"
#include "tests/fuzz/support/target.h"

static void run(Bytes input) {
    stubs_set_file(input);
    Settings settings;
    char program[] = "ferryd", flag[] = "--config=ferry.json";
    if (settings_load(&settings, 2, (char *[]){program, flag, NULL}) != KEEP_RUNNING) return;
#define TEXT(name, value, fallback, help) assert_in_range(strlen(settings.name), 0, MAX_SETTING);
#define NUMBER(name, min, max, fallback, help) assert_in_range(settings.name, min, max);
#define SWITCH(name, fallback, help) assert_in_range(settings.name, 0, 1);
#include "server/base/settings.def"
#undef SWITCH
#undef NUMBER
#undef TEXT
}

/* Adds the text as UTF-16 or UTF-32, in either byte order. */
static void add_widened_seed(Bytes text, size_t width, size_t place) {
    Buffer wide = {0};
    for (size_t i = 0; i < text.size * width; i++)
        buffer_append_byte(&wide, i % width == place ? text.data[i / width] : 0);
    add_seed(buffer_bytes(&wide));
    buffer_free(&wide);
}

static void seeds(void) {
    Buffer file = {0};
    buffer_append_text(&file, "{");
#define TEXT(name, value, fallback, help) buffer_printf(&file, "\"%s\":\"%s\",", #name, fallback);
#define NUMBER(name, min, max, fallback, help) buffer_printf(&file, "\"%s\":%d,", #name, max);
#define SWITCH(name, fallback, help) buffer_printf(&file, "\"%s\":true,", #name);
#include "server/base/settings.def"
    buffer_append_text(&file, "\"format\":1}");
    add_seed(buffer_bytes(&file));
    buffer_free(&file);
    Bytes loose = bytes_of_text("// mine\r\n{\" Port\": \"80\", /* and */ \"max_rooms\": 3.0e0,\r\n"
                                "\"password\": \"\\u674e\\ud83d\\ude00\\n\", \"$schema\": [{}],}");
    for (size_t width = 1; width <= 4; width *= 2) {
        add_widened_seed(loose, width, 0);
        add_widened_seed(loose, width, width - 1);
    }
}

FUZZ_TARGET(config, .run = run, .seeds = seeds, .mutate = mutate_json, .max_size = 4096,
            .quick_runs = 10000)
