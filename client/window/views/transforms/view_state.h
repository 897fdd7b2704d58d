/* What the view of transforms keeps between frames, and its hooks. It borrows the hierarchy. */
#pragma once

#include "client/window/views/base/lawn.h"
#include "client/window/views/base/orbit_camera.h"
#include "common/kinds/transforms/state.h"

enum { NO_NODE = NO_PARENT };

/* How far along each of its own axes a node's arrows reach. */
#define ARROW_LENGTH 1.7

typedef struct {
    const TransformsSpec *hierarchy;
    Mesh models[MAX_NODES];
    Lawn lawn;
    OrbitCamera camera;

    uint32_t chosen, pointed_at; /* the second may be NO_NODE */
    TransformPart aspect;        /* what the sliders and the keys change */

    Transform shown[MAX_NODES]; /* eased towards the game's */
    mat4s poses[MAX_NODES];     /* in the world, as last drawn */
} TransformsView;

/* Of x, y and z, as 0xRRGGBB. Each is named too, wherever it shows. */
extern const uint32_t axis_colours[3];

void transforms_view_draw(void *self, const ViewFrame *frame, DrawList *draw_list);
bool transforms_view_buttons(void *self, const ViewFrame *frame, Ui *ui, Rect *bar,
                             Message *action);
bool transforms_view_panel(void *self, const ViewFrame *frame, Ui *ui, Card *card, Message *action);
bool transforms_view_handle(void *self, const ViewFrame *frame, Ui *ui, Message *action);

/* Adds the product of matrices that the chosen node takes part in. */
void transforms_view_show_matrices(const TransformsView *view, Ui *ui, Card *card);
