/* The interface through which each kind of scene is drawn and played in the window. A view only
 * reads the game, and turns input into actions. `self` is what `create` returned; the caller
 * destroys it, and keeps the scene alive until then. This folder also holds what views share.
 *
 * The hooks run once per interface pass, which can be several times in a frame. So animate by the
 * ViewFrame's clock, and never by counting calls. */
#pragma once

#include "client/core/predict/raw_input.h"
#include "client/core/predict/render_state.h"
#include "client/core/state/room.h"
#include "client/window/audio/sound.h"
#include "client/window/config/view_settings.h"
#include "client/window/render/draw_list.h"
#include "client/window/render/renderer.h"
#include "client/window/ui/widgets/widgets.h"
#include "common/motion/collision.h"

enum { MAX_COUNTERS = 3, MAX_VIEW_COMMANDS = 6, DEFAULT_PANEL_WIDTH = 320 };

/* The two largest areas of the screen that no card covers, in fractions of its width and height. */
typedef struct {
    Rect wide, tall;
} OpenSpace;

typedef struct {
    const ClientGame *game;
    RenderState render;
    double ticks_since;   /* an estimate of the ticks that the server has run since `game` */
    double seconds;       /* a monotonic clock, for animations that are not part of the game */
    double decor_seconds; /* the same for decoration, but 0 under reduced motion */
    bool may_play;
    bool owns_room;
    bool is_backdrop;  /* drawn behind a menu */
    bool is_thumbnail; /* drawn for the scene picker, to show what is special about the scene */
    const ClientRoom *room; /* NULL for a backdrop or a thumbnail */
    OpenSpace open;
    const ViewSettings *settings;
    Sound *sound;
    MouseMotion mouse_motion; /* since the last pass, while the pointer was locked */
} ViewFrame;

typedef struct {
    const char *name;
    char text[16];
} Counter;

/* A tip for new players, which is shown until they have once done what it says. */
typedef struct {
    const char *id;
    const char *texts[DEVICE_COUNT]; /* marked with N_(); NULL takes the keyboard's */
    MessageType action;              /* any one of these four ends the tip */
    Bind command;
    bool ends_on_movement;
    bool ends_on_turn; /* one that has really been taken, and was not refused */
} Tip;

/* Something that a player points at. It must mean the same in a window of any shape. */
typedef struct {
    uint32_t subject; /* as under "Pointing" in PROTOCOL.md; 0 for a place */
    Vec3 at;          /* the place */
} ViewPoint;

typedef struct View View;

struct View {
    const char *kind;
    const char *heading; /* shown above its scenes in the scene picker */
    /* How to play it on each device. These and `heading` are marked with N_(). One that is NULL is
     * taken from the keyboard's. */
    const char *controls[DEVICE_COUNT];
    const Tip *tips; /* ends with one that has no id; may be NULL */
    /* Returns NULL if memory runs out. */
    void *(*create)(const Scene *scene);
    void (*destroy)(void *self);

    /* Fills in the draw list, whose camera already has its aspect ratio and shift. */
    void (*draw)(void *self, const ViewFrame *frame, DrawList *list);

    /* All the remaining fields are optional.
     *
     * These three return true, and an action, if the user asked for one. A new action from a slider
     * or a drag replaces any unsent one of the same type. `buttons` fills the view's part of the
     * button bar. `panel` adds rows to a panel at the right or along the bottom, which is not shown
     * if it adds none. It calls card_scroll_begin before any rows that may not fit. `handle` runs
     * after all the widgets, and gets the clicks and keys that they did not use. */
    bool (*buttons)(void *self, const ViewFrame *frame, Ui *ui, Rect *bar, Message *action);
    bool (*panel)(void *self, const ViewFrame *frame, Ui *ui, Card *card, Message *action);
    bool (*handle)(void *self, const ViewFrame *frame, Ui *ui, Message *action);

    /* The first lists up to MAX_VIEW_COMMANDS commands for the menu, such as other cameras, and
     * returns their number. The second runs one of them. The view reads their keys itself. */
    size_t (*commands)(const void *self, const ViewFrame *frame, Button *commands);
    void (*run_command)(void *self, const ViewFrame *frame, const char *id);

    /* The offset in `self` of an OrbitCamera to keep when the scene is reloaded, or 0. */
    size_t camera_offset;

    /* For a real-time kind, this returns the player's input. It is called just before `handle`. */
    RawInput (*read_input)(void *self, const ViewFrame *frame, Ui *ui);

    /* Fills in up to MAX_COUNTERS counters to show beside the clock, and returns their number. */
    size_t (*counters)(void *self, const ViewFrame *frame, Counter *counters);

    /* For a kind whose rules are about roles. The first is called before each frame, and renders
     * any pictures that are missing, or all of them if a lost context has taken them. */
    void (*render_portraits)(void *self, Renderer *renderer, bool were_lost);
    void (*draw_portrait)(const void *self, uint32_t role, Ui *ui, Rect box);

    /* Whether the end of the game is still being acted out, so that no card should cover it yet. */
    bool (*is_acting)(const void *self, const ViewFrame *frame);

    /* These convert between a position in the window, in units, and what lies there. They return
     * false if nothing does, or it is out of sight. Without them, players point at the ground. */
    bool (*point_at)(const void *self, const ViewFrame *frame, const Ui *ui, vec2s at,
                     ViewPoint *point);
    bool (*locate)(const void *self, const ViewFrame *frame, const Ui *ui, ViewPoint point,
                   vec2s *at);

    /* Draws any game of the scene as a small 2D picture, for the overview of a race. */
    void (*draw_mini)(const void *self, const ClientGame *game, double ticks_since, Ui *ui,
                      Rect box);

    /* Returns the collider that the body at `index` would have with its lowest point at `foot`. */
    Collider (*shape)(void *self, const ViewFrame *frame, size_t index, Vec3 foot);

    /* For a turn-based kind, these show the map of its states. prepare_map is quick, and fails if
     * there are too many states. draw_map also shows any path from the room's hints. */
    bool (*prepare_map)(void *self, Error *err);
    void (*draw_map)(void *self, const ViewFrame *frame, Ui *ui, Rect area);

    /* For a kind that has several views, this returns the one that suits a scene. */
    const View *(*variant)(const Scene *scene);
    bool uses_mouse_look; /* the pointer is locked while this view is played */
};
