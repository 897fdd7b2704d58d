/* The keys of an orrery, for the schema of scene files. The caller owns both trees. */
#pragma once

#include <cJSON.h>

void orrery_schema(cJSON *file, cJSON *definitions);
