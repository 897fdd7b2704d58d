/* What an arena's view, from above or at eye level, keeps between frames. It borrows the spec, and
 * owns all the rest. */
#pragma once

#include "client/window/views/arena/bumpers.h"
#include "client/window/views/arena/doors.h"
#include "client/window/views/arena/goals.h"
#include "client/window/views/arena/hazards.h"
#include "client/window/views/arena/input.h"
#include "client/window/views/arena/scenery.h"
#include "client/window/views/arena/walking_camera.h"

typedef struct {
    const ArenaSpec *spec;
    ArenaScenery scenery;
    Actors actors;
    Goals goals;
    Doors doors;
    Bumpers bumpers;
    Hazards hazards;
    Particles particles;
    Mesh confetti;

    InputState input;
    WalkingCamera walking;
    WalkEffects effects;
    OverheadCamera overhead;
    uint32_t pointed_at; /* the seat that a spectator's click would follow, or NO_SEAT */

    /* As last drawn. */
    bool has_started;
    uint32_t epoch;
    double seconds, game_seconds, tick, gloom;
    Toggle win;
} ArenaView;

void *arena_view_create(const Scene *scene);
void arena_view_destroy(void *self);
Collider arena_view_shape(void *self, const ViewFrame *frame, size_t index, Vec3 foot);

/* The view aims its camera between these two. */
DrawContext arena_view_begin(ArenaView *view, const ViewFrame *frame, DrawList *draw_list);
void arena_view_draw(ArenaView *view, const DrawContext *context);

/* The hooks that put words and buttons over the world. */
bool arena_view_buttons(void *self, const ViewFrame *frame, Ui *ui, Rect *bar, Message *action);
bool arena_view_panel(void *self, const ViewFrame *frame, Ui *ui, Card *card, Message *action);
bool arena_view_handle(void *self, const ViewFrame *frame, Ui *ui, Message *action);
size_t arena_view_counters(void *self, const ViewFrame *frame, Counter *counters);
