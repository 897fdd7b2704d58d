/* The JSON Schema of scene files, which editors use to check and complete them. Each kind adds its
 * own keys with the functions in json/schema.h. The caller owns the returned trees. */
#pragma once

#include "common/json/schema.h"
#include "common/motion/parameters.h"

cJSON *scene_schema(void);

/* Describes an object with a key for each parameter. */
cJSON *schema_of_parameters(const ParameterTable *table);

/* Describes an object with the keys that parent_links.h reads. */
cJSON *schema_of_linked_item(void);
