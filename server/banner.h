/* What ferryd prints when it is ready: where it listens, and how to join it. Programs parse the
 * first two lines. */
#pragma once

#include "server/web/server.h"

void banner_print(const Gateway *gateway, const WebServer *web);
