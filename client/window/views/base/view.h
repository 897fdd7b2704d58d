/* How one kind of scene is drawn and handled in the window. A view only reads the game, and its
 * input only becomes actions. `self` is what `create` gave; the caller destroys it, and keeps the
 * scene alive until then. parts/ holds what several views share.
 *
 * The hooks run once for each of the interface's passes, so maybe several times in a frame: move
 * things by the moment's clock, never by the call. */
#pragma once

#include "client/core/predict/raw_input.h"
#include "client/core/predict/render_state.h"
#include "client/core/state/room.h"
#include "client/window/audio/sound.h"
#include "client/window/config/view_settings.h"
#include "client/window/render/draw_list.h"
#include "client/window/ui/widgets.h"
#include "common/motion/collision.h"

enum { MAX_COUNTERS = 3, DEFAULT_PANEL_WIDTH = 250 };

/* The two largest parts of the picture that no card covers, in shares of its width and height. */
typedef struct {
    Rect wide, tall;
} OpenSpace;

typedef struct {
    const ClientGame *game;
    RenderState render;
    double ticks_since; /* how far the server has probably run it on */
    double seconds;     /* a steady clock, for whatever moves only on the screen */
    double
        decor_seconds; /* for what moves only for ornament; it stands still under reduced motion */
    bool may_play;
    bool owns_room;
    bool is_backdrop;       /* behind a menu */
    bool is_thumbnail;      /* for the gallery, where it should show what sets the scene apart */
    const ClientRoom *room; /* NULL for either of those */
    OpenSpace open;
    const ViewSettings *settings;
    Sound *sound;
    MouseMotion mouse_motion; /* since the pass before, while the cursor was locked */
} ViewFrame;

typedef struct {
    const char *name;
    char text[16];
} Counter;

/* A prompt for a newcomer, which is shown until they have once done what it says. */
typedef struct {
    const char *id;
    const char
        *texts[DEVICE_COUNT]; /* marked with N_(). The first also serves a gamepad that has none */
    MessageType action;       /* any one of these three ends it */
    Bind command;
    bool ends_on_movement;
} Tip;

typedef struct View View;

struct View {
    const char *kind;
    const char *heading; /* over its scenes, in a list of them */
    const char *keys;    /* a line of help. These two are marked with N_() */
    const Tip *tips;     /* ended by one with no id; may be NULL */
    /* Gives NULL when memory has run out. */
    void *(*create)(const Scene *scene);
    void (*destroy)(void *self);

    /* Fills in the stage, whose camera already has its aspect and shift. */
    void (*draw)(void *self, const ViewFrame *frame, DrawList *draw_list);

    /* All that follows may be left out.
     *
     * Each of these gives true, and an action, if the user asked for one. Of the actions that come
     * from one slider or drag, the newest replaces any of its type that has yet to be sent.
     * `buttons` fills its place in the bar. `panel` adds rows to a card at the right, whose
     * `rest.height` is the room that is left; with no rows there is no card. `handle` comes after
     * all the interface, and gets the clicks and keys that are left. */
    bool (*buttons)(void *self, const ViewFrame *frame, Ui *ui, Rect *bar, Message *action);
    bool (*panel)(void *self, const ViewFrame *frame, Ui *ui, Card *card, Message *action);
    bool (*handle)(void *self, const ViewFrame *frame, Ui *ui, Message *action);
    double panel_width;

    /* The offset of an OrbitCamera in `self`, to be kept when the scene is reloaded; 0 for none. */
    size_t camera_offset;

    /* For a steered kind: what the player asks of their mover. It comes just before `handle`. */
    RawInput (*read_input)(void *self, const ViewFrame *frame, Ui *ui);

    /* What to show beside the clock. Gives how many it filled in, of MAX_COUNTERS. */
    size_t (*counters)(void *self, const ViewFrame *frame, Counter *counters);

    /* Draws any game of the scene as a small flat picture, so that a race can be seen whole. */
    void (*draw_mini)(const void *self, const ClientGame *game, double ticks_since, Ui *ui,
                      Rect box);

    /* The shape of one of the picture's bodies, were its lowest point there. */
    Collider (*shape)(void *self, const ViewFrame *frame, size_t index, Vec3 foot);

    /* For a kind that is played in turns: a map of its states. The first is quick, and refuses if
     * there are too many. The second finds the path in the room's counsel, when that has one. */
    bool (*prepare_map)(void *self, Error *err);
    void (*draw_map)(void *self, const ViewFrame *frame, Ui *ui, Rect area);

    /* For a kind whose scenes are not all seen in the same way: the view for one of them. */
    const View *(*variant)(const Scene *scene);
    bool uses_mouse_look; /* so the cursor is locked */
};
