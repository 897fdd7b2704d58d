/* Fits a crossing into the space that the cards leave. The eye stays where the layout put it, and
 * only the lens changes, so the picture is scaled and moved as a whole. A Framing is a plain value
 * that starts as all zeroes. Lengths on the screen are in heights of the window. */
#pragma once

#include "client/window/views/base/view.h"
#include "client/window/views/crossing/world/layout.h"

typedef struct {
    double focal_length;
    double x, y; /* where the layout's target is on the screen */
} Lens;

typedef struct {
    Lens lens, from, to;
    double progress; /* of the glide between `from` and `to`, from 0 to 1 */
    double seconds, began_seconds, aspect;
    Rect space;        /* the open area that is in use */
    bool is_by_player; /* the player has zoomed or panned */
    uint32_t landing;  /* the one that a close-up shows */
} Framing;

typedef struct {
    uint32_t landing; /* the one to show if the layout is a close-up */
    bool is_opening;  /* the boat has yet to make its first trip */
    bool is_ending;   /* the end of the game is acted out on that landing */
    double height;    /* of the window, in units */
    bool is_frozen;   /* a finger is down, so nothing may move */
    bool is_mid_move; /* the picture moves only if a card would otherwise hide a part of it */
    bool is_touched;  /* the player is using a touch screen */
} FramingDef;

/* Returns where a part of the layout's picture is on the screen. */
Rect lens_project(Lens lens, Rect picture);

/* Sets the camera, which already has its aspect ratio. Returns true while the picture glides. */
bool framing_update(Framing *framing, const Layout *layout, const ViewFrame *frame, FramingDef def,
                    Camera *camera);

/* Zooms about a point on the screen, but no further out than to the whole puzzle, and no further
 * in than is of use. `height` is the window's, in units. */
void framing_zoom(Framing *framing, const Layout *layout, double factor, vec2s about,
                  double height);
/* It has no effect while the whole puzzle is in view. */
void framing_pan(Framing *framing, const Layout *layout, double right, double down);
