/* What the orrery's view keeps between frames, and its hooks. It borrows the system. */
#pragma once

#include "client/window/views/orrery/globe.h"
#include "client/window/views/parts/orbit_camera.h"
#include "common/kinds/orrery/state.h"

enum { NO_ORB = NO_PARENT };

/* From +Z, which the solar system's planes lean towards, so that none is seen edge on. */
enum { OVERVIEW_YAW = 180, OVERVIEW_PITCH = 19 };

typedef struct {
    const System *system;
    Globe globes[MAX_ORBS];
    Mesh halo;
    double reach; /* nothing strays further from the centre */

    OrbitCamera camera;
    uint32_t followed, pointed_at; /* or NO_ORB */
    bool shows_labels, shows_trails;

    /* As last drawn. */
    double time; /* in ticks */
    double trail_speed;
    vec3s places[MAX_ORBS];
} Heavens;

void heavens_compose(void *self, const ViewMoment *moment, Stage *stage);
bool heavens_buttons(void *self, const ViewMoment *moment, Ui *ui, Rect *bar, Message *action);
bool heavens_panel(void *self, const ViewMoment *moment, Ui *ui, Card *card, Message *action);
bool heavens_handle(void *self, const ViewMoment *moment, Ui *ui, Message *action);

/* How far its surface, or its rings, reach from its centre. */
static inline double orb_extent(const Orb *orb) {
    return fmax(orb->radius, orb->rings.outer);
}
