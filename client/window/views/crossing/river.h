/* All that the window keeps for one crossing, shared by the files of its view. view.c makes and
 * frees it; compose.c puts it on the stage; input.c turns clicks and keys into actions. */
#pragma once

#include "client/window/views/crossing/boat.h"
#include "client/window/views/crossing/figure.h"
#include "client/window/views/crossing/motion.h"
#include "client/window/views/crossing/scenery.h"

/* What can be pointed at is a figure, by its number, or one of these. */
enum { PICK_NOTHING = -1, PICK_BOAT = MAX_PLAYED_FIGURES };

typedef struct {
    const Puzzle *puzzle;
    Layout layout;
    Scenery scenery;
    Boat boat;
    Figure figures[MAX_ROLES];
    Mesh pick_ring, blame_ring, confetti;

    Motions motions;
    Camera camera; /* as last drawn, so that clicks land on what is seen */
    int picked;    /* by the pointer or the arrow keys */
    int chosen;    /* by the arrow keys */
} River;

void river_compose(void *self, const ViewMoment *moment, Stage *stage);
bool river_buttons(void *self, const ViewMoment *moment, Ui *ui, Rect *bar, Message *action);
bool river_handle(void *self, const ViewMoment *moment, Ui *ui, Message *action);

static inline const Role *river_role_of(const River *river, uint32_t figure) {
    return &river->puzzle->roles[puzzle_role_of(river->puzzle, figure)];
}

static inline double river_size_of(const River *river, uint32_t figure) {
    return river_role_of(river, figure)->looks.size_percent / 100.0;
}
