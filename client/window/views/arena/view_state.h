/* What an arena's view, from above or at eye level, keeps between frames. It borrows the spec, and
 * owns all the rest. */
#pragma once

#include "client/window/views/arena/bumpers.h"
#include "client/window/views/arena/doors.h"
#include "client/window/views/arena/goals.h"
#include "client/window/views/arena/hazards.h"
#include "client/window/views/arena/input.h"
#include "client/window/views/arena/scenery.h"
#include "client/window/views/arena/walking/camera.h"

typedef struct {
    const ArenaSpec *spec;
    ArenaScenery scenery;
    Actors actors;
    Goals goals;
    Doors doors;
    Bumpers bumpers;
    Hazards hazards;
    Bursts bursts;
    Mesh confetti;

    Helm helm;
    Eyes eyes;
    Strides strides;
    Overhead overhead;
    uint32_t pointed_at; /* the seat that a spectator's click would follow, or NO_SEAT */

    /* As last drawn. */
    bool has_begun;
    uint32_t epoch;
    double seconds, game_seconds, tick, gloom;
    Latch win;
} Playground;

void *playground_create(const Scene *scene);
void playground_destroy(void *self);
Obstacle playground_shape(void *self, const ViewMoment *moment, size_t index, Vec3 foot);

/* The view aims its camera between these two. */
Frame playground_begin(Playground *ground, const ViewMoment *moment, Stage *stage);
void playground_compose(Playground *ground, const Frame *frame);

/* The hooks that put words and buttons over the world. */
bool playground_buttons(void *self, const ViewMoment *moment, Ui *ui, Rect *bar, Message *action);
bool playground_panel(void *self, const ViewMoment *moment, Ui *ui, Card *card, Message *action);
bool playground_handle(void *self, const ViewMoment *moment, Ui *ui, Message *action);
size_t playground_counters(void *self, const ViewMoment *moment, Counter *counters);
