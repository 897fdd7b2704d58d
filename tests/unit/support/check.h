/* What every unit test needs: cmocka, the repository's data files, and seeded random numbers. */
#pragma once

#include "common/base/buffer.h"
#include "common/math/vector.h"

#include <cJSON.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* cmocka needs the standard headers to come first. */
#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **unused)

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (!strstr(text, part)) fail_msg("\"%s\" is not in \"%s\"", part, text);                  \
    } while (0)

#define assert_bytes_equal(a, b) assert_true(bytes_equal(a, b))

#define assert_near(found, expected, tolerance)                                                    \
    check_near(found, expected, tolerance, __FILE__, __LINE__)
#define assert_vec_near(found, x, y, z, tolerance)                                                 \
    check_vec_near(found, vec(x, y, z), tolerance, __FILE__, __LINE__)

void check_near(double found, double expected, double tolerance, const char *file, int line);
void check_vec_near(Vec3 found, Vec3 expected, double tolerance, const char *file, int line);

/* `path` is relative to the top of the repository. The caller frees the result. */
Buffer source_file(const char *path);
cJSON *source_json(const char *path);

/* Each fails the test unless the key is there. */
const cJSON *item_at(const cJSON *object, const char *key);
const char *text_at(const cJSON *object, const char *key);
uint32_t uint_at(const cJSON *object, const char *key);

/* Decodes hexadecimal digits. The result is valid for the next 15 calls. */
Bytes hex(const char *digits);

uint32_t random_below(uint64_t *seed, uint32_t bound);
