#include "common/json/writer.h"

void json_write_compact(Buffer *out, const cJSON *tree) {
    char *text = cJSON_PrintUnformatted(tree);
    if (!text) out->failed = true;
    buffer_append_text(out, text);
    cJSON_free(text);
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
