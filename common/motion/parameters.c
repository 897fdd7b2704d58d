#include "common/motion/parameters.h"

#include "common/json/values.h"
#include "common/text/suggestion.h"
#include "common/text/unicode.h"

#include <string.h>

enum { MAX_OTHER_KEYS = 16 };

double parameter_get(const Parameter *parameter, const void *values) {
    double value;
    memcpy(&value, (const char *)values + parameter->offset, sizeof value);
    return value;
}

void parameter_set(const Parameter *parameter, void *values, double value) {
    memcpy((char *)values + parameter->offset, &value, sizeof value);
}

static void list_names(const ParameterTable *table, const char **names) {
    for (size_t i = 0; i < table->count; i++) names[i] = table->rows[i].name;
}

const Parameter *parameter_find(const ParameterTable *table, const char *name, Error *err) {
    for (size_t i = 0; i < table->count; i++)
        if (text_matches(name, table->rows[i].name)) return &table->rows[i];
    const char *names[MAX_PARAMETERS + 1] = {0};
    list_names(table, names);
    error_set(err, REASON_BAD_COMMAND, "This scene has no parameter \"%s\". %s", name,
              suggest(name, names, IN_DOUBLE_QUOTES).text);
    return NULL;
}

static bool validate(const ParameterTable *table, const void *values, Error *err) {
    return !table->validate || table->validate(values, err);
}

void parameters_read(const ParameterTable *table, void *values, const JsonValue *object,
                     const char *const *other_keys) {
    const char *keys[MAX_PARAMETERS + MAX_OTHER_KEYS + 1] = {0};
    list_names(table, keys);
    for (size_t i = 0; other_keys && other_keys[i]; i++) keys[table->count + i] = other_keys[i];
    for (size_t i = 0; i < table->count; i++)
        parameter_set(&table->rows[i], values, table->rows[i].default_value);
    size_t errors_before = object->errors->count;
    if (!json_present(object) || !json_object(object, keys)) return;
    for (const Parameter *row = table->rows; row < table->rows + table->count; row++) {
        JsonValue value = json_field(object, row->name);
        parameter_set(row, values,
                      row->is_switch ? json_bool(&value, row->default_value != 0)
                                     : json_number(&value, row->min, row->max, row->default_value));
    }
    Error err;
    if (object->errors->count == errors_before && !validate(table, values, &err))
        error_list_add(object->errors, object->path, "%s", err.message);
}

void parameters_write(const ParameterTable *table, const void *values, cJSON *object) {
    for (const Parameter *row = table->rows; row < table->rows + table->count; row++) {
        if (row->is_switch)
            cJSON_AddBoolToObject(object, row->name, parameter_get(row, values) != 0);
        else
            json_add_real(object, row->name, parameter_get(row, values));
    }
}

static void reset(Tuning tuning) {
    const ParameterTable *table = tuning.table;
    for (const Parameter *row = table->rows; row < table->rows + table->count; row++)
        parameter_set(row, tuning.current, parameter_get(row, tuning.authored));
}

bool tuning_change(Tuning tuning, const char *name, double value, Error *err) {
    if (!name[0]) {
        reset(tuning);
        return true;
    }
    const Parameter *row = parameter_find(tuning.table, name, err);
    if (!row) return false;
    if (row->is_switch && value != 0 && value != 1)
        return error_set(err, REASON_BAD_COMMAND, "%s is a switch: 0 or 1, not %g.", row->name,
                         value);
    if (!(value >= row->min && value <= row->max))
        return error_set(err, REASON_BAD_COMMAND, "%s is from %g to %g, not %g.", row->name,
                         row->min, row->max, value);
    double before = parameter_get(row, tuning.current);
    parameter_set(row, tuning.current, value);
    if (validate(tuning.table, tuning.current, err)) return true;
    parameter_set(row, tuning.current, before);
    return false;
}

bool tuning_differs(Tuning tuning, const Parameter *parameter) {
    return parameter_get(parameter, tuning.current) != parameter_get(parameter, tuning.authored);
}

void tuning_stream(Tuning tuning, Stream *stream) {
    const ParameterTable *table = tuning.table;
    uint32_t tuned[MAX_PARAMETERS] = {0}, count = 0;
    if (!stream->output) reset(tuning);
    for (uint32_t i = 0; i < table->count; i++)
        if (tuning_differs(tuning, &table->rows[i])) tuned[count++] = i;
    stream_uint(stream, &count, 0, (uint32_t)table->count);
    for (uint32_t i = 0; i < count; i++) {
        stream_uint(stream, &tuned[i], 0, (uint32_t)table->count - 1);
        const Parameter *row = &table->rows[tuned[i]];
        double value = parameter_get(row, tuning.current);
        stream_real(stream, &value, row->min, row->max);
        parameter_set(row, tuning.current, value);
    }
}
