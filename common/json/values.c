#include "common/json/values.h"

#include "common/text/decimal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool read_numbers(const JsonValue *list, double min, double max, double *numbers,
                         int count) {
    if (!json_present(list)) return false;
    if (!cJSON_IsArray(list->node) || cJSON_GetArraySize(list->node) != count) {
        json_unexpected(list, count == 2 ? "two numbers: [x, z]" : "three numbers: [x, y, z]");
        return false;
    }
    size_t errors_before = list->errors->count;
    for (JsonValue item = {0}; json_next(list, &item);)
        if (json_require(&item, "a number")) numbers[item.index] = json_number(&item, min, max, 0);
    return list->errors->count == errors_before && !error_list_is_full(list->errors);
}

Vec3 json_vector(const JsonValue *value, double min, double max, Vec3 fallback) {
    double xyz[3] = {0};
    return read_numbers(value, min, max, xyz, 3) ? vec(xyz[0], xyz[1], xyz[2]) : fallback;
}

Vec3 json_vector_xz(const JsonValue *value, double min, double max, Vec3 fallback) {
    double xz[2] = {0};
    return read_numbers(value, min, max, xz, 2) ? vec(xz[0], 0, xz[1]) : fallback;
}

uint32_t json_colour(const JsonValue *value, uint32_t fallback) {
    char text[32];
    if (!json_name(value, text, sizeof text)) return fallback;
    if (text[0] == '#' && strlen(text) == 7 && strspn(text + 1, "0123456789abcdef") == 6)
        return (uint32_t)strtoul(text + 1, NULL, 16);
    json_unexpected(value, "a colour such as \"#c8452f\"");
    return fallback;
}

cJSON *json_create_real(double number) {
    DecimalText text;
    return cJSON_CreateRaw(decimal_format(number, &text));
}

void json_format_real(Buffer *out, double number) {
    DecimalText text;
    buffer_append_text(out, decimal_format(number, &text));
}

static cJSON *create_numbers(const double *numbers, size_t count) {
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; list && i < count; i++)
        cJSON_AddItemToArray(list, json_create_real(numbers[i]));
    return list;
}

cJSON *json_create_vector(Vec3 vector) {
    return create_numbers((double[]){vector.x, vector.y, vector.z}, 3);
}

static void add_or_delete(cJSON *object, const char *key, cJSON *item) {
    if (!cJSON_AddItemToObject(object, key, item)) cJSON_Delete(item);
}

void json_add_real(cJSON *object, const char *key, double number) {
    add_or_delete(object, key, json_create_real(number));
}

void json_add_vector(cJSON *object, const char *key, Vec3 vector) {
    add_or_delete(object, key, json_create_vector(vector));
}

void json_add_vector_xz(cJSON *object, const char *key, Vec3 vector) {
    add_or_delete(object, key, create_numbers((double[]){vector.x, vector.z}, 2));
}

void json_add_colour(cJSON *object, const char *key, uint32_t colour) {
    char text[16];
    snprintf(text, sizeof text, "#%06x", colour);
    cJSON_AddStringToObject(object, key, text);
}
