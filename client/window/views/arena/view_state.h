/* The state and the hooks that the overhead view and the walking view of an arena share. An
 * ArenaView borrows the spec, and owns everything else. */
#pragma once

#include "client/window/views/arena/overhead_camera.h"
#include "client/window/views/arena/steering.h"
#include "client/window/views/arena/touch_controls.h"
#include "client/window/views/arena/walking_camera.h"
#include "client/window/views/arena/world/pieces.h"
#include "client/window/views/arena/world/scenery.h"

typedef struct {
    const ArenaSpec *spec;
    ArenaScenery scenery;
    Actors actors;
    PieceViews pieces;
    Particles particles;
    Mesh confetti;

    InputState input;
    TouchControls touch;
    WalkingCamera walking;
    WalkEffects effects;
    OverheadCamera overhead;
    uint32_t pointed_at; /* the seat that a spectator's click would follow, or NO_SEAT */

    /* These are from the last pass. */
    bool has_started;
    uint32_t epoch;
    double seconds, game_seconds, tick, dimming;
    Toggle win, loss;
    Camera camera;
    uint32_t first_person_seat; /* as in DrawContext */
} ArenaView;

void *arena_view_create(const Scene *scene);
void arena_view_destroy(void *self);
Collider arena_view_shape(void *self, const ViewFrame *frame, size_t index, Vec3 foot);

/* Update the camera between these two calls. */
DrawContext arena_view_begin(ArenaView *view, const ViewFrame *frame, DrawList *list);
void arena_view_draw(ArenaView *view, const DrawContext *ctx);

bool arena_view_panel(void *self, const ViewFrame *frame, Ui *ui, Card *card, Message *action);
size_t arena_view_counters(void *self, const ViewFrame *frame, Counter *counters);
bool arena_view_is_acting(const void *self, const ViewFrame *frame);

/* Shows a spectator's camera button in the middle of the bar. */
bool arena_view_button(Ui *ui, Rect bar, Button spec);

Abilities arena_view_abilities(const ArenaView *view, const ViewFrame *frame);
