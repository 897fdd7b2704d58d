/* The units and limits of the simulation. It uses metres, seconds, kilograms and degrees, and
 * advances in ticks of a fixed length. */
#pragma once

#include "protocol/protocol.h"

#define TICK_SECONDS (1.0 / TICKS_PER_SECOND)
#define GRAVITY 9.81

/* A body that gets further than this from the origin is put back at its start. */
#define WORLD_LIMIT 2048.0

/* No body moves faster than this. */
#define SPEED_LIMIT 250.0

/* No component of a position or velocity is ever this large, so readers refuse one that is. */
#define MAX_COORDINATE (2 * WORLD_LIMIT)
