/* The state and the hooks that the overhead view and the walking view of an arena share. An
 * ArenaView borrows the spec, and owns everything else. */
#pragma once

#include "client/window/views/arena/overhead_camera.h"
#include "client/window/views/arena/touch_controls.h"
#include "client/window/views/arena/walking_camera.h"
#include "client/window/views/arena/world/pieces.h"
#include "client/window/views/arena/world/scenery.h"

/* A press that is extended until it has lasted long enough for the simulation to see it. */
typedef struct {
    double direction; /* 0 once the press is over */
    double began_at;
} KeyPress;

typedef struct {
    KeyPress right, forward, pointer;
    Vec3 pull;           /* the direction that the pointer asks for, or zero */
    bool keys_were_last; /* the keys steered more recently than the pointer */
} InputState;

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

/* Returns x for right and z for forward. A brief tap is extended so that the simulation sees it. */
Vec3 arena_view_move_keys(ArenaView *view, double seconds, Ui *ui);
/* Returns `direction`, or the previous one while a brief press is being extended. */
double extend_press(KeyPress *press, double direction, double seconds);
