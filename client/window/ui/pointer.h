/* The pointer, as the widgets and the views see it: hovering, clicks, drags, the wheel and the
 * pointer lock. A finger acts as the pointer with its left button down, and the pointer is nowhere
 * once the finger has lifted. The state is the Ui's. */
#pragma once

#include "client/window/ui/state.h"

/* A press that moves further than this many units is a drag. */
enum { MAX_CLICK_DISTANCE = 5 };

/* For ui.c. Tracks the pointer, and returns true if the event needs a pass of its own. */
bool pointer_on_event(Ui *ui, const InputEvent *event);
void pointer_begin_pass(Ui *ui, unsigned page);
void pointer_end_pass(Ui *ui);
bool is_left_press(const InputEvent *event);

/* The lock is refused while the touch screen is in use. */
void ui_lock_pointer(Ui *ui, bool is_locked);
MouseMotion ui_take_mouse_motion(Ui *ui);

bool ui_is_hovered(const Ui *ui, Rect area);
/* Whether the pointer is in the window, and not over a widget that this pass has had so far. */
bool ui_world_is_hovered(const Ui *ui);
/* These consume the event, unless they return false or 0. Scrolling counts the wheel's steps
 * towards the user. A mouse clicks as its button goes down, and a finger as it lifts from a tap. */
bool ui_clicked(Ui *ui, Rect area);
int ui_scrolled(Ui *ui, Rect area);

/* One pass of a drag. `is_held` is also true in the passes in which the drag begins and ends. */
typedef struct {
    bool is_held, began, ended;
    bool was_click;     /* It has ended almost without moving. */
    bool was_cancelled; /* A pinch or the system has ended it, so it should have no effect. */
    double dx, dy;      /* The motion right and down since the previous pass, in units. */
} PointerDrag;

/* A drag with the left button that begins in an area, and may continue outside it. In a
 * scrolling area, a finger begins it only by a tap or by moving sideways. */
PointerDrag ui_drag(Ui *ui, const char *id, Rect area);
/* These ignore input that begins over a widget, so call them from a view's `handle`. If a pass
 * asks for two drags, the first gets the press. */
PointerDrag ui_world_drag(Ui *ui, const char *id, int button);
int ui_world_scrolled(Ui *ui);
/* Returns the factor by which two fingers have moved apart since the previous pass, or 1. The
 * second finger cancels the world drag of the first. */
double ui_world_pinch(const Ui *ui);
/* Returns true once when a lone finger has rested on the scene for half a second. Its lifting is
 * then not a click. */
bool ui_world_long_press(Ui *ui, UiPoint *at);

/* One pass of a finger that a widget has to itself. The flags are those of a PointerDrag. */
typedef struct {
    bool is_held, began, ended, was_click;
    UiPoint start, at;
    double dx, dy;
    double speed_down; /* in units a second */
} TouchDrag;

/* Captures a finger that lands in the area, and follows it until it lifts. The other fingers stay
 * free for other widgets and for the world. It ignores the mouse. Call it before any world drag. */
TouchDrag ui_touch_drag(Ui *ui, const char *id, Rect area);
/* The same, but it captures a finger only as it starts to move, so that taps reach the widgets in
 * the area. With `takes_taps`, it captures the finger as it lands. The id is a hash. */
TouchDrag ui_touch_swipe(Ui *ui, uint64_t id, Rect area, bool takes_taps);
