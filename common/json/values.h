/* Reads and writes exact numbers, vectors and colours. Reading works as in reader.h, and the caller
 * owns the trees. */
#pragma once

#include "common/json/reader.h"
#include "common/math/vector.h"

/* Reads [x, y, z], with each number within the range. */
Vec3 json_vector(const JsonValue *value, double min, double max, Vec3 fallback);

/* Reads [x, z], and sets y to 0. */
Vec3 json_vector_xz(const JsonValue *value, double min, double max, Vec3 fallback);

/* Reads a colour such as "#c8452f". */
uint32_t json_colour(const JsonValue *value, uint32_t fallback);

/* Appends the shortest digits that read back as exactly the same number. */
void json_format_real(Buffer *out, double number);

/* cJSON's own numbers may lose their last bit when printed, and then a client would simulate a
 * different world. These nodes print exactly, but are raw text that cannot be read from the
 * tree. */
cJSON *json_create_real(double number);
cJSON *json_create_vector(Vec3 vector);
void json_add_real(cJSON *object, const char *key, double number);
void json_add_vector(cJSON *object, const char *key, Vec3 vector);
void json_add_vector_xz(cJSON *object, const char *key, Vec3 vector);
void json_add_colour(cJSON *object, const char *key, uint32_t colour);
