/* An immediate-mode user interface. In each pass, the screens describe all their widgets again and
 * learn which was pressed. A pass carries at most one click or key, so a slow machine loses none,
 * and a frame shows its last pass. Sizes are in units, which scale with the window. The Ui owns its
 * canvas, its text cache, its accessible tree and its report, which is the JSON that --report
 * prints for tests. */
#pragma once

#include "client/window/input/gamepads.h"
#include "client/window/render/display.h"
#include "client/window/ui/accessible_tree.h"
#include "client/window/ui/canvas.h"
#include "client/window/ui/text_cache.h"
#include "client/window/ui/theme.h"
#include "common/text/i18n.h"

#include <cJSON.h>

enum { MAX_WIDGET_ID = 190, MAX_LISTS = 8 };

typedef struct {
    double size;
    uint32_t colour;
    bool bold, centred;
    int lines; /* The most lines that the text may wrap to; 0 means 1. */
    bool is_heading;
} TextStyle;

typedef struct {
    uint64_t id; /* The widget that is being dragged, or 0. */
    int button;
    double x, y; /* The pointer's position in the previous pass. */
    double distance;
    bool is_released;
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

typedef struct {
    Canvas canvas;
    TextCache text_cache;
    double scale, points_per_unit;
    double width, height;

    double pointer_x, pointer_y;
    bool pointer_moved_last;   /* The pointer was used more recently than a key. */
    bool pointer_is_taken;     /* It is over a widget, so the 3D world does not get it. */
    bool pointer_is_on_target; /* It is over something that can be clicked. */
    bool is_in_background;     /* Another window has the keyboard focus. */
    PointerLock lock;
    InputEvent event;   /* Its type becomes 0 once a widget has consumed it. */
    bool is_draw_only;  /* The pass began with no event. */
    bool is_disabled;   /* Set this while describing widgets that lie behind a dialog. */
    bool draws_beneath; /* Set this while describing widgets that go under all the others. */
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
    bool keys_are_commands; /* Text input is then off, unless a field has the focus. */
    bool key_was_shortcut;  /* The last key's text is then dropped until the key is released. */
    bool key_repeats;       /* The last key event was an auto-repeat. */
    Rect field;             /* The last text field. Where keys are commands, there is only one. */
    Rect clip;

    DragState drag;
    PendingSlider pending_slider;
    uint64_t changed_id; /* The slider or drag that moved in this pass, or 0. */
    const Bindings *bindings;
    Keyboard keys;
    Sticks sticks;
    InputDevice device;   /* The device that was used last. */
    Bind command;         /* The command that a key or its button triggered in this pass. */
    bool reads_move_keys; /* This pass has called ui_held_keys. */

    bool reports;
    Section section;     /* Set this before describing the widgets of a section. */
    AccessibleTree tree; /* It stays empty on a platform that has no use for it. */
    cJSON *report;       /* What this pass shows, or NULL unless `reports` is set. */
} Ui;

/* The Ui must not move until it is freed. It borrows the bindings. */
bool ui_init(Ui *ui, const Bindings *bindings, Error *err);
void ui_free(Ui *ui);

/* Tracks the pointer and the keys. Returns true if the event needs a pass of its own. */
bool ui_on_event(Ui *ui, const InputEvent *event);
/* `page` is any number that differs between screens, their pages and their dialogs. `event` is NULL
 * for a pass that only draws. */
void ui_begin(Ui *ui, const Display *display, unsigned page, const InputEvent *event);
void ui_end(Ui *ui);
void ui_draw(Ui *ui, const Display *display);

void ui_lock_pointer(Ui *ui, bool is_locked);
MouseMotion ui_take_mouse_motion(Ui *ui);
/* Returns the mode that suits the last pass. */
GamepadMode ui_gamepad_mode(const Ui *ui);

/* Consumes the pass's event, if the condition holds and the Ui is not disabled. */
bool ui_use_event_if(Ui *ui, bool condition);
bool ui_is_hovered(const Ui *ui, Rect area);
/* These consume the event, unless they return false or 0. Scrolling counts the wheel's steps
 * towards the user. */
bool ui_clicked(Ui *ui, Rect area);
int ui_scrolled(Ui *ui, Rect area);

/* One pass of a drag. `is_held` is also true in the passes in which the drag begins and ends. */
typedef struct {
    bool is_held, began, ended;
    bool was_click; /* It has ended almost without moving. */
    double dx, dy;  /* The motion right and down since the previous pass, in units. */
} PointerDrag;

/* A drag with the left button that begins in an area, and may continue outside it. */
PointerDrag ui_drag(Ui *ui, const char *id, Rect area);
/* These two ignore input that begins over a widget, so call them from a view's `handle`. If a pass
 * asks for two drags, the first gets the press. */
PointerDrag ui_world_drag(Ui *ui, const char *id, int button);
int ui_world_scrolled(Ui *ui);

/* The next six consume the event if it matches.
 * ui_key is for keys that cannot be rebound, such as arrows. Enter and Escape do not repeat. */
bool ui_key(Ui *ui, KeySymbol key);
/* Like ui_key, but not while text is being typed, with Ctrl or Alt, or by auto-repeat. */
bool ui_shortcut(Ui *ui, KeySymbol key);
bool ui_ctrl_key(Ui *ui, KeySymbol letter);
/* A shortcut that can be rebound. A function key works even while text is being typed. */
bool ui_command(Ui *ui, Bind bind);
bool ui_repeated_command(Ui *ui, Bind bind);
/* Returns which of `count` items a digit key chooses, or -1. Item 0 is on `first_digit`. */
int ui_digit(Ui *ui, size_t count, int first_digit);

/* These do not consume the event. */
bool ui_event_is(const Ui *ui, Bind bind);
bool ui_has_shift(const Ui *ui);

/* No key counts as held while text is being typed or a dialog is open, or if its press was consumed
 * as a command. Even the briefest press is held for one pass. */
bool ui_held(const Ui *ui, Bind bind);
/* Like ui_held, but only in the pass in which the key goes down. */
bool ui_pressed(const Ui *ui, Bind bind);
/* Returns -1, 0 or 1. */
int ui_held_axis(const Ui *ui, Bind less, Bind more);
/* The sticks read as centred whenever held keys do not count. */
Sticks ui_sticks(const Ui *ui);

typedef struct {
    double x, z; /* Right and forward, from -1 to 1: the bound keys, arrows or left stick. */
    bool run, jump;
} HeldKeys;

/* While every pass calls this, the arrows and the left stick do not move the focus. */
HeldKeys ui_held_keys(Ui *ui);

typedef struct {
    char text[1024];
} KeyText;

/* Names the bind's key on the device that was used last. The name is empty if it has none. */
KeyName ui_bind_name(const Ui *ui, Bind bind);
/* Replaces each {bind} with its key's name, {steer} with the four movement keys, and {menu} with
 * the key that opens the menu. */
KeyText ui_expand_keys(const Ui *ui, InputDevice device, const char *text);

/* Hashes a widget's id. */
uint64_t ui_id(const char *id);
/* Adds a control to the Tab order and the accessible tree, and returns whether it has the focus. */
bool ui_focusable(Ui *ui, Widget control);
/* Adds a widget to the accessible tree alone. Text that is drawn gets there by itself. */
void ui_describe(Ui *ui, Widget widget);
/* Consumes the event if it is an INPUT_CONTROL event of this type, and for this control. */
bool ui_control_event(Ui *ui, InputType type, const char *id);
void ui_focus(Ui *ui, const char *id);
bool ui_has_focus(const Ui *ui, const char *id);
/* Registers a scrollable list, and returns whether Page Up and Page Down are meant for it. */
bool ui_list_takes_page_keys(Ui *ui, Rect list);

/* Tells the report where something can be clicked. */
void ui_report_target(Ui *ui, const char *id, double x, double y);
/* Adds an area to the report's "cards", "controls" or "pictures", so tests can find overlaps. */
void ui_report_area(Ui *ui, const char *list, Rect area);

void ui_shape(Ui *ui, Shape2d shape);
void ui_box(Ui *ui, Rect box, uint32_t colour, double radius);

/* Returns the size of the text when it is wrapped to a width; 0 means no limit. */
Rect ui_measure(Ui *ui, const char *text, TextStyle style, double width);
/* Measures one line without making a texture for it. */
double ui_text_width(Ui *ui, Bytes text, TextStyle style);
/* ui_text draws from the top of the box and returns the height. ui_label centres vertically. */
double ui_text(Ui *ui, Rect box, const char *text, TextStyle style);
void ui_label(Ui *ui, Rect box, const char *text, TextStyle style);

/* These draw and measure text that from the byte `message_at` on is a message that somebody typed.
 * That part has its own direction, so a Hebrew sentence reads from the right. SIZE_MAX means no
 * such part. */
double ui_message(Ui *ui, Rect box, const char *text, size_t message_at, TextStyle style);
Rect ui_measure_message(Ui *ui, const char *text, size_t message_at, TextStyle style, double width);
