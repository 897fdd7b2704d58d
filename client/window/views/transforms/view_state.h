/* What the view of transforms keeps between frames, and its hooks. It borrows the hierarchy. */
#pragma once

#include "client/window/views/parts/lawn.h"
#include "client/window/views/parts/orbit_camera.h"
#include "common/kinds/transforms/state.h"

enum { NO_NODE = NO_PARENT };

/* How far along each of its own axes a node's arrows reach. */
#define ARROW_LENGTH 1.7

typedef struct {
    const Hierarchy *hierarchy;
    Mesh toys[MAX_NODES];
    Lawn lawn;
    OrbitCamera camera;

    uint32_t chosen, pointed_at; /* the second may be NO_NODE */
    Aspect aspect;               /* what the sliders and the keys change */

    Transform shown[MAX_NODES]; /* eased towards the game's */
    mat4s poses[MAX_NODES];     /* in the world, as last drawn */
} Workshop;

/* Of x, y and z, as 0xRRGGBB. Each is named too, wherever it shows. */
extern const uint32_t axis_colours[3];

void workshop_compose(void *self, const ViewMoment *moment, Stage *stage);
bool workshop_buttons(void *self, const ViewMoment *moment, Ui *ui, Rect *bar, Message *action);
bool workshop_panel(void *self, const ViewMoment *moment, Ui *ui, Card *card, Message *action);
bool workshop_handle(void *self, const ViewMoment *moment, Ui *ui, Message *action);

/* Adds the product of matrices that the chosen node takes part in. */
void workshop_show_matrices(const Workshop *workshop, Ui *ui, Card *card);
