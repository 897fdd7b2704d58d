#include "common/kinds/forces/schema.h"

#include "common/kinds/forces/state.h"
#include "common/scene/schema.h"

void forces_schema(cJSON *file, cJSON *definitions) {
    (void)definitions;
    schema_allow(file, "pucks", "The pucks and their lanes",
                 schema_of_parameters(&forces_parameters));
    cJSON *push = schema_allow(file, "push", "The push that the scene opens with", schema_object());
    schema_allow(push, "amount", "How strong it is, in each mode's own unit",
                 schema_number(-STRONGEST_PUSH, STRONGEST_PUSH));
    schema_allow(push, "ticks", "How long a force or an acceleration is held",
                 schema_whole(1, LONGEST_PUSH));
}
