/* The keys of a level, for the schema of scene files. The caller owns both trees. */
#pragma once

#include <cJSON.h>
#include <stdint.h>

/* `types` are as for level_read. */
void level_schema(cJSON *file, cJSON *definitions, uint32_t types);
