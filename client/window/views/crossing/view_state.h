/* All that the window keeps for one crossing, shared by the files of its view. view.c makes and
 * frees it; compose.c puts it on the stage; input.c turns clicks and keys into actions;
 * plates.c and signs.c write over the picture. */
#pragma once

#include "client/window/views/crossing/animation.h"
#include "client/window/views/crossing/boat.h"
#include "client/window/views/crossing/bridge.h"
#include "client/window/views/crossing/figure/figure.h"
#include "client/window/views/crossing/hint_targets.h"
#include "client/window/views/crossing/map.h"
#include "client/window/views/crossing/scenery.h"
#include "common/kinds/crossing/abbreviations.h"

/* What can be pointed at is a figure, by its number, or one of these. */
enum { PICK_NOTHING = -1, PICK_BOAT = MAX_PLAYED_FIGURES };

enum { NAME_TAG_HEIGHT = 18, GAUGE_HEIGHT = 20, SIGN_HEIGHT = 26 };

typedef struct {
    uint32_t epoch, crossings, aboard;
} SoundState;

typedef struct {
    const CrossingSpec *puzzle;
    Layout layout;
    Scenery scenery;
    Boat boat;
    Bridge bridge; /* only one of the two is built */
    Abbreviations abbreviations;
    Figure figures[MAX_ROLES];
    Mesh pick_ring, blame_ring, hint_ring, confetti;
    MapView map;

    Animation animation;
    SoundState heard;
    HintTargets hint;
    Camera camera; /* as last drawn, so that clicks land on what is seen */
    int picked;    /* by the pointer or the arrow keys */
    int chosen;    /* by the arrow keys */
} CrossingView;

void river_compose(void *self, const ViewFrame *frame, DrawList *draw_list);
void river_make_noises(CrossingView *view, const ViewFrame *frame);
bool river_buttons(void *self, const ViewFrame *frame, Ui *ui, Rect *bar, Message *action);
bool river_handle(void *self, const ViewFrame *frame, Ui *ui, Message *action);

vec2s river_on_screen(const CrossingView *view, const Ui *ui, vec3s point);
Rect river_figure_area(const CrossingView *view, const Ui *ui, uint32_t figure);
Rect river_boat_area(const CrossingView *view, const Ui *ui);
Rect river_torch_area(const CrossingView *view, const Ui *ui); /* empty without a bridge */

void river_draw_plates(const CrossingView *view, const ViewFrame *frame, Ui *ui);
/* Gives the height at which there is room beneath it. */
double river_draw_gauge(const CrossingView *view, const ViewFrame *frame, Ui *ui);
/* With an island, a sign for each way to go. Gives the landing clicked, counted from 1, or 0. */
uint32_t river_offer_landings(const CrossingView *view, const ViewFrame *frame, Ui *ui);

/* Points at whoever the hint would have step aboard or ashore, and at its landing. */
void river_draw_guide(const CrossingView *view, const ViewFrame *frame, Ui *ui);

static inline const Role *river_role_of(const CrossingView *view, uint32_t figure) {
    return &view->puzzle->roles[crossing_role_of(view->puzzle, figure)];
}

static inline double river_size_of(const CrossingView *view, uint32_t figure) {
    return river_role_of(view, figure)->looks.size_percent / 100.0;
}
