#include "tests/unit/support/check.h"

#include "common/base/file.h"

#include <sodium.h>

Buffer source_file(const char *path) {
    Buffer whole = {0}, content = {0};
    Error err;
    buffer_printf(&whole, "%s/%s", FERRY_SOURCE_DIR, path);
    if (!file_read(buffer_text(&whole), MAX_SCENE, &content, &err)) fail_msg("%s", err.message);
    buffer_free(&whole);
    return content;
}

cJSON *source_json(const char *path) {
    Buffer file = source_file(path);
    cJSON *tree = cJSON_Parse(buffer_text(&file));
    buffer_free(&file);
    assert_non_null(tree);
    return tree;
}

const cJSON *item_at(const cJSON *object, const char *key) {
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(object, key);
    if (!item) fail_msg("there is no \"%s\"", key);
    return item;
}

const char *text_at(const cJSON *object, const char *key) {
    assert_true(cJSON_IsString(item_at(object, key)));
    return item_at(object, key)->valuestring;
}

uint32_t uint_at(const cJSON *object, const char *key) {
    assert_true(cJSON_IsNumber(item_at(object, key)));
    return (uint32_t)item_at(object, key)->valuedouble;
}

Bytes hex(const char *digits) {
    static uint8_t ring[16][256];
    static size_t turn;
    uint8_t *data = ring[turn++ % COUNT_OF(ring)];
    size_t size = 0;
    assert_int_equal(sodium_hex2bin(data, sizeof ring[0], digits, strlen(digits), " ", &size, NULL),
                     0);
    return (Bytes){data, size};
}

uint32_t random_below(uint64_t *seed, uint32_t bound) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % bound;
}

void check_near(double found, double expected, double tolerance, const char *file, int line) {
    if (!(fabs(found - expected) <= tolerance))
        fail_msg("%s:%d: %.12g is not %.12g", file, line, found, expected);
}

void check_vec_near(Vec3 found, Vec3 expected, double tolerance, const char *file, int line) {
    check_near(found.x, expected.x, tolerance, file, line);
    check_near(found.y, expected.y, tolerance, file, line);
    check_near(found.z, expected.z, tolerance, file, line);
}
