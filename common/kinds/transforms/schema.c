#include "common/kinds/transforms/schema.h"

#include "common/kinds/transforms/spec.h"
#include "common/scene/schema.h"

static cJSON *node_schema(void) {
    static const char *const shapes[] = {"boat", "house", "letter", NULL};
    static const char *const helps[ASPECT_COUNT] = {
        [ASPECT_POSITION] = "Where it is within its parent",
        [ASPECT_TURN] = "Degrees about x, y and z",
        [ASPECT_SCALE] = "How it is stretched along its own axes",
    };
    cJSON *node = schema_of_relative();
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++)
        schema_allow(node, aspects[aspect].name, helps[aspect],
                     schema_vector(aspects[aspect].least, aspects[aspect].most));
    schema_allow(node, "shape", "What it is drawn as", schema_choice(shapes));
    schema_allow(node, "colour", "Its colour", schema_colour());
    return node;
}

void transforms_schema(cJSON *file, cJSON *definitions) {
    (void)definitions;
    schema_require(file, "nodes", "The things to move, turn and scale",
                   schema_list(node_schema(), 1, MAX_NODES));
    schema_allow(file, "parameters", "What the owner can tune",
                 schema_of_parameters(&transforms_parameters));
}
