/* The camera above an arena shows the whole level or follows a player. It is a plain value. */
#pragma once

#include "client/window/views/arena/world/actors.h"
#include "client/window/views/base/orbit_camera.h"

typedef enum { OVERHEAD_AUTOMATIC, OVERHEAD_WHOLE_LEVEL, OVERHEAD_FOLLOW } OverheadMode;

typedef struct {
    OrbitCamera orbit;
    OverheadMode mode; /* what the user has asked for */
    uint32_t chosen;   /* the seat that a spectator has picked, or NO_SEAT */
    uint32_t followed; /* in the last update; NO_SEAT while it shows the whole level */
} OverheadCamera;

OverheadCamera overhead_camera_make(void);
void overhead_camera_set_mode(OverheadCamera *overhead, OverheadMode mode, uint32_t seat);

/* This also centres the shadows on what the camera looks at. */
void overhead_camera_update(OverheadCamera *overhead, Bounds level, const Actors *actors,
                            const ViewFrame *frame, DrawList *list);
