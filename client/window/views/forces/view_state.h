/* What the files of the forces view share. A Rink owns its meshes and borrows the bench. */
#pragma once

#include "client/window/views/base/lawn.h"
#include "client/window/views/base/orbit_camera.h"
#include "client/window/views/base/shapes.h"
#include "common/kinds/forces/state.h"

typedef struct {
    const ForcesSpec *bench;
    Shapes shapes;
    Mesh weight;
    Lawn lawn;
    OrbitCamera orbit;
    double amount, ticks; /* of the user's next push */
} ForcesView;

static inline uint32_t mode_hex(ForceMode mode) {
    return (uint32_t[]){0xE2683C, 0xE9A823, 0x2F86DB, 0x9B62D6}[mode];
}

/* Builds the meshes, which forces_view_free releases. */
void forces_view_build(ForcesView *view);
void forces_view_free(ForcesView *view);

void forces_view_draw(void *self, const ViewFrame *frame, DrawList *draw_list);

/* Names each mode, mass and change of velocity, over the lanes. */
void forces_view_label(const ForcesView *view, const ViewFrame *frame, Ui *ui);
