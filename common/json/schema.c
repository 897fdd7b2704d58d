#include "common/json/schema.h"

#include "common/json/values.h"
#include "common/json/writer.h"

#include <stdio.h>

static cJSON *put(cJSON *object, const char *key, cJSON *item) {
    if (cJSON_AddItemToObject(object, key, item)) return item;
    cJSON_Delete(item);
    return NULL;
}

static cJSON *get_or_add(cJSON *object, const char *key, cJSON *(*make)(void)) {
    cJSON *found = cJSON_GetObjectItemCaseSensitive(object, key);
    return found ? found : put(object, key, make());
}

static void append_text(cJSON *list, const char *text) {
    if (list) cJSON_AddItemToArray(list, cJSON_CreateString(text));
}

static cJSON *of_type(const char *type) {
    cJSON *schema = cJSON_CreateObject();
    cJSON_AddStringToObject(schema, "type", type);
    return schema;
}

static void add_type(cJSON *schema, const char *type) {
    cJSON *types = cJSON_GetObjectItemCaseSensitive(schema, "type");
    if (cJSON_IsString(types)) {
        types = cJSON_CreateStringArray((const char *[]){types->valuestring}, 1);
        cJSON_ReplaceItemInObjectCaseSensitive(schema, "type", types);
    }
    append_text(types, type);
}

static cJSON *with_range(cJSON *schema, double min, double max) {
    json_add_real(schema, "minimum", min);
    json_add_real(schema, "maximum", max);
    return schema;
}

cJSON *schema_number(double min, double max) {
    return with_range(of_type("number"), min, max);
}

cJSON *schema_integer(double min, double max) {
    return with_range(of_type("integer"), min, max);
}

cJSON *schema_bool(void) {
    return of_type("boolean");
}

cJSON *schema_text(size_t max_length) {
    cJSON *schema = of_type("string");
    cJSON_AddNumberToObject(schema, "maxLength", (double)max_length);
    return schema;
}

cJSON *schema_name(size_t max_length) {
    cJSON *schema = schema_text(max_length);
    cJSON_AddStringToObject(schema, "pattern", "\\S");
    return schema;
}

cJSON *schema_choice(const char *const *names) {
    cJSON *schema = cJSON_CreateObject(), *choices = cJSON_AddArrayToObject(schema, "enum");
    for (; *names; names++) append_text(choices, *names);
    return schema;
}

cJSON *schema_colour(void) {
    cJSON *schema = of_type("string");
    cJSON_AddStringToObject(schema, "pattern", "^#[0-9a-fA-F]{6}$");
    return schema;
}

cJSON *schema_vector(double min, double max) {
    return schema_list(schema_number(min, max), 3, 3);
}

cJSON *schema_vector_xz(double min, double max) {
    return schema_list(schema_number(min, max), 2, 2);
}

cJSON *schema_list(cJSON *item, size_t min, size_t max) {
    cJSON *schema = of_type("array");
    put(schema, "items", item);
    if (min > 0) cJSON_AddNumberToObject(schema, "minItems", (double)min);
    cJSON_AddNumberToObject(schema, "maxItems", (double)max);
    return schema;
}

cJSON *schema_list_or_item(cJSON *list) {
    add_type(list, "string");
    put(list, "if", of_type("string"));
    put(list, "then", cJSON_Duplicate(cJSON_GetObjectItemCaseSensitive(list, "items"), true));
    return list;
}

cJSON *schema_reference(const char *definition) {
    char pointer[96];
    snprintf(pointer, sizeof pointer, "#/definitions/%s", definition);
    cJSON *schema = cJSON_CreateObject();
    cJSON_AddStringToObject(schema, "$ref", pointer);
    return schema;
}

cJSON *schema_default(double value, cJSON *schema) {
    if (cJSON_HasObjectItem(schema, "minimum"))
        json_add_real(schema, "default", value);
    else if (cJSON_HasObjectItem(schema, "enum"))
        put(schema, "default",
            cJSON_Duplicate(cJSON_GetArrayItem(cJSON_GetObjectItem(schema, "enum"), (int)value),
                            false));
    else if (cJSON_HasObjectItem(schema, "pattern"))
        json_add_colour(schema, "default", (uint32_t)value);
    else
        cJSON_AddBoolToObject(schema, "default", value != 0);
    return schema;
}

cJSON *schema_open_object(void) {
    return of_type("object");
}

cJSON *schema_object(void) {
    cJSON *schema = schema_open_object();
    cJSON_AddFalseToObject(schema, "additionalProperties");
    return schema;
}

static cJSON *add_property(cJSON *object, const char *key, const char *help, cJSON *schema) {
    cJSON_AddStringToObject(schema, "description", help);
    return put(get_or_add(object, "properties", cJSON_CreateObject), key, schema);
}

cJSON *schema_optional(cJSON *object, const char *key, const char *help, cJSON *schema) {
    cJSON *choices = cJSON_GetObjectItemCaseSensitive(schema, "enum");
    if (choices) cJSON_AddItemToArray(choices, cJSON_CreateNull());
    add_type(schema, "null");
    return add_property(object, key, help, schema);
}

cJSON *schema_required(cJSON *object, const char *key, const char *help, cJSON *schema) {
    append_text(get_or_add(object, "required", cJSON_CreateArray), key);
    return add_property(object, key, help, schema);
}

void schema_add_case(cJSON *object, const char *key, const char *name, cJSON *schema) {
    cJSON *branch = json_add_object(get_or_add(object, "allOf", cJSON_CreateArray));
    cJSON *test = cJSON_AddObjectToObject(branch, "if");
    cJSON *wanted = cJSON_AddObjectToObject(cJSON_AddObjectToObject(test, "properties"), key);
    cJSON_AddStringToObject(wanted, "const", name);
    append_text(cJSON_AddArrayToObject(test, "required"), key);
    put(branch, "then", schema);
}

void schema_define(cJSON *definitions, const char *name, cJSON *schema) {
    if (cJSON_HasObjectItem(definitions, name))
        cJSON_Delete(schema);
    else
        put(definitions, name, schema);
}
