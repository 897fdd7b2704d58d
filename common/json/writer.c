#include "common/json/writer.h"

#include "common/json/values.h"

#include <math.h>

static void write_with_cjson(Buffer *out, const cJSON *node) {
    char *text = cJSON_PrintUnformatted(node);
    if (!text) out->failed = true;
    buffer_append_text(out, text);
    cJSON_free(text);
}

void json_write_text(Buffer *out, const char *text) {
    Bytes plain = {(const uint8_t *)text, 0};
    while (plain.data[plain.size] >= ' ' && text[plain.size] != '"' && text[plain.size] != '\\')
        plain.size++;
    if (text[plain.size]) {
        write_with_cjson(out, &(cJSON){.type = cJSON_String, .valuestring = (char *)text});
        return;
    }
    buffer_append_byte(out, '"');
    buffer_append(out, plain);
    buffer_append_byte(out, '"');
}

static void write_children(Buffer *out, const cJSON *parent, bool is_object) {
    buffer_append_byte(out, is_object ? '{' : '[');
    for (const cJSON *child = parent->child; child; child = child->next) {
        if (is_object) {
            json_write_text(out, child->string);
            buffer_append_byte(out, ':');
        }
        json_write_compact(out, child);
        if (child->next) buffer_append_byte(out, ',');
    }
    buffer_append_byte(out, is_object ? '}' : ']');
}

/* The result is what cJSON would print. The usual values are written here, because cJSON calls
 * sprintf and sscanf for each number, which would be most of the cost of a step of `ferryctl env`.
 */
void json_write_compact(Buffer *out, const cJSON *tree) {
    int type = tree ? tree->type & ~(cJSON_IsReference | cJSON_StringIsConst) : cJSON_Invalid;
    if (type == cJSON_Object || type == cJSON_Array)
        write_children(out, tree, type == cJSON_Object);
    else if (type == cJSON_String && tree->valuestring)
        json_write_text(out, tree->valuestring);
    else if (type == cJSON_Raw && tree->valuestring)
        buffer_append_text(out, tree->valuestring);
    else if (type == cJSON_Number && tree->valuedouble == tree->valueint &&
             !signbit(tree->valuedouble))
        json_format_real(out, tree->valuedouble);
    else if (type == cJSON_True || type == cJSON_False)
        buffer_append_text(out, type == cJSON_True ? "true" : "false");
    else
        write_with_cjson(out, tree);
}

static void write_spaced(Buffer *out, const cJSON *node) {
    bool is_object = cJSON_IsObject(node);
    if (!is_object && !cJSON_IsArray(node)) {
        json_write_compact(out, node);
        return;
    }
    buffer_append_text(out, is_object ? "{" : "[");
    for (const cJSON *child = node->child; child; child = child->next) {
        if (is_object) buffer_printf(out, "\"%s\": ", child->string);
        write_spaced(out, child);
        if (child->next) buffer_append_text(out, ", ");
    }
    buffer_append_text(out, is_object ? "}" : "]");
}

static void write_rows(Buffer *out, const cJSON *list) {
    buffer_append_text(out, "[\n");
    for (const cJSON *row = list->child; row; row = row->next) {
        buffer_append_text(out, "    ");
        write_spaced(out, row);
        buffer_append_text(out, row->next ? ",\n" : "\n");
    }
    buffer_append_text(out, "  ]");
}

void json_write_file(Buffer *out, const cJSON *object) {
    if (!object) out->failed = true;
    buffer_append_text(out, "{\n");
    for (const cJSON *field = object ? object->child : NULL; field; field = field->next) {
        buffer_printf(out, "  \"%s\": ", field->string);
        bool has_rows = cJSON_IsArray(field) && cJSON_IsObject(field->child);
        (has_rows ? write_rows : write_spaced)(out, field);
        buffer_append_text(out, field->next ? ",\n" : "\n");
    }
    buffer_append_text(out, "}\n");
}

cJSON *json_add_object(cJSON *list) {
    cJSON *object = cJSON_CreateObject();
    if (cJSON_AddItemToArray(list, object)) return object;
    cJSON_Delete(object);
    return NULL;
}

void json_add_limit(cJSON *object, const char *key, double limit) {
    if (limit > 0)
        cJSON_AddNumberToObject(object, key, limit);
    else
        cJSON_AddNullToObject(object, key);
}

void json_add_text_or_null(cJSON *object, const char *key, const char *text) {
    cJSON_AddItemToObject(object, key, text[0] ? cJSON_CreateString(text) : cJSON_CreateNull());
}
