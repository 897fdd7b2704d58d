/* What the tools draw into the 3D world: outlines of the bodies where the server has them, arrows
 * of velocity and acceleration, and a grid of coordinates. */
#pragma once

#include "client/window/screens/shared/hud.h"
#include "client/window/views/base/world_labels.h"
#include "client/window/views/body_list.h"

/* What the overlays share during one pass. */
typedef struct {
    Ui *ui;
    ViewHost *host;
    BodyList bodies;
    WorldLabels labels; /* the labels placed so far, which later ones avoid */
} WorldOverlay;

void draw_server_outlines(WorldOverlay *overlay);

/* These two also add rows to a legend. */
void draw_vectors(WorldOverlay *overlay, Card *legend);
void draw_coordinates(WorldOverlay *overlay, Card *legend);
