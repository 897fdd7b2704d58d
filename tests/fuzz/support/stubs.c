#include "tests/fuzz/support/stubs.h"

#include "client/core/state/race_results.h"
#include "common/base/file.h"
#include "common/net/enet/transport.h"
#include "tests/unit/support/check.h"

#include <sodium.h>

STAND_IN(file_read);
STAND_IN(results_save_csv);
STAND_IN(catalog_load_shipped);
__typeof__(file_read) real_file_read __asm__("__real_file_read");
__typeof__(catalog_load_shipped) real_load_shipped __asm__("__real_catalog_load_shipped");

static Bytes only_file;
static bool inputs_have_begun;
static Catalog shipped;
static uint64_t random_seed;

static uint32_t random_number(void) {
    return random_below(&random_seed, UINT32_MAX);
}

static void random_bytes(void *const out, const size_t size) {
    for (size_t i = 0; i < size; i++) ((uint8_t *)out)[i] = (uint8_t)random_number();
}

void stand_ins_prepare(void) {
    static randombytes_implementation repeatable = {.random = random_number, .buf = random_bytes};
    Refusal why;
    randombytes_set_implementation(&repeatable);
    if (!wire_initialise(&why) || !real_load_shipped(&shipped, &why)) fail_msg("%s", why.message);
}

void stand_ins_reset(void) {
    inputs_have_begun = true;
    random_seed = 0;
    only_file = shipped_scene_files[0];
}

void set_only_file(Bytes content) {
    only_file = content;
}

size_t shipped_count(void) {
    return shipped.scenes.count;
}

Scene *shipped_scene(size_t number) {
    return shipped.scenes.items[number % shipped.scenes.count];
}

uint8_t shipped_number(const char *name) {
    Bytes id = {(const uint8_t *)name, strcspn(name, ".")};
    uint8_t number = 0;
    while (!bytes_equal(id, bytes_of_text(shipped_scene(number)->id)))
        assert_true(++number < shipped_count());
    return number;
}

bool stand_in_file_read(const char *path, size_t most, Buffer *content, Refusal *why) {
    if (!inputs_have_begun) return real_file_read(path, most, content, why);
    if (only_file.size > most) return refuse(why, REASON_MALFORMED, "%s is too large.", path);
    buffer_append(content, only_file);
    return true;
}

bool stand_in_results_save_csv(Bytes rows, const char *path, Refusal *why) {
    (void)path;
    (void)why;
    Buffer file = {0};
    results_write_csv(rows, &file);
    buffer_free(&file);
    return true;
}

/* Parsing them all again would take most of each run. */
bool stand_in_catalog_load_shipped(Catalog *catalog, Refusal *why) {
    *catalog = (Catalog){.shipped_count = shipped.shipped_count};
    for (size_t i = 0; i < shipped_count(); i++)
        if (!LIST_PUSH(catalog->scenes, scene_hold(shipped_scene(i))))
            return refuse_for_memory(why);
    return true;
}
