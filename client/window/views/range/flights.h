/* Draws the players' shots and their trails. It keeps no state of its own. */
#pragma once

#include "client/window/views/base/world_labels.h"
#include "client/window/views/range/view_state.h"

enum { PATH_POINTS = 64 };

void flights_draw(const RangeView *view, const ViewFrame *frame, DrawList *list);
/* Names whoever fired each ball in the air, and gives the latest trails their launch values. */
void flights_label(const RangeView *view, const ViewFrame *frame, WorldLabels *labels, Ui *ui);

/* Draws the first `ticks` of an arc, moved by `offset`. */
void draw_flight_path(const Arc *arc, double ticks, vec3s offset, LineStyle style, DrawList *list);

typedef struct {
    char text[96];
} LaunchText;

/* For example, "10 m/s, 45°, 5° left". */
LaunchText launch_text(Launch launch);
