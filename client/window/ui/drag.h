/* Input that lasts: drags of the pointer and keys that are held. The Ui keeps their state. */
#pragma once

#include "client/window/ui/ui.h"

/* One pass of a drag. It begins in one pass and ends in a later one, and is held in both. */
typedef struct {
    bool is_held, began, ended;
    bool was_click; /* it has ended where it began */
    double dx, dy;  /* since the pass before, in units: right and down */
} PointerDrag;

/* A drag with the left button that begins in an area. It goes on outside the area. */
PointerDrag ui_drag(Ui *ui, const char *id, Rect area);

/* These two ignore what begins over the interface, so they belong in a view's `handle`.
 * Of two drags that are asked for in a pass, the first gets the press. */
PointerDrag ui_world_drag(Ui *ui, const char *id, Uint8 sdl_button);
/* The wheel's steps towards the user. */
int ui_world_scrolled(Ui *ui);

/* Never while text is typed or a dialog is up, nor for a press that something took as a command.
 * Even the briefest press is held for a pass. */
bool ui_held(const Ui *ui, Bind bind);
/* The same, but only in the pass in which it goes down: never by auto-repeat. */
bool ui_pressed(const Ui *ui, Bind bind);
/* -1, 0 or 1. */
int ui_held_axis(const Ui *ui, Bind less, Bind more);
/* At rest while the keys do not count. */
Sticks ui_sticks(const Ui *ui);

typedef struct {
    double x, z; /* from -1 to 1: right and forward, by their keys, the arrows or the left stick */
    bool run, jump;
} HeldKeys;

/* While this is asked on every pass, the arrows and the left stick do not move the focus. */
HeldKeys ui_held_keys(Ui *ui);
