/* How one kind of scene is drawn and handled in the window. A view only reads the game, and its
 * input only becomes actions. `self` is what `create` gave; the caller destroys it, and keeps the
 * scene alive until then. */
#pragma once

#include "client/core/room_view.h"
#include "client/window/render/stage.h"
#include "client/window/ui/ui.h"

typedef struct {
    const GameView *game;
    double ticks_since; /* how far the server has probably run it on */
    double seconds;     /* a steady clock, for whatever moves only on the screen */
    bool may_play;
    bool is_backdrop; /* behind a menu */
} ViewMoment;

typedef struct {
    const char *kind;
    const char *keys; /* a line of help */
    /* Gives NULL when memory has run out. */
    void *(*create)(const Scene *scene);
    void (*destroy)(void *self);

    /* Fills in the stage, whose camera already has its aspect and shift. */
    void (*compose)(void *self, const ViewMoment *moment, Stage *stage);

    /* Each gives true, and an action, if the user asked for one. `buttons` fills its place in the
     * bar. `handle` comes after all the interface, and gets the clicks and keys that are left. */
    bool (*buttons)(void *self, const ViewMoment *moment, Ui *ui, Rect *bar, Message *action);
    bool (*handle)(void *self, const ViewMoment *moment, Ui *ui, Message *action);

    /* What to show beside the clock. Gives how many there are, at most two. */
    size_t (*counters)(void *self, const GameView *game, const char **names, uint32_t *values);
} View;

/* NULL if the window cannot draw that kind. */
const View *view_for(const SceneKind *kind);
