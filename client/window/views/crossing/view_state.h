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

typedef struct {
    uint32_t epoch, crossings, aboard;
} SoundState;

typedef struct {
    const Scene *scene;
    const CrossingSpec *puzzle;
    Layout layout;
    Scenery scenery;
    Boat boat;
    Bridge bridge; /* only one of the two is built */
    Abbreviations abbreviations;
    Figure figures[MAX_ROLES];
    Mesh pick_ring, loss_ring, hint_ring, confetti;
    MapView map;

    Animation animation;
    SoundState sound_state;
    HintTargets hint;
    Camera camera; /* as last drawn, so that clicks land on what is seen */
    int picked;    /* by the pointer or the arrow keys */
    int chosen;    /* by the arrow keys */
} CrossingView;

static inline const Role *figure_role(const CrossingView *view, uint32_t figure) {
    return &view->puzzle->roles[crossing_role_of(view->puzzle, figure)];
}

static inline double figure_size(const CrossingView *view, uint32_t figure) {
    return figure_role(view, figure)->looks.size_percent / 100.0;
}
