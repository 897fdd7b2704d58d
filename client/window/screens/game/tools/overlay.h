/* What the tools share while they draw into the 3D world. A WorldOverlay lasts for one pass, and
 * borrows the Ui and the host. */
#pragma once

#include "client/window/ui/labels.h"
#include "client/window/views/base/world_labels.h"
#include "client/window/views/body_list.h"
#include "client/window/views/host.h"

typedef struct {
    Ui *ui;
    ViewHost *host;
    vec2s pointer; /* where the player last pointed at the scene, in units */
    BodyList bodies;
    WorldLabels labels; /* the labels placed so far, which later ones avoid */
} WorldOverlay;

/* Draws a circle through the ends of two perpendicular arms. */
void draw_ring(DrawList *list, vec3s centre, vec3s arm, vec3s other_arm, LineStyle style);

/* The distance from the camera to its target. Marks scale with it, to keep their size on screen. */
double viewing_distance(const Camera *camera);

double round_to_tenths(double value);
