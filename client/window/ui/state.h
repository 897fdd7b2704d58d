/* The state of the user interface, which the modules of this folder share. ui.h explains how it is
 * used, and who owns it. */
#pragma once

#include "client/window/input/gamepads.h"
#include "client/window/render/display.h"
#include "client/window/ui/accessible_tree.h"
#include "client/window/ui/canvas.h"
#include "client/window/ui/text_cache.h"
#include "client/window/ui/theme.h"
#include "common/math/hash.h"
#include "common/text/i18n.h"

#include <cJSON.h>

enum {
    MAX_WIDGET_ID = 190,
    MAX_LISTS = 8,
    MAX_FIELDS = 80,
    MAX_SCROLL_STATES = 16,
    MAX_FINGERS = 10
};
enum { NARROW_WIDTH = 600, LOW_HEIGHT = 480 };

typedef struct {
    double size;
    uint32_t colour;
    bool bold, centred;
    int lines; /* The most lines that the text may wrap to; 0 means 1. */
    bool is_heading;
} TextStyle;

typedef struct {
    double x, y; /* in units */
} UiPoint;

typedef enum {
    FINGER_ABSENT,
    FINGER_FREE,     /* It acts as the pointer, and may hold the pointer's drag. */
    FINGER_CAPTURED, /* It belongs to one widget, such as a stick or a scrolling area. */
    FINGER_PINCHING,
} FingerRole;

typedef struct {
    FingerRole role;
    int64_t id;     /* the platform's */
    uint64_t owner; /* the widget that has captured it */
    UiPoint start, at;
    UiPoint seen;      /* where it was when its owner last asked */
    double seconds;    /* the time of its last event */
    double speed_down; /* in units a second */
    uint64_t landed_ms;
    unsigned passes;  /* the passes without an event since it landed */
    bool is_on_world; /* It landed on no widget. */
    bool has_moved;   /* It has left the place where it landed. */
    bool is_spent;    /* It can no longer be a tap or a long press. */
    bool is_lifted, is_cancelled;
} Finger;

typedef struct {
    Finger fingers[MAX_FINGERS];
    Finger *changed;   /* the finger of this pass's event, or NULL */
    double span, zoom; /* the distance across a pinch, and the factor by which it has just grown */
    bool has_pointer;  /* The pointer's position is a finger's. */
} Touch;

typedef struct {
    uint64_t id; /* The widget that is being dragged, or 0. */
    int button;
    double x, y; /* The pointer's position in the previous pass. */
    double distance;
    bool is_released, is_cancelled;
    Finger *finger; /* NULL for the mouse */
} DragState;

typedef struct {
    bool are_down[SCANCODE_COUNT];
} Keyboard;

/* The value that the user last gave a slider, kept until the caller's value catches up. */
typedef struct {
    uint64_t id;
    double value;
    uint64_t made_ms;
} PendingSlider;

typedef struct {
    uint64_t id;
    Rect area;
} TabStop;

/* The text that an input method is composing, which is not yet part of any field. */
typedef struct {
    char text[256];
    size_t caret; /* in characters */
} Composition;

/* Relative motion, in the mouse's raw counts. */
typedef struct {
    double right, up;
} MouseMotion;

/* While the lock is on, the pointer is hidden and has no position. */
typedef struct {
    bool is_on;
    MouseMotion motion; /* since the last ui_take_mouse_motion */
} PointerLock;

/* Where the focused widget was in the last pass. */
typedef struct {
    double x, y; /* These are kept while it is scrolled out of sight. */
    bool is_shown, is_in_a_list;
} FocusRing;

/* What a panel or a scrolling area remembers from one pass to the next. */
typedef struct {
    uint64_t id;
    uint64_t pass;         /* the last one that showed it */
    double offset;         /* how much of the contents is hidden above */
    double content_height; /* of what scrolls */
    double fixed_height;   /* of the parts of a panel that do not scroll */
    double width, view_height;
    double speed, coasted_seconds; /* It goes on after a swipe, in units a second. */
    uint64_t focus;                /* the widget that was last scrolled into view for its focus */
} ScrollState;

typedef struct {
    char text[512]; /* empty if there is none */
    Rect about;
} Tooltip;

typedef struct {
    Canvas canvas;
    TextCache text_cache;
    double scale, points_per_unit;
    double width, height;
    Rect safe;     /* the part of the window that no notch or on-screen keyboard covers */
    uint64_t pass; /* counts the passes */

    InputEvent event; /* Its type becomes 0 once a widget has consumed it. */
    double pointer_x, pointer_y;
    PointerLock lock;
    Touch touch;
    bool pointer_moved_last;   /* The pointer was used more recently than a key. */
    bool pointer_is_taken;     /* It is over a widget, so the 3D world does not get it. */
    bool pointer_is_on_target; /* It is over something that can be clicked. */
    bool is_in_background;     /* Another window has the keyboard focus. */

    bool is_unsettled;  /* Something was measured too late for this pass, so it needs another. */
    bool is_animating;  /* This pass has called ui_animate. */
    bool is_draw_only;  /* The pass began with no event. */
    bool is_disabled;   /* Set this while describing widgets that lie behind a dialog. */
    bool draws_beneath; /* Set this while describing widgets that go under all the others. */
    bool is_floating;   /* Set this while describing a tooltip, which may cover other things. */
    bool is_hidden;     /* Set this while describing invisible widgets whose keys still work. */

    bool page_changed; /* since the last click */
    unsigned page;
    Rect last_click; /* It becomes empty once the pointer has left it. */

    uint64_t focus; /* The hash of the focused widget's id, or 0. */
    LIST_OF(TabStop) tab_order;
    FocusRing focus_ring;
    Rect lists[MAX_LISTS]; /* The scrollable lists of this pass. */
    size_t list_count;
    Composition composition;
    bool has_dialog, is_typing;
    bool keys_are_commands;  /* Text input is then off, unless a field has the focus. */
    bool key_was_shortcut;   /* The last key's text is then dropped until the key is released. */
    bool key_repeats;        /* The last key event was an auto-repeat. */
    Rect fields[MAX_FIELDS]; /* The text fields of this pass. */
    size_t field_count;
    uint64_t typing_in;     /* The field that had the focus when it was described, or 0. */
    Rect clip;              /* Nothing is drawn or clicked outside it, unless its width is 0. */
    ScrollState *scrolling; /* The area whose contents are being described, or NULL. */
    ScrollState scroll_states[MAX_SCROLL_STATES];

    Tooltip tooltip;
    DragState drag;
    PendingSlider pending_slider;
    uint64_t changed_id; /* The slider or drag that moved in this pass, or 0. */
    const Bindings *bindings;
    Keyboard keys;
    Sticks sticks;
    InputDevice device;   /* The device that was used last. */
    Bind command;         /* The command that a key or its button triggered in this pass. */
    bool shows_keys;      /* A key or a gamepad was used more recently than a click or a tap. */
    bool reads_move_keys; /* This pass has called ui_held_keys. */

    bool reports;
    Section section;     /* Set this before describing the widgets of a section. */
    AccessibleTree tree; /* It stays empty on a platform that has no use for it. */
    cJSON *report;       /* What this pass shows, or NULL unless `reports` is set. */
} Ui;

/* Consumes the pass's event, if the condition holds and the Ui is not disabled. */
static inline bool ui_use_event_if(Ui *ui, bool condition) {
    if (!condition || ui->is_disabled) return false;
    ui->event.type = 0;
    return true;
}

/* A still scene is drawn only a few times a second. Call this in each pass in which something moves
 * or fades by itself. Movement in the 3D world is noticed without it. */
static inline void ui_animate(Ui *ui) {
    ui->is_animating = true;
}

/* Hashes a widget's id. */
static inline uint64_t ui_id(const char *id) {
    return hash_bytes(bytes_of_text(id));
}

/* Whether the window is too narrow for two cards side by side, as an upright phone is. */
static inline bool ui_is_narrow(const Ui *ui) {
    return ui->safe.width < NARROW_WIDTH;
}

/* Whether it is too low for a card above or below the scene, as a phone on its side is. */
static inline bool ui_is_low(const Ui *ui) {
    return ui->safe.height < LOW_HEIGHT;
}

static inline bool ui_is_small(const Ui *ui) {
    return ui_is_narrow(ui) || ui_is_low(ui);
}

/* Whether a large card belongs beneath the scene, and not beside it. */
static inline bool ui_is_upright(const Ui *ui) {
    return ui_is_narrow(ui) || ui->height > ui->width;
}

/* The area in which cards and controls may lie. */
static inline Rect ui_bounds(const Ui *ui) {
    return rect_grown(ui->safe, ui_is_small(ui) ? -GAP : -MARGIN);
}
