/* The state that the window keeps for one crossing. view.c creates and destroys it, draw.c draws it
 * in 3D, overlay.c draws labels over that, and input.c turns clicks and keys into actions. It
 * borrows the scene, and owns its meshes and its map. */
#pragma once

#include "client/window/views/crossing/animation.h"
#include "client/window/views/crossing/boat.h"
#include "client/window/views/crossing/bridge.h"
#include "client/window/views/crossing/figure/figure.h"
#include "client/window/views/crossing/hint_targets.h"
#include "client/window/views/crossing/map.h"
#include "client/window/views/crossing/portraits.h"
#include "client/window/views/crossing/scenery.h"
#include "common/kinds/crossing/abbreviations.h"

/* A pick is the number of a figure, or one of these. */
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
    Bridge bridge; /* only one of `boat` and `bridge` is built */
    Abbreviations abbreviations;
    Figure figures[MAX_ROLES];
    Portraits portraits;
    Mesh pick_ring, loss_ring, hint_ring, confetti;
    MapView map;

    Animation animation;
    SoundState sound_state;
    HintTargets hint;
    Camera camera; /* as last drawn, so that clicks match what is on the screen */
    int picked;    /* the highlighted pick, from the pointer or the keys */
    int chosen;    /* the pick that the keys last selected */
} CrossingView;

static inline const Role *figure_role(const CrossingView *view, uint32_t figure) {
    return &view->puzzle->roles[crossing_role_of(view->puzzle, figure)];
}

static inline double figure_size(const CrossingView *view, uint32_t figure) {
    return figure_role(view, figure)->looks.size_percent / 100.0;
}
