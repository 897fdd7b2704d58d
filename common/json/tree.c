#include "common/json/tree.h"

#include "common/text/unicode.h"

#include <stdlib.h>
#include <string.h>

/* Passes all that lies between tokens, and gives the first character of the next. */
static char peek(const char **at) {
    while ((uint8_t)(**at) <= ' ' || **at == ',' || **at == ':') ++*at;
    return **at;
}

static int32_t take_unit(const char **at) {
    char digits[5] = {0};
    memcpy(digits, *at + 2, 4);
    *at += 6;
    return (int32_t)strtol(digits, NULL, 16);
}

static int32_t take_escape(const char **at) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = strchr(letters, (*at)[1]);
    if (letter) {
        *at += 2;
        return (uint8_t)meanings[letter - letters];
    }
    int32_t unit = take_unit(at);
    bool begins_pair = unit >> 10 == 0x36;
    return begins_pair ? 0x10000 + ((unit & 0x3FF) << 10) + (take_unit(at) & 0x3FF) : unit;
}

static bool take_string(const char **at, Buffer *text) {
    for (++*at; **at != '"';) {
        size_t plain = strcspn(*at, "\"\\");
        buffer_append(text, (Bytes){(const uint8_t *)*at, plain});
        *at += plain;
        if (**at == '\\') utf8_append(text, take_escape(at));
    }
    ++*at;
    return !text->failed;
}

static cJSON *take_value(const char **at);

static bool take_member(const char **at, cJSON *parent) {
    Buffer key = {0};
    bool has_key = cJSON_IsObject(parent);
    cJSON *value = !has_key || take_string(at, &key) ? take_value(at) : NULL;
    bool is_added = has_key ? cJSON_AddItemToObject(parent, buffer_text(&key), value)
                            : cJSON_AddItemToArray(parent, value);
    if (!is_added) cJSON_Delete(value);
    buffer_free(&key);
    return is_added;
}

static cJSON *take_members(const char **at, cJSON *parent, char close) {
    if (!parent) return NULL;
    for (++*at; peek(at) != close;) {
        if (!take_member(at, parent)) {
            cJSON_Delete(parent);
            return NULL;
        }
    }
    ++*at;
    return parent;
}

static cJSON *take_value(const char **at) {
    char first = peek(at);
    if (first == '{') return take_members(at, cJSON_CreateObject(), '}');
    if (first == '[') return take_members(at, cJSON_CreateArray(), ']');
    if (first == '"') {
        Buffer text = {0};
        cJSON *string = take_string(at, &text) ? cJSON_CreateString(buffer_text(&text)) : NULL;
        buffer_free(&text);
        return string;
    }
    if (first == 'n' || first == 't' || first == 'f') {
        *at += strlen(first == 'f' ? "false" : "true");
        return first == 'n' ? cJSON_CreateNull() : cJSON_CreateBool(first == 't');
    }
    char *end;
    double number = strtod(*at, &end);
    *at = end;
    return cJSON_CreateNumber(number);
}

cJSON *json_build_tree(const char *checked) {
    return take_value(&checked);
}
