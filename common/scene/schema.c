#include "common/scene/schema.h"

#include "common/scene/scene.h"

enum { MOST_KINDS = 32, LONGEST_ADDRESS = 2000 };

cJSON *schema_of_parameters(const ParameterTable *table) {
    cJSON *object = schema_object();
    /* The tables in the docs are filled in from these two notes. */
    cJSON_AddStringToObject(object, "x-parameters", table->name);
    for (const Parameter *row = table->rows; row < table->rows + table->count; row++) {
        cJSON *value = row->is_switch ? schema_flag() : schema_number(row->least, row->most);
        cJSON_AddStringToObject(value, "x-unit", row->unit);
        schema_allow(object, row->name, row->help, schema_usually(row->usual, value));
    }
    return object;
}

cJSON *schema_of_relative(void) {
    cJSON *object = schema_object();
    schema_require(object, "name", "What states and commands call it", schema_name(MAX_ID));
    schema_allow(object, "parent", "The name of the one that it goes along with",
                 schema_name(MAX_ID));
    return object;
}

static cJSON *schema_of_kind(const SceneKind *kind, cJSON *definitions) {
    cJSON *file = schema_object();
    schema_allow(file, "$schema", "Where an editor finds this schema",
                 schema_text(LONGEST_ADDRESS));
    schema_require(file, "format", "The version of the file format", schema_whole(1, SCENE_FORMAT));
    schema_require(file, "kind", "The kind of scene",
                   schema_choice((const char *[]){kind->name, NULL}));
    schema_require(file, "id", "A short name for the scene", schema_name(MAX_ID));
    schema_allow(file, "title", "What lists call it", schema_text(MAX_TITLE));
    schema_allow(file, "description", "What players are told of it", schema_text(MAX_DESCRIPTION));
    schema_allow(file, "time_limit", "Seconds from the first move",
                 schema_number(1.0 / TICKS_PER_SECOND, 24 * 3600));
    schema_allow(file, "players", "How many one game takes", schema_whole(1, kind->most_players));
    if (kind->schema)
        kind->schema(file, definitions);
    else
        for (const char *const *key = kind->keys; *key; key++)
            schema_allow(file, *key, "", cJSON_CreateObject());
    return file;
}

cJSON *scene_schema(void) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddStringToObject(root, "$schema", "http://json-schema.org/draft-07/schema#");
    cJSON_AddStringToObject(root, "title", "A Ferry scene");
    cJSON_AddStringToObject(root, "type", "object");
    const char *names[MOST_KINDS + 1] = {0};
    for (size_t i = 0; scene_kinds[i] && i < MOST_KINDS; i++) names[i] = scene_kinds[i]->name;
    schema_require(root, "kind", "The kind of scene", schema_choice(names));

    cJSON *definitions = cJSON_AddObjectToObject(root, "definitions");
    for (const SceneKind *const *kind = scene_kinds; *kind; kind++) {
        const char *name = (*kind)->name;
        schema_add_case(root, "kind", name, schema_reference(name));
        schema_define(definitions, name, schema_of_kind(*kind, definitions));
    }
    return root;
}
