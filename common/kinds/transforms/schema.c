#include "common/kinds/transforms/schema.h"

#include "common/kinds/transforms/spec.h"
#include "common/scene/schema.h"

static cJSON *node_schema(void) {
    static const char *const shapes[] = {"boat", "house", "letter", NULL};
    static const char *const helps[PART_COUNT] = {
        [PART_POSITION] = "Where it is within its parent",
        [PART_TURN] = "Degrees about x, y and z",
        [PART_SCALE] = "How it is stretched along its own axes",
    };
    cJSON *node = schema_of_linked_item();
    for (TransformPart part = 0; part < PART_COUNT; part++)
        schema_optional(node, transform_parts[part].name, helps[part],
                        schema_vector(transform_parts[part].least, transform_parts[part].most));
    schema_optional(node, "shape", "What it is drawn as", schema_choice(shapes));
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
