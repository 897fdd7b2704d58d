/* What the files of the range view share. A Gallery owns its meshes and borrows the range. */
#pragma once

#include "client/window/views/base/lawn.h"
#include "client/window/views/base/orbit_camera.h"
#include "client/window/views/base/shapes.h"
#include "client/window/views/base/world_labels.h"
#include "common/kinds/range/state.h"

typedef struct {
    const RangeSpec *range;
    Shapes shapes;
    Mesh solids, bullseye, carriage, barrel, confetti;
    Lawn lawn;
    OrbitCamera orbit;

    Launch aim;
    double keys_down_at, key_steps; /* since when keys have moved it, and by how many steps */

    /* When each was last seen not to have happened yet; 0 if that was never seen. */
    double standing_until[MAX_TARGETS], playing_until;
} RangeView;

/* scenery.c */
void range_view_build(RangeView *view);
void range_view_free(RangeView *view);
void range_view_draw(void *self, const ViewFrame *frame, DrawList *draw_list);

/* flights.c: the players' shots. */
void flights_draw(const RangeView *view, const ViewFrame *frame, DrawList *draw_list);
void flights_label(const RangeView *view, const ViewFrame *frame, WorldLabels *labels, Ui *ui);
/* The path of the arc's first ticks, raised and moved by `offset`. */
void flight_draw_path(const Arc *arc, double ticks, vec3s offset, LineStyle stroke,
                      DrawList *draw_list);
/* Larger than life when the camera is so far off that it would be lost. */
double flight_drawn_radius(const RangeView *view, const RangeState *round);

/* methods.c: the three balls of a sandbox, and the true parabola. */
void methods_draw(const RangeView *view, const ViewFrame *frame, DrawList *draw_list);
void methods_label(const RangeView *view, const ViewFrame *frame, WorldLabels *labels, Ui *ui);
void methods_table(const RangeView *view, const RangeState *round, Ui *ui, Card *card);

/* aim.c */
void aim_draw(const RangeView *view, const ViewFrame *frame, DrawList *draw_list);
void aim_sliders(RangeView *view, const RangeState *round, Ui *ui, Card *card);
void aim_handle(RangeView *view, const ViewFrame *frame, Ui *ui);
