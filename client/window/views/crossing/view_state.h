/* The state that the window keeps for one crossing. view.c creates and destroys it, draw.c draws it
 * in 3D, overlay.c draws labels over that, and input.c turns the pointer and the keys into actions.
 * It borrows the scene, and owns its meshes and its map. */
#pragma once

#include "client/window/views/crossing/figure/figure.h"
#include "client/window/views/crossing/figure/sum_label.h"
#include "client/window/views/crossing/hint_targets.h"
#include "client/window/views/crossing/map/map.h"
#include "client/window/views/crossing/portraits.h"
#include "client/window/views/crossing/world/animation.h"
#include "client/window/views/crossing/world/boat.h"
#include "client/window/views/crossing/world/bridge.h"
#include "client/window/views/crossing/world/ending.h"
#include "client/window/views/crossing/world/framing.h"
#include "client/window/views/crossing/world/scenery.h"
#include "common/kinds/crossing/abbreviations.h"

/* A pick is the number of a figure, or one of these. */
enum { PICK_NOTHING = -1, PICK_BOAT = SUBJECT_BOAT - 1 };

typedef struct {
    uint32_t epoch, crossings, aboard;
} SoundState;

/* A press of the mouse or a finger on the scene. */
typedef struct {
    bool is_held, is_drag;
    int pick;
    vec2s start, at;  /* in units */
    bool would_move;  /* letting go now would board or land the figure */
    uint32_t landing; /* where letting go would send the boat, counted from 1; or 0 */
} Press;

typedef struct {
    const Scene *scene;
    const CrossingSpec *puzzle;
    Abbreviations abbreviations;
    SumLabel sum_labels[MAX_ROLES];
    Figure figures[MAX_ROLES];
    Portraits portraits;
    Mesh pick_ring, loss_ring, hint_ring, confetti, ball;
    MapView map;

    /* These are made again when the window changes its shape. */
    double window_height;               /* in units; 0 until `handle` has seen the window */
    double layout_width, layout_height; /* the size that the layout was made for */
    Layout layout;
    Scenery scenery;
    Boat boat;
    Bridge bridge; /* only one of `boat` and `bridge` is built */

    Framing framing;
    Animation animation;
    Ending ending;
    double fire; /* the size of the torch's flame as last drawn, from 0 to about 1 */
    SoundState sound_state;
    HintTargets hint;
    Camera camera; /* as last drawn, so that clicks match what is on the screen */
    Press press;
    bool is_mid_move; /* the pointer has picked a figure, and may be on its way to the next */
    int picked;       /* the highlighted pick, from the pointer or the keys */
    int chosen;       /* the pick that the keys last selected */
    bool is_touched;  /* the device that was last used is a touch screen */
    bool uses_keys;   /* `picked` follows the keys */
} CrossingView;

static inline const Role *figure_role(const CrossingView *view, uint32_t figure) {
    return &view->puzzle->roles[crossing_role_of(view->puzzle, figure)];
}

static inline double figure_size(const CrossingView *view, uint32_t figure) {
    return figure_role(view, figure)->looks.size_percent / 100.0;
}

/* Returns the figure that stands for this one's group, which may be itself. */
static inline uint32_t figure_leader(const CrossingView *view, uint32_t figure) {
    return view->animation.groups[figure].leader;
}

/* Returns where the figure's feet are. */
static inline vec3s figure_position(const CrossingView *view, uint32_t figure) {
    const Animation *animation = &view->animation;
    return glms_vec3_add(
        glms_vec3_add(animation->figures[figure].at, animation->groups[figure].offset),
        ending_displacement(&view->ending, figure, animation->ended_for));
}

static inline bool figure_is_afloat(const CrossingView *view, uint32_t figure) {
    return figure_position(view, figure).y < BANK_HEIGHT / 1.5;
}
