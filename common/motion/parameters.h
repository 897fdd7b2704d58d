/* Parameters: the numbers that a scene's author sets and a room's owner can tune. One table drives
 * the file reader, the `tune` command, the tuning panel, the schema and the docs. `values` is
 * always the caller's struct of doubles that the table describes. */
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
    bool is_switch; /* the value is 0 or 1, which a file writes as false or true */
} Parameter;

/* Starts a row of a table, and names the parameter after its field. */
#define PARAMETER(Values, field) #field, offsetof(Values, field)

typedef struct {
    const char *name; /* of the controller or the kind of scene */
    const Parameter *rows;
    size_t count;
    /* Checks any rule that involves several values. May be NULL. */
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

/* For an unknown name it returns NULL, and an error that suggests the nearest known one. */
const Parameter *parameter_find(const ParameterTable *table, const char *name, Error *err);

/* Reads the values from an object, which may be absent. `other_keys` lists the further keys that
 * the object may have. It is NULL-terminated, or NULL. */
void parameters_read(const ParameterTable *table, void *values, const JsonValue *object,
                     const char *const *other_keys);
void parameters_write(const ParameterTable *table, const void *values, cJSON *object);

/* Sets one value. An empty name restores all the author's values. A failure changes nothing. */
bool tuning_change(Tuning tuning, const char *name, double value, Error *err);
bool tuning_differs(Tuning tuning, const Parameter *parameter);

/* Writes or reads the values that differ from the author's. */
void tuning_stream(Tuning tuning, Stream *stream);
