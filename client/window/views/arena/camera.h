/* The camera above an arena: it shows the whole level, or follows a player. A plain value. */
#pragma once

#include "client/window/views/arena/actors.h"
#include "client/window/views/parts/orbit_camera.h"

typedef enum { SHOT_AUTOMATIC, SHOT_WHOLE_LEVEL, SHOT_FOLLOWING } Shot;

typedef struct {
    OrbitCamera orbit;
    Shot shot;         /* what the user has asked for */
    uint32_t chosen;   /* the seat that a spectator has picked, or NO_SEAT */
    uint32_t followed; /* as last aimed; NO_SEAT while it shows the whole level */
} Overhead;

Overhead overhead_make(void);
void overhead_choose(Overhead *overhead, Shot shot, uint32_t seat);

/* Also brings the shadows to where it looks. */
void overhead_aim(Overhead *overhead, Region level, const Actors *actors, const ViewMoment *moment,
                  Stage *stage);
