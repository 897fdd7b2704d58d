/* The pointer, as the widgets and the views see it: hovering, clicks, drags, the wheel and the
 * pointer lock. The state is the Ui's. */
#pragma once

#include "client/window/ui/state.h"

/* For ui.c. Tracks the pointer, and returns true if the event needs a pass of its own. */
bool pointer_on_event(Ui *ui, const InputEvent *event);
void pointer_begin_pass(Ui *ui, unsigned page);
void pointer_end_pass(Ui *ui);
bool is_left_press(const InputEvent *event);

void ui_lock_pointer(Ui *ui, bool is_locked);
MouseMotion ui_take_mouse_motion(Ui *ui);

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
