/* Exact numbers, vectors and colours, out of JSON and into it. Reading works as in reader.h. */
#pragma once

#include "common/json/reader.h"
#include "common/math/vector.h"

/* [x, y, z], each within the range. */
Vec3 json_vector(const JsonValue *value, double min, double max, Vec3 fallback);

/* [x, z]; y is 0. */
Vec3 json_vector_xz(const JsonValue *value, double min, double max, Vec3 fallback);

/* "#c8452f" */
uint32_t json_colour(const JsonValue *value, uint32_t fallback);

/* Appends the shortest digits that read back as the very same number. */
void json_format_real(Buffer *out, double number);

/* cJSON's own numbers may lose their last bit, which would give a client another world. These
 * print exactly, but cannot be read out of the tree again. */
cJSON *json_create_real(double number);
cJSON *json_create_vector(Vec3 vector);
void json_add_real(cJSON *object, const char *key, double number);
void json_add_vector(cJSON *object, const char *key, Vec3 vector);
void json_add_vector_xz(cJSON *object, const char *key, Vec3 vector);
void json_add_colour(cJSON *object, const char *key, uint32_t colour);
