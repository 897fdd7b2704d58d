/* The state that the parts of the orrery's view share. view.c owns it, and all its meshes. */
#pragma once

#include "client/window/views/base/orbit_camera.h"
#include "client/window/views/orrery/globe.h"
#include "common/kinds/orrery/state.h"

enum { NO_BODY = NO_PARENT };

/* The overview looks from +Z, which the orbital planes tilt towards, so none is seen edge on. */
enum { OVERVIEW_YAW = 180, OVERVIEW_PITCH = 19, UPRIGHT_PITCH = 58 };

typedef struct {
    const OrrerySpec *spec;
    Globe globes[MAX_ORRERY_BODIES];
    Mesh halo;
    double reach; /* the furthest that anything gets from the centre */

    OrbitCamera camera;
    uint32_t followed, pointed_at; /* or NO_BODY */
    bool shows_labels, shows_trails, shows_more;

    /* These are from the last draw. */
    double time; /* in ticks */
    double trail_speed;
    vec3s positions[MAX_ORRERY_BODIES];
} OrreryView;
