/* The keys of the forces scene, for the schema of scene files. The caller owns both trees. */
#pragma once

#include <cJSON.h>

void forces_schema(cJSON *file, cJSON *definitions);
