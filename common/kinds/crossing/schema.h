/* The keys of a crossing, for the schema of scene files. The caller owns both trees. */
#pragma once

#include <cJSON.h>

void crossing_schema(cJSON *file, cJSON *definitions);
