#include "common/kinds/transforms/spec.h"

#include "common/json/values.h"
#include "common/scene/schema.h"
#include "common/text/i18n.h"

#include <stdlib.h>

const TransformPartInfo transform_parts[PART_COUNT] = {
    [PART_POSITION] = {N_("position"), "move", N_("moved"), 0, -5, 5},
    [PART_TURN] = {N_("turn"), "turn", N_("turned"), 0, -180, 180},
    [PART_SCALE] = {N_("scale"), "scale", N_("scaled"), 1, 0.1, 4},
};

const char *const axis_names[] = {"x", "y", "z", NULL};
const char *const transforms_keys[] = {"nodes", "parameters", NULL};

static const Parameter rows[] = {
    {PARAMETER(TransformsParameters, ease_time), 0.4, 0, 5, "s",
     "How long the window takes to show a change. The state itself changes at once.", false},
};

const ParameterTable transforms_parameters = {"transforms", rows, COUNT_OF(rows), NULL};

static const char *const shape_names[] = {"boat", "house", "letter", NULL};
static const uint32_t default_colours[MAX_NODES] = {0x2A7F93, 0xF1EAD8, 0xE3B23C, 0x8E6BB8,
                                                    0x45A8A0, 0xD9809F, 0xE58A4E, 0x6B7785};

static Vec3 read_part(const JsonValue *entry, TransformPart part) {
    const TransformPartInfo *info = &transform_parts[part];
    JsonValue value = json_field(entry, info->name);
    return json_vector(&value, info->min, info->max,
                       vec(info->neutral, info->neutral, info->neutral));
}

static void read_node(Node *node, const JsonValue *entry) {
    static const char *const keys[] = {"name",  "parent", N_("position"), "turn",
                                       "scale", "shape",  "colour",       NULL};
    if (!json_object(entry, keys)) return;
    node->start.position = read_part(entry, PART_POSITION);
    node->start.turn = read_part(entry, PART_TURN);
    node->start.scale = read_part(entry, PART_SCALE);
    JsonValue value = json_field(entry, "shape");
    node->shape =
        (NodeShape)json_choice(&value, shape_names, (uint32_t)entry->index % NODE_SHAPE_COUNT);
    value = json_field(entry, "colour");
    node->colour = json_colour(&value, default_colours[entry->index]);
}

void *transforms_spec_load(const JsonValue *file) {
    TransformsSpec *spec = calloc(1, sizeof *spec);
    if (!spec) return NULL;
    JsonValue list = json_field(file, "nodes");
    parent_links_read(&spec->links, &list, MAX_NODES);
    for (JsonValue entry = {0}; spec->links.count > 0 && json_next(&list, &entry);)
        read_node(&spec->nodes[entry.index], &entry);
    JsonValue parameters = json_field(file, "parameters");
    parameters_read(&transforms_parameters, &spec->parameters, &parameters, NULL);
    return spec;
}

void transforms_spec_write(const void *untyped_spec, cJSON *file) {
    const TransformsSpec *spec = untyped_spec;
    parameters_write(&transforms_parameters, &spec->parameters,
                     cJSON_AddObjectToObject(file, "parameters"));
    cJSON *list = cJSON_AddArrayToObject(file, "nodes");
    for (uint32_t i = 0; i < spec->links.count; i++) {
        const Node *node = &spec->nodes[i];
        cJSON *entry = parent_links_write(&spec->links, i, list);
        transform_to_json(node->start, entry);
        cJSON_AddStringToObject(entry, "shape", shape_names[node->shape]);
        json_add_colour(entry, "colour", node->colour);
    }
}

Affine transforms_world(const TransformsSpec *spec, const Transform *locals, uint32_t node) {
    if (node == NO_PARENT) return AFFINE_IDENTITY;
    return affine_multiply(transforms_world(spec, locals, spec->links.parents[node]),
                           affine_from_transform(locals[node]));
}

double *transform_number(Transform *transform, TransformPart part, uint32_t axis) {
    Vec3 *parts[] = {&transform->position, &transform->turn, &transform->scale};
    double *numbers[] = {&parts[part]->x, &parts[part]->y, &parts[part]->z};
    return numbers[axis];
}

void transform_to_json(Transform transform, cJSON *object) {
    json_add_vector(object, transform_parts[PART_POSITION].name, transform.position);
    json_add_vector(object, transform_parts[PART_TURN].name, transform.turn);
    json_add_vector(object, transform_parts[PART_SCALE].name, transform.scale);
}

static cJSON *node_schema(void) {
    static const char *const helps[PART_COUNT] = {
        [PART_POSITION] = "Where it is within its parent",
        [PART_TURN] = "Degrees about x, y and z",
        [PART_SCALE] = "How it is stretched along its own axes",
    };
    cJSON *node = schema_of_linked_item();
    for (TransformPart part = 0; part < PART_COUNT; part++)
        schema_optional(node, transform_parts[part].name, helps[part],
                        schema_vector(transform_parts[part].min, transform_parts[part].max));
    schema_optional(node, "shape", "What it is drawn as", schema_choice(shape_names));
    schema_optional(node, "colour", "Its colour", schema_colour());
    return node;
}

void transforms_schema(cJSON *file, cJSON *definitions) {
    (void)definitions;
    schema_required(file, "nodes", "The things to move, turn and scale",
                    schema_list(node_schema(), 1, MAX_NODES));
    schema_optional(file, "parameters", "What the owner can tune",
                    schema_of_parameters(&transforms_parameters));
}
