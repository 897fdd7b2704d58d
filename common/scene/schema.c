#include "common/scene/schema.h"

#include "common/scene/scene.h"

enum { MAX_KINDS = 32, MAX_ADDRESS = 2000 };

cJSON *schema_of_parameters(const ParameterTable *table) {
    cJSON *object = schema_object();
    /* The tables in the docs are generated from "x-parameters" and "x-unit". */
    cJSON_AddStringToObject(object, "x-parameters", table->name);
    for (const Parameter *row = table->rows; row < table->rows + table->count; row++) {
        cJSON *value = row->is_switch ? schema_bool() : schema_number(row->min, row->max);
        cJSON_AddStringToObject(value, "x-unit", row->unit);
        schema_optional(object, row->name, row->help, schema_default(row->default_value, value));
    }
    return object;
}

cJSON *schema_of_linked_item(void) {
    cJSON *object = schema_object();
    schema_required(object, "name", "What states and commands call it", schema_name(MAX_ID));
    schema_optional(object, "parent", "The name of the one that it goes along with",
                    schema_name(MAX_ID));
    return object;
}

static cJSON *schema_of_kind(const SceneKind *kind, cJSON *definitions) {
    cJSON *file = schema_object();
    schema_optional(file, "$schema", "Where an editor finds this schema", schema_text(MAX_ADDRESS));
    schema_required(file, "format", "The version of the file format",
                    schema_integer(1, SCENE_FORMAT));
    schema_required(file, "kind", "The kind of scene",
                    schema_choice((const char *[]){kind->name, NULL}));
    schema_required(file, "id", "A short name for the scene", schema_name(MAX_ID));
    schema_optional(file, "title", "What lists call it", schema_text(MAX_TITLE));
    schema_optional(file, "description", "What players are told of it",
                    schema_text(MAX_DESCRIPTION));
    schema_optional(file, "time_limit", "Seconds from the first move",
                    schema_number(1.0 / TICKS_PER_SECOND, 24 * 3600));
    schema_optional(file, "players", "How many one game takes",
                    schema_integer(1, kind->max_players));
    kind->schema(file, definitions);
    return file;
}

cJSON *scene_schema(void) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddStringToObject(root, "$schema", "http://json-schema.org/draft-07/schema#");
    cJSON_AddStringToObject(root, "title", "A Ferry scene");
    cJSON_AddStringToObject(root, "type", "object");
    const char *names[MAX_KINDS + 1] = {0};
    for (size_t i = 0; scene_kinds[i] && i < MAX_KINDS; i++) names[i] = scene_kinds[i]->name;
    schema_required(root, "kind", "The kind of scene", schema_choice(names));

    cJSON *definitions = cJSON_AddObjectToObject(root, "definitions");
    for (const SceneKind *const *kind = scene_kinds; *kind; kind++) {
        const char *name = (*kind)->name;
        schema_add_case(root, "kind", name, schema_reference(name));
        schema_define(definitions, name, schema_of_kind(*kind, definitions));
    }
    return root;
}
