/* Motion is in metres, seconds, kilograms and degrees, and advances in ticks of one length. */
#pragma once

#include "protocol/protocol.h"

#define TICK_SECONDS (1.0 / TICKS_PER_SECOND)
#define GRAVITY 9.81

/* Whatever strays further from the origin is put back where it began. */
#define WORLD_LIMIT 2048.0

/* Nothing moves faster, whatever pushes it. */
#define SPEED_LIMIT 250.0

/* No part of a position or a velocity is ever this large, so a reader refuses one that is. */
#define MAX_COORDINATE (2 * WORLD_LIMIT)
