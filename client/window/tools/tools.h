/* What any scene can be studied with: a panel at the left for tuning or for the network, and
 * overlays of vectors and of coordinates. They keep their state in the App's game form. */
#pragma once

#include "client/window/screens/screens.h"
#include "client/window/views/base/world_labels.h"
#include "client/window/views/body_list.h"

enum { TOOL_WIDTH = 250, TOOL_PADDING = 12, READING_HEIGHT = 18 };

/* The row of buttons that turns them on and off. */
void tool_buttons(App *app, Rect row);

/* Shows those that are on, from the top of a column. What does not fit goes on beside that, from
 * `side_top`. Gives the column's width, or 0 if none is on. */
double tools_show(App *app, Rect column, double side_top);

/* The rest is for the tools themselves. */

typedef struct {
    App *app;
    BodyList bodies;
    WorldLabels tags;
} WorldOverlay;

/* Each adds rows to a card, within its `rest.height`. `heading` is the rest of the title's row. */
void tuning_rows(App *app, Card *card, Rect heading);
void network_rows(App *app, Card *card);

/* Each draws into the world. The last two also explain that, on a card. */
void ghosts_draw(WorldOverlay *overlay);
void vectors_draw(WorldOverlay *overlay, Card *legend);
void coordinates_draw(WorldOverlay *overlay, Card *legend);

/* Whether the pilot measures the path to the server, and so can add lag to it. */
static inline bool is_metered(const Scene *scene) {
    return scene->kind->realtime || scene->kind->client_simulates;
}

/* A name at the left of a row, and its value at the right. */
void reading(Ui *ui, Rect row, const char *name, const char *format, ...) PRINTF_LIKE(4, 5);

/* A circle about a centre, through the ends of two arms that are at right angles. */
void ring_draw(DrawList *draw_list, vec3s centre, vec3s arm, vec3s other_arm, LineStyle stroke);

/* How far the camera is from what it shows, so that marks can keep their size on the screen. */
double viewing_distance(const Camera *camera);
