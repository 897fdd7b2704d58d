/* The player's controls as they are now, before they are quantised into one input for each tick. */
#pragma once

#include <stdbool.h>

typedef struct {
    double x, z;    /* right and forward, from -1 to 1 */
    bool from_keys; /* the axes ease towards x and z */
    double yaw, pitch;
    bool run;
    bool jump; /* a new press, which gives one jump */
} RawInput;
