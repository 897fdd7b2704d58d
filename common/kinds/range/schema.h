/* The keys of a range, for the schema of scene files. The caller owns both trees. */
#pragma once

#include <cJSON.h>

void range_schema(cJSON *file, cJSON *definitions);
