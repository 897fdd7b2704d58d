/* Runs the view that draws the 3D world behind the interface: the room's game, or a backdrop if
 * there is none. A ViewHost owns the view's state, the draw list and the sound, and retains the
 * scenes that it shows. This module also has the table of all the views. */
#pragma once

#include "client/window/views/mini_views.h"

typedef struct {
    Scene *backdrop;
    ClientGame backdrop_game; /* the start of the backdrop, or of a preview of the same kind */
    Scene *scene;             /* the scene that the view was created for */
    uint32_t game_index;      /* and the game, in a race */
    const View *view;
    void *self;
    bool is_stale;           /* the quality has changed, so the view must be recreated */
    bool has_lost_portraits; /* set this when a lost context has been restored */
    ViewFrame frame;
    DrawList draw_list;
    unsigned view_serial;   /* counts the views that have been created */
    uint32_t playing_epoch; /* the epoch of the game last seen in progress, or 0 */
    const ViewSettings *settings;
    Sound sound;
    MouseMotion mouse_motion; /* for the next pass */
    double decor_seconds;     /* the same; this clock stops while the scene is still */
    OpenSpace open;           /* the game screen keeps this up to date */
    MiniViews mini_views;
} ViewHost;

/* The host borrows the settings. */
bool view_host_init(ViewHost *host, const ViewSettings *settings, Error *err);
void view_host_free(ViewHost *host);

/* A room's game at one instant, live or from a replay. A zeroed ViewInput selects the backdrop. */
typedef struct {
    const ClientRoom *room;
    RenderState render;
    double ticks_since; /* as in ViewFrame */
    Scene *preview;     /* With no room, the start of this scene takes the backdrop's place. */
} ViewInput;

/* Fills in `frame` and `draw_list` for one pass. `shift` moves the image aside for a menu. Returns
 * false if the scene cannot be drawn. */
bool view_host_draw(ViewHost *host, ViewInput input, double aspect, double shift, Error *err);

/* Call this once a frame, before the passes. */
void view_host_render_portraits(ViewHost *host, Renderer *renderer);

/* Draws a state of any scene as a small board. Returns false if its kind has none. */
bool view_host_draw_mini(ViewHost *host, Scene *scene, void *state, Ui *ui, Rect box);

/* Whether the view is still acting out the end of the game. */
bool view_host_is_acting(const ViewHost *host);

/* Returns NULL if the window cannot draw the scene's kind. */
const View *view_for(const Scene *scene);

/* Returns the translated heading, or the kind's name if the window does not know the kind. */
const char *view_heading(const char *kind);

/* Returns the translated line of help, which is empty if the view has none. */
const char *view_controls(const View *view, InputDevice device);
