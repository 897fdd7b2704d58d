#include "common/kinds/range/schema.h"

#include "common/kinds/range/spec.h"
#include "common/level/schema.h"
#include "common/scene/schema.h"

void range_schema(cJSON *file, cJSON *definitions) {
    schema_optional(file, "launch", "How balls are launched, and how they fly",
                    schema_of_parameters(&range_parameters));
    schema_optional(file, "from", "A ball's lowest point as it is launched",
                    schema_vector(-1000, 1000));
    schema_optional(file, "shots", "How many all the players have together",
                    schema_integer(1, 1000));
    level_schema(file, definitions, PIECE_BIT(PIECE_SOLID) | PIECE_BIT(PIECE_TARGET));
}
