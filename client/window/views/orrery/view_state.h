/* What the orrery's view keeps between frames, and its hooks. It borrows the system. */
#pragma once

#include "client/window/views/base/orbit_camera.h"
#include "client/window/views/orrery/globe.h"
#include "common/kinds/orrery/state.h"

enum { NO_ORB = NO_PARENT };

/* From +Z, which the solar system's planes lean towards, so that none is seen edge on. */
enum { OVERVIEW_YAW = 180, OVERVIEW_PITCH = 19 };

typedef struct {
    const OrrerySpec *system;
    Globe globes[MAX_ORRERY_BODIES];
    Mesh halo;
    double reach; /* nothing strays further from the centre */

    OrbitCamera camera;
    uint32_t followed, pointed_at; /* or NO_ORB */
    bool shows_labels, shows_trails;

    /* As last drawn. */
    double time; /* in ticks */
    double trail_speed;
    vec3s places[MAX_ORRERY_BODIES];
} OrreryView;

void orrery_view_draw(void *self, const ViewFrame *frame, DrawList *draw_list);
bool orrery_view_buttons(void *self, const ViewFrame *frame, Ui *ui, Rect *bar, Message *action);
bool orrery_view_panel(void *self, const ViewFrame *frame, Ui *ui, Card *card, Message *action);
bool orrery_view_handle(void *self, const ViewFrame *frame, Ui *ui, Message *action);

/* How far its surface, or its rings, reach from its centre. */
static inline double orb_extent(const OrreryBody *orb) {
    return fmax(orb->radius, orb->rings.outer);
}
