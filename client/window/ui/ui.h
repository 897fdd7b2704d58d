/* An immediate-mode interface. Each pass, the screens describe everything afresh and are told what
 * was pressed. A pass carries at most one click or key, so none is lost on a slow machine; a frame
 * shows the last pass. Sizes are in units that grow with the window.
 * The Ui owns its canvas, its typesetter and its report. */
#pragma once

#include "client/window/input/gamepads.h"
#include "client/window/render/display.h"
#include "client/window/ui/canvas.h"
#include "client/window/ui/text_cache.h"
#include "client/window/ui/theme.h"
#include "common/text/i18n.h"

#include <cJSON.h>

enum { MAX_WIDGET_ID = 190 };

typedef struct {
    double size;
    uint32_t colour;
    bool bold, centred;
    int lines; /* the most that it may wrap to; 0 means 1 */
} TextStyle;

/* What the pointer drags. */
typedef struct {
    uint64_t id; /* 0 if nothing */
    Uint8 button;
    double x, y; /* where it last saw the pointer */
    double distance;
    bool is_released;
} DragState;

typedef struct {
    bool are_down[SDL_NUM_SCANCODES];
} Keyboard;

/* What a slider was last set to, while its owner has yet to show that. */
typedef struct {
    uint64_t id;
    double value;
    uint64_t made_ms;
} PendingSlider;

typedef struct {
    uint64_t id;
    Rect area;
} TabStop;

/* What an input method has so far, which is not yet part of any field. */
typedef struct {
    char text[256];
    size_t caret; /* in characters */
} Composition;

/* In the mouse's raw counts. */
typedef struct {
    double right, up;
} MouseMotion;

/* While it is on, the pointer is hidden and nowhere, and the mouse only travels. */
typedef struct {
    bool is_on;
    MouseMotion motion; /* that nobody has taken yet */
} PointerLock;

/* The control that has the focus, as the last pass found it. */
typedef struct {
    double x, y; /* kept while it is scrolled out of sight */
    bool is_shown, is_in_a_list;
} FocusRing;

enum { MAX_LISTS = 8 };

typedef struct {
    Canvas canvas;
    TextCache text_cache;
    double scale, points_per_unit;
    double width, height;

    double pointer_x, pointer_y;
    bool pointer_moved_last; /* rather than a key being pressed */
    bool pointer_is_taken;   /* by the interface, so the world behind does not get it */
    bool pointer_is_on_target;
    bool is_in_background; /* another window has the keys */
    PointerLock lock;
    SDL_Event event;    /* its type is 0 once something has used it */
    bool is_draw_only;  /* the pass had no event to begin with */
    bool is_disabled;   /* while describing what lies behind a dialog */
    bool draws_beneath; /* what is described now goes under all the rest */
    bool is_hidden;     /* what is described now is not shown, though its keys work */

    unsigned page;
    bool page_changed; /* since the last click */
    Rect last_click;   /* empty once the pointer has left it */

    uint64_t focus; /* the hash of a widget's id, or 0 */
    LIST_OF(TabStop) tab_order;
    FocusRing focus_ring;
    Rect lists[MAX_LISTS]; /* those in this pass that can scroll */
    size_t list_count;
    Composition composition;
    bool has_dialog;
    bool is_typing;
    bool keys_are_commands; /* so an input method must keep out of the way, unless typing */
    bool key_was_shortcut;  /* so the text that it gives is dropped, until it is let go */
    bool key_repeats;       /* the last key has been held for long enough to repeat */
    Rect field;             /* the last one described; there is only one where keys are commands */
    Rect clip;

    DragState drag;
    PendingSlider pending_slider;
    uint64_t changed_id; /* the slider or drag that this pass has moved, or 0 */
    const Bindings *bindings;
    Keyboard keys;
    Sticks sticks;
    InputDevice device;   /* that was last used */
    Bind command;         /* by a key or its button, in this pass */
    bool reads_move_keys; /* this pass has asked for the keys that steer */

    bool reports;
    cJSON *report; /* what this pass shows, if `reports` */
} Ui;

/* ui.c: passes and the pointer. */

/* The Ui stays at one address until it is closed, and borrows the bindings. */
bool ui_open(Ui *ui, const Bindings *bindings, Error *err);
void ui_close(Ui *ui);

/* Follows the pointer and the keys. Gives true for an event that needs a pass of its own. */
bool ui_on_event(Ui *ui, const SDL_Event *event);

/* `page` is any number that differs between screens, their pages and their dialogs.
 * `event` is NULL for a pass that only draws. */
void ui_begin(Ui *ui, const Display *display, unsigned page, const SDL_Event *event);
void ui_end(Ui *ui);
void ui_draw(Ui *ui, const Display *display);

void ui_lock_pointer(Ui *ui, bool is_locked);
MouseMotion ui_take_mouse_motion(Ui *ui);

/* As suits the last pass. */
GamepadMode ui_gamepad_mode(const Ui *ui);

/* Uses up the pass's event, if the condition holds and the Ui is not inert. */
bool ui_use_event_if(Ui *ui, bool condition);
/* These use it up too, unless they give 0. */
bool ui_clicked(Ui *ui, Rect area);
int ui_scrolled(Ui *ui, Rect area);

bool ui_is_hovered(const Ui *ui, Rect area);

/* keys.c: each of these uses up the event when it gives true. */

/* A key that means the same everywhere, such as an arrow. Enter and Escape do not repeat. */
bool ui_key(Ui *ui, SDL_Keycode key);
/* The same, but never while text is being typed, with Ctrl or Alt, or by auto-repeat. */
bool ui_shortcut(Ui *ui, SDL_Keycode key);
/* With Ctrl. */
bool ui_ctrl_key(Ui *ui, SDL_Keycode letter);
/* A shortcut that can be bound. A function key works even while text is being typed. */
bool ui_command(Ui *ui, Bind bind);
/* The same, but it repeats. */
bool ui_repeated_command(Ui *ui, Bind bind);
/* Which of so many things a digit's key chooses, or -1. The first is on the key `first_digit`. */
int ui_digit(Ui *ui, size_t count, int first_digit);

/* These leave the event alone. */
bool ui_event_is(const Ui *ui, Bind bind);
bool ui_has_shift(const Ui *ui);

typedef struct {
    char text[1024];
} KeyText;

/* Of the device that was last used; empty if it has none for that. */
KeyName ui_bind_name(const Ui *ui, Bind bind);
/* Puts the name of its key for each {bind}. {steer} stands for the four directions, and {menu}. */
KeyText ui_expand_keys(const Ui *ui, InputDevice device, const char *text);

/* focus.c */

/* The number that stands for a widget's id. */
uint64_t ui_id(const char *id);
/* Moves the focus by Tab, or by an arrow that nothing else has used. For the end of a pass. */
void ui_move_focus(Ui *ui);
void ui_update_focus_ring(Ui *ui);
/* For a list that can scroll: whether Page Up and Page Down are meant for it. */
bool ui_list_takes_page_keys(Ui *ui, Rect list);

/* Puts a widget into the order of the Tab key, and says whether it has the focus. */
bool ui_focusable(Ui *ui, const char *id, Rect area);
void ui_focus(Ui *ui, const char *id);
bool ui_has_focus(const Ui *ui, const char *id);

/* paint.c */

/* Tells the report where something can be clicked. */
void ui_report_target(Ui *ui, const char *id, double x, double y);
/* And what one of the "cards", "controls" or "pictures" covers, so that tests can see that nothing
 * overlaps. */
void ui_report_area(Ui *ui, const char *list, Rect area);

void ui_shape(Ui *ui, Shape2d shape);
void ui_box(Ui *ui, Rect box, uint32_t colour, double radius);

/* The size that text takes within a width; 0 is no limit. */
Rect ui_measure(Ui *ui, const char *text, TextStyle style, double width);
/* Of one line, which is not set in type for it. */
double ui_text_width(Ui *ui, Bytes text, TextStyle style);
/* From the top of the box, giving the height taken; or in the middle of its height. */
double ui_text(Ui *ui, Rect box, const char *text, TextStyle style);
void ui_label(Ui *ui, Rect box, const char *text, TextStyle style);
