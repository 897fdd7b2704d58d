/* The JSON Schema of scene files, which editors use to check and complete them. Each kind adds its
 * own keys, with the parts in json/schema.h. */
#pragma once

#include "common/json/schema.h"
#include "common/motion/parameters.h"

/* The caller deletes it. */
cJSON *scene_schema(void);

/* An object with a key for each parameter. */
cJSON *schema_of_parameters(const ParameterTable *table);

/* An object with the keys that family.h reads. */
cJSON *schema_of_linked_item(void);
