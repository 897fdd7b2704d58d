/* The keys of a transforms scene, for the schema of scene files. The caller owns both trees. */
#pragma once

#include <cJSON.h>

void transforms_schema(cJSON *file, cJSON *definitions);
