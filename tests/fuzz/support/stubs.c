#include "tests/fuzz/support/stubs.h"

#include "client/core/os/old_copy.h"
#include "client/core/state/race_results.h"
#include "client/core/state/results_export.h"
#include "common/base/file.h"
#include "common/net/transport.h"
#include "tests/unit/support/check.h"

#include <sodium.h>

STUB(file_read);
STUB(old_copy_make);
STUB(results_export_save);
STUB(catalog_load_shipped);
__typeof__(file_read) real_file_read __asm__("__real_file_read");
__typeof__(catalog_load_shipped) real_load_shipped __asm__("__real_catalog_load_shipped");

static Bytes file_content;
static bool inputs_have_begun;
static Catalog shipped;
static uint64_t random_seed;

static uint32_t random_number(void) {
    return random_below(&random_seed, UINT32_MAX);
}

static void random_bytes(void *const out, const size_t size) {
    for (size_t i = 0; i < size; i++) ((uint8_t *)out)[i] = (uint8_t)random_number();
}

void stubs_init(void) {
    static randombytes_implementation repeatable = {.random = random_number, .buf = random_bytes};
    Error err;
    randombytes_set_implementation(&repeatable);
    if (!net_init(&err) || !real_load_shipped(&shipped, &err)) fail_msg("%s", err.message);
}

void stubs_reset(void) {
    inputs_have_begun = true;
    random_seed = 0;
    file_content = shipped_scene_files[0];
}

void stubs_set_file(Bytes content) {
    file_content = content;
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

bool stub_file_read(const char *path, size_t most, Buffer *content, Error *err) {
    if (!inputs_have_begun) return real_file_read(path, most, content, err);
    if (file_content.size > most) return error_set(err, REASON_MALFORMED, "%s is too large.", path);
    buffer_append(content, file_content);
    return true;
}

bool stub_old_copy_make(const char *path, Bytes content, Error *notice, Error *err) {
    (void)path, (void)content, (void)notice, (void)err;
    return true;
}

bool stub_results_export_save(ResultsExport *last, Bytes rows, const char *path, Error *notice,
                              Error *err) {
    (void)last, (void)path, (void)notice, (void)err;
    Buffer file = {0};
    race_results_write_csv(rows, &file);
    buffer_free(&file);
    return true;
}

/* Parsing them all again would take most of each run. */
bool stub_catalog_load_shipped(Catalog *catalog, Error *err) {
    *catalog = (Catalog){.shipped_count = shipped.shipped_count};
    for (size_t i = 0; i < shipped_count(); i++)
        if (!LIST_PUSH(catalog->scenes, scene_retain(shipped_scene(i))))
            return error_out_of_memory(err);
    return true;
}
