#include "common/level/schema.h"

#include "common/json/schema.h"
#include "common/level/level.h"
#include "common/math/units.h"

static cJSON *turn_schema(void) {
    cJSON *turn = schema_object();
    schema_optional(turn, "axis", "What it turns about; upward if left out",
                    schema_vector(-1e6, 1e6));
    schema_required(turn, "degrees", "How far it turns", schema_number(-3600, 3600));
    return turn;
}

static cJSON *field_schema(const PieceField *field) {
    switch (field->type) {
    case FIELD_NAME:
        return schema_name(MAX_ID);
    case FIELD_NUMBER:
        return schema_default(field->default_value, schema_number(field->min, field->max));
    case FIELD_VECTOR:
    case FIELD_DESTINATION:
        return schema_vector(field->min, field->max);
    case FIELD_TURN:
        return turn_schema();
    case FIELD_CHOICE:
        return schema_default(field->default_value, schema_choice(field->choices));
    case FIELD_COLOUR:
        return schema_default(field->default_value, schema_colour());
    }
    return NULL;
}

static cJSON *piece_schema(const PieceTypeInfo *table) {
    cJSON *piece = schema_object();
    for (const PieceField *field = table->fields; field->key; field++)
        (field->is_required ? schema_required : schema_optional)(piece, field->key, field->help,
                                                                 field_schema(field));
    return piece;
}

static void allow_pieces(cJSON *object, cJSON *definitions, uint32_t types) {
    for (PieceType type = 0; type < PIECE_TYPE_COUNT; type++) {
        if (!(types & PIECE_BIT(type))) continue;
        const PieceTypeInfo *table = &piece_types[type];
        schema_define(definitions, table->singular, piece_schema(table));
        schema_optional(object, table->key, table->help,
                        schema_list(schema_reference(table->singular), 0, table->max_count));
    }
}

static cJSON *instance_schema(void) {
    cJSON *instance = schema_object();
    schema_required(instance, "template", "The name of a template", schema_name(MAX_ID));
    schema_optional(instance, "name", "What its pieces' names begin with", schema_name(MAX_ID));
    schema_optional(instance, "at", "Where the template's origin goes",
                    schema_vector(-WORLD_LIMIT, WORLD_LIMIT));
    schema_optional(instance, "yaw", "A turn about the vertical, in degrees",
                    schema_default(0, schema_number(-360, 360)));
    return instance;
}

void level_schema(cJSON *file, cJSON *definitions, uint32_t types) {
    schema_optional(file, "floor", "Whether there is an endless floor at y = 0",
                    schema_default(1, schema_bool()));
    allow_pieces(file, definitions, types);
    cJSON *template = schema_object();
    schema_required(template, "name", "What instances call it", schema_name(MAX_ID));
    allow_pieces(template, definitions, types);
    schema_optional(file, "templates", "Groups of pieces, to be placed as instances",
                    schema_list(template, 0, MAX_TEMPLATES));
    schema_define(definitions, "instance", instance_schema());
    schema_optional(file, "instances", "Copies of templates",
                    schema_list(schema_reference("instance"), 0, MAX_INSTANCES));
}
