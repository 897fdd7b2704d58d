/* The 3D world behind the interface: the room's game, or a backdrop while there is none. It owns
 * the view's data, the stage and the sound, and holds the scenes that it shows. */
#pragma once

#include "client/window/views/base/view.h"

typedef struct {
    Scene *backdrop;
    ClientGame backdrop_game;
    Scene *scene;        /* the one that the view was made for */
    uint32_t game_index; /* and which of a race's games */
    const View *view;
    void *self;
    bool is_stale; /* its meshes are of another quality, so the view is to be made again */
    ViewFrame frame;
    DrawList draw_list;
    unsigned view_serial;   /* counts the scenes and copies that it has put on */
    uint32_t playing_epoch; /* of the game that was last seen going on, or 0 */
    const ViewSettings *settings;
    Sound sound;
    MouseMotion mouse_motion; /* for the next pass */
    OpenSpace open;           /* the game screen keeps this up to date */
} ViewHost;

/* It borrows the comfort. */
bool view_host_open(ViewHost *host, const ViewSettings *settings, Error *err);
void view_host_close(ViewHost *host);

/* A room's game at one instant, whether live or replayed. All zeroes stands for the backdrop. */
typedef struct {
    const ClientRoom *room;
    RenderState render;
    double ticks_since; /* as in ViewFrame */
} ViewInput;

/* Makes the stage and the moment ready for a frame. `shift` moves the picture aside for a menu.
 * Gives false if the scene cannot be drawn. */
bool view_host_draw(ViewHost *host, ViewInput input, double aspect, double shift, Error *err);

/* NULL if the window cannot draw that kind. */
const View *view_for(const Scene *scene);

/* For a kind that the window does not know, its name. */
const char *view_heading(const char *kind);

/* Translated, and empty for a view that names none. */
const char *view_keys(const View *view);
