/* What the files of the range view share. A Gallery owns its meshes and borrows the range. */
#pragma once

#include "client/window/views/parts/lawn.h"
#include "client/window/views/parts/orbit_camera.h"
#include "client/window/views/parts/shapes.h"
#include "client/window/views/parts/world_labels.h"
#include "common/kinds/range/state.h"

typedef struct {
    const Range *range;
    Shapes shapes;
    Mesh solids, bullseye, carriage, barrel, confetti;
    Lawn lawn;
    OrbitCamera orbit;

    Launch aim;
    double keys_down_at, key_steps; /* since when keys have moved it, and by how many steps */

    /* When each was last seen not to have happened yet; 0 if that was never seen. */
    double standing_until[MAX_TARGETS], playing_until;
} Gallery;

/* scenery.c */
void gallery_build(Gallery *gallery);
void gallery_free(Gallery *gallery);
void gallery_compose(void *self, const ViewMoment *moment, Stage *stage);

/* flights.c: the players' shots. */
void flights_compose(const Gallery *gallery, const ViewMoment *moment, Stage *stage);
void flights_label(const Gallery *gallery, const ViewMoment *moment, Tags *tags, Ui *ui);
/* The path of the arc's first ticks, raised and moved by `offset`. */
void flight_draw_path(const Arc *arc, double ticks, vec3s offset, Stroke stroke, Stage *stage);
/* Larger than life when the camera is so far off that it would be lost. */
double flight_drawn_radius(const Gallery *gallery, const Round *round);

/* methods.c: the three balls of a sandbox, and the true parabola. */
void methods_compose(const Gallery *gallery, const ViewMoment *moment, Stage *stage);
void methods_label(const Gallery *gallery, const ViewMoment *moment, Tags *tags, Ui *ui);
void methods_table(const Gallery *gallery, const Round *round, Ui *ui, Card *card);

/* aim.c */
void aim_compose(const Gallery *gallery, const ViewMoment *moment, Stage *stage);
void aim_sliders(Gallery *gallery, const Round *round, Ui *ui, Card *card);
void aim_handle(Gallery *gallery, const ViewMoment *moment, Ui *ui);
