#include "common/json/reader.h"

#include "common/text/suggestion.h"
#include "common/text/unicode.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MAX_KEYS = 64, MAX_CHOICES_LISTED = 12 };

JsonValue json_root(const cJSON *tree, ErrorList *errors) {
    return (JsonValue){.node = tree, .errors = errors};
}

static JsonValue child_of(const JsonValue *parent, const cJSON *node, const char *key) {
    JsonValue child = *parent;
    child.node = node;
    size_t used = strlen(child.path);
    if (used > 0 && *key != '[' && used + 2 < sizeof child.path) child.path[used++] = '.';
    text_copy(child.path + used, sizeof child.path - used, key);
    return child;
}

JsonValue json_field(const JsonValue *object, const char *key) {
    const cJSON *first = cJSON_IsObject(object->node) ? object->node->child : NULL;
    /* Try the exact spelling first, because it is the usual case and far cheaper. */
    const cJSON *node = first ? cJSON_GetObjectItemCaseSensitive(object->node, key) : NULL;
    /* Bound the slow search. An object with more keys than this is refused anyway. */
    size_t left = error_list_is_full(object->errors) ? 0 : 2 * MAX_KEYS;
    for (const cJSON *other = first; other && !node && left > 0; other = other->next, left--)
        if (text_matches(other->string, key)) node = other;
    return child_of(object, node, key);
}

bool json_present(const JsonValue *value) {
    return value->node && !cJSON_IsNull(value->node);
}

static void describe(const cJSON *node, Buffer *out) {
    if (cJSON_IsString(node)) {
        char start[48];
        text_copy(start, sizeof start, node->valuestring);
        buffer_printf(out, "\"%s%s\"", start, strlen(node->valuestring) < sizeof start ? "" : "…");
    } else if (cJSON_IsNumber(node)) {
        buffer_printf(out, "%.15g", node->valuedouble);
    } else if (cJSON_IsArray(node)) {
        buffer_printf(out, "a list of %d", cJSON_GetArraySize(node));
    } else if (cJSON_IsBool(node)) {
        buffer_append_text(out, cJSON_IsTrue(node) ? "true" : "false");
    } else {
        buffer_append_text(out, !node ? "nothing" : cJSON_IsNull(node) ? "null" : "an object");
    }
}

void json_unexpected(const JsonValue *value, const char *format, ...) {
    Buffer text = {0};
    describe(value->node, &text);
    buffer_append_text(&text, ", expected ");
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    error_list_add(value->errors, value->path, "found %s", buffer_text(&text));
    buffer_free(&text);
}

bool json_require(const JsonValue *value, const char *expected) {
    if (!json_present(value)) json_unexpected(value, "%s", expected);
    return json_present(value);
}

/* Returns the index of a name in a NULL-terminated list, or the list's length. */
static uint32_t find_name(const char *text, const char *const *names) {
    Buffer folded = {0};
    text_fold(&folded, bytes_of_text(text));
    uint32_t index = 0;
    while (names[index] && strcmp(names[index], buffer_text(&folded)) != 0) index++;
    buffer_free(&folded);
    return index;
}

SameName json_explain_same_name(const char *earlier, const char *later) {
    SameName note = {""};
    if (strcmp(earlier, later) == 0) return note;
    char start[48];
    text_copy(start, sizeof start, earlier);
    snprintf(note.text, sizeof note.text,
             "; it is the same as \"%s\", because letter case, width and spacing are ignored",
             start);
    return note;
}

static void report_unknown_key(const JsonValue *field, const char *const *keys) {
    const char *meant = near_miss(field->node->string, keys);
    if (meant)
        error_list_add(field->errors, field->path, "found an unknown key; did you mean \"%s\"?",
                       meant);
    else
        error_list_add(field->errors, field->path, "found an unknown key, expected %s",
                       keys[0] ? list_choices(keys, IN_DOUBLE_QUOTES).text : "none");
}

bool json_object(const JsonValue *value, const char *const *keys) {
    if (!cJSON_IsObject(value->node)) {
        json_unexpected(value, "an object in { }");
        return false;
    }
    const char *seen[MAX_KEYS] = {0}, *seen_schema = NULL; /* each as it was first spelt */
    for (JsonValue field = {0}; json_next(value, &field);) {
        const char *key = field.node->string;
        uint32_t index = find_name(key, keys);
        const char **first = keys[index] && index < MAX_KEYS ? &seen[index]
                             : text_matches(key, "$schema")  ? &seen_schema
                                                             : NULL;
        if (first && *first)
            error_list_add(value->errors, field.path, "found this key repeated, expected it once%s",
                           json_explain_same_name(*first, key).text);
        else if (first)
            *first = key;
        else if (!value->skip_unknown_keys)
            report_unknown_key(&field, keys);
    }
    return true;
}

size_t json_list(const JsonValue *value, size_t min, size_t max) {
    size_t length = cJSON_IsArray(value->node) ? (size_t)cJSON_GetArraySize(value->node) : 0;
    if (cJSON_IsArray(value->node) && length >= min && length <= max) return length;
    if (json_present(value) || min > 0)
        json_unexpected(value, "a list in [ ] of %zu to %zu items", min, max);
    return 0;
}

bool json_next(const JsonValue *list, JsonValue *item) {
    if (error_list_is_full(list->errors)) return false;
    if (!cJSON_IsArray(list->node) && !cJSON_IsObject(list->node)) {
        bool is_first = !item->node;
        *item = *list;
        return is_first && json_present(list);
    }
    const cJSON *node = item->node ? item->node->next : list->node->child;
    if (!node) return false;
    size_t index = item->node ? item->index + 1 : 0;
    char brackets[24];
    bool is_list = cJSON_IsArray(list->node);
    if (is_list) snprintf(brackets, sizeof brackets, "[%zu]", index);
    *item = child_of(list, node, is_list ? brackets : node->string);
    item->index = index;
    return true;
}

/* Accepts a number in or out of quotes. Returns NaN for anything else. */
static double to_number(const cJSON *node) {
    if (!cJSON_IsString(node)) return cJSON_GetNumberValue(node);
    ErrorList ignored = {0};
    cJSON *inner = json_parse(bytes_of_text(node->valuestring), &ignored);
    bool has_comment = strpbrk(node->valuestring, "/#") != NULL;
    double number = has_comment ? NAN : cJSON_GetNumberValue(inner);
    cJSON_Delete(inner);
    buffer_free(&ignored.lines);
    return number;
}

double json_number(const JsonValue *value, double min, double max, double fallback) {
    if (!json_present(value)) return fallback;
    double number = to_number(value->node);
    /* -0 is written out again as 0, so it must also be read as 0. */
    if (number >= min && number <= max) return number == 0 ? 0 : number;
    json_unexpected(value, "a number from %g to %g", min, max);
    return fallback;
}

static double read_whole_number(const JsonValue *value, double min, double max, double fallback) {
    if (!json_present(value)) return fallback;
    double number = to_number(value->node);
    if (number >= min && number <= max && number == floor(number)) return number;
    json_unexpected(value, "a whole number from %lld to %lld", (long long)min, (long long)max);
    return fallback;
}

uint32_t json_uint(const JsonValue *value, uint32_t min, uint32_t max, uint32_t fallback) {
    return (uint32_t)read_whole_number(value, min, max, fallback);
}

int32_t json_int(const JsonValue *value, int32_t min, int32_t max, int32_t fallback) {
    return (int32_t)read_whole_number(value, min, max, fallback);
}

bool json_bool(const JsonValue *value, bool fallback) {
    if (!json_present(value)) return fallback;
    if (cJSON_IsBool(value->node)) return cJSON_IsTrue(value->node);
    const char *text = cJSON_GetStringValue(value->node);
    if (text && text_matches(text, "true")) return true;
    if (text && text_matches(text, "false")) return false;
    json_unexpected(value, "true or false");
    return fallback;
}

uint32_t json_choice(const JsonValue *value, const char *const *names, uint32_t fallback) {
    if (!json_present(value)) return fallback;
    const char *text = cJSON_GetStringValue(value->node);
    uint32_t index = find_name(text ? text : "", names);
    if (names[index]) return index;

    const char *meant = index > MAX_CHOICES_LISTED ? near_miss(text, names) : NULL;
    if (meant)
        json_unexpected(value, "a known name such as \"%s\"", meant);
    else
        json_unexpected(value, "%s", list_choices(names, IN_DOUBLE_QUOTES).text);
    return fallback;
}

static bool has_control_characters(Bytes text) {
    while (text.size > 0) {
        int32_t character = utf8_next(&text);
        if (character_is_control(character) && !character_is_space(character)) return true;
    }
    return false;
}

static bool read_text(const JsonValue *value, bool is_name, char *out, size_t capacity) {
    if (!json_present(value)) return false;
    Bytes raw = bytes_of_text(cJSON_GetStringValue(value->node));
    Buffer text = {0};
    (is_name ? text_fold : text_clean_line)(&text, raw);
    size_t errors_before = value->errors->count;
    if (!cJSON_IsString(value->node))
        json_unexpected(value, "text in \"quotes\"");
    else if (has_control_characters(raw))
        json_unexpected(value, "text without control characters");
    else if (text.size >= capacity || text.failed)
        json_unexpected(value, "text of at most %zu bytes", capacity - 1);
    else if (is_name && !text_is_visible(buffer_bytes(&text)))
        json_unexpected(value, "a name that is not blank");
    else
        text_copy(out, capacity, buffer_text(&text));
    buffer_free(&text);
    return value->errors->count == errors_before;
}

bool json_text(const JsonValue *value, char *out, size_t capacity) {
    return read_text(value, false, out, capacity);
}

bool json_name(const JsonValue *value, char *out, size_t capacity) {
    return read_text(value, true, out, capacity);
}
