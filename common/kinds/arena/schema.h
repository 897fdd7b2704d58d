/* The keys of an arena, for the schema of scene files. The caller owns both trees. */
#pragma once

#include <cJSON.h>

void arena_schema(cJSON *file, cJSON *definitions);
