#include "common/kinds/forces/schema.h"

#include "common/kinds/forces/state.h"
#include "common/scene/schema.h"

void forces_schema(cJSON *file, cJSON *definitions) {
    (void)definitions;
    schema_optional(file, "pucks", "The pucks and their lanes",
                    schema_of_parameters(&forces_parameters));
    cJSON *push =
        schema_optional(file, "push", "The push that the scene opens with", schema_object());
    schema_optional(push, "amount", "How strong it is, in each mode's own unit",
                    schema_number(-MAX_PUSH_AMOUNT, MAX_PUSH_AMOUNT));
    schema_optional(push, "ticks", "How long a force or an acceleration is held",
                    schema_integer(1, MAX_PUSH_TICKS));
}
