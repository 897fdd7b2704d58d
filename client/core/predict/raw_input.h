/* What a player is asking of their mover just now. A plain value; the client samples it each tick.
 */
#pragma once

#include <stdbool.h>

typedef struct {
    double x, z;    /* right and forward, from -1 to 1 */
    bool from_keys; /* so the axes ease towards these */
    double yaw, pitch;
    bool run;
    bool jump; /* a press: it is kept until a tick has taken it */
} RawInput;
