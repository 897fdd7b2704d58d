/* An immediate-mode user interface. In each pass, the screens describe all their widgets again and
 * learn which was pressed. A pass carries at most one click or key, so a slow machine loses none,
 * and a frame shows its last pass. Sizes are in units, which scale with the window. The Ui owns its
 * canvas, its text cache, its accessible tree and its report, which is the JSON that --report
 * prints for tests. */
#pragma once

#include "client/window/ui/focus.h"
#include "client/window/ui/keyboard.h"
#include "client/window/ui/layout_report.h"
#include "client/window/ui/paint.h"
#include "client/window/ui/pointer.h"

/* The Ui must not move until it is freed. It borrows the bindings. */
bool ui_init(Ui *ui, const Bindings *bindings, Error *err);
void ui_free(Ui *ui);

/* Tracks the pointer and the keys. Returns true if the event needs a pass of its own. */
bool ui_on_event(Ui *ui, const InputEvent *event);
/* Whether a key, a stick, a drag or a finger is being held, which sends no events. */
bool ui_is_held(const Ui *ui);
/* `page` is any number that differs between screens, their pages and their dialogs. `event` is NULL
 * for a pass that only draws. */
void ui_begin(Ui *ui, const Display *display, unsigned page, const InputEvent *event);
void ui_end(Ui *ui);
void ui_draw(Ui *ui, const Display *display);
