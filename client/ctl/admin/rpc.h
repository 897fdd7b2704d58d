/* One command to the server of a data folder, and its answer. */
#pragma once

#include "common/base/error.h"

#include <cJSON.h>

/* Waits for as long as the server takes. Gives the result, which the caller deletes, or NULL. */
cJSON *admin_request(const char *folder, const cJSON *request, Error *err);
