/* The numbers that a scene's author may set and its owner may tune. One table of them serves the
 * file reader, the `tune` command, the tuning panel, the schema and the docs.
 * `values` is always the caller's struct of doubles that the table describes. */
#pragma once

#include "common/base/error.h"
#include "common/codec/stream.h"
#include "common/json/reader.h"

enum { MAX_PARAMETERS = 40 };

typedef struct {
    const char *name;
    size_t offset;
    double default_value, min, max;
    const char *unit; /* may be "" */
    const char *help;
    bool is_switch; /* 0 or 1; false or true in a file */
} Parameter;

/* The start of a row, named after its field. */
#define PARAMETER(Values, field) #field, offsetof(Values, field)

typedef struct {
    const char *name; /* of the controller or the kind of scene */
    const Parameter *rows;
    size_t count;
    /* A rule that binds several values. May be NULL. */
    bool (*validate)(const void *values, Error *err);
} ParameterTable;

/* The parameters of one game, borrowed from its scene and its state. */
typedef struct {
    const ParameterTable *table;
    const void *authored;
    void *current;
} Tuning;

double parameter_get(const Parameter *parameter, const void *values);
void parameter_set(const Parameter *parameter, void *values, double value);

/* Gives NULL and a refusal that suggests the nearest name. */
const Parameter *parameter_find(const ParameterTable *table, const char *name, Error *err);

/* Reads them from an object, which may be absent. Its `other_keys` are NULL-ended, or NULL. */
void parameters_read(const ParameterTable *table, void *values, const JsonValue *object,
                     const char *const *other_keys);
void parameters_write(const ParameterTable *table, const void *values, cJSON *object);

/* Sets one value, or with an empty name puts back all the author's. A refusal changes nothing. */
bool tuning_change(Tuning tuning, const char *name, double value, Error *err);
bool tuning_differs(Tuning tuning, const Parameter *parameter);

/* Writes or reads the values that are not the author's. */
void tuning_stream(Tuning tuning, Stream *stream);
