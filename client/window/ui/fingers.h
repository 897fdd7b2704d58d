/* Keeps track of the fingers on a touch screen, and tells taps, swipes and pinches apart. Widgets
 * and views use pointer.h instead. The state is the Ui's. */
#pragma once

#include "client/window/ui/state.h"

/* Returns true if the event needs a pass of its own, which it does when a finger lands, first
 * leaves the place where it landed, or lifts. That finger is then `ui->touch.changed`. */
bool fingers_on_event(Ui *ui, const InputEvent *event);
void fingers_begin_pass(Ui *ui, bool has_page_changed);
/* Returns true if two fingers have begun to pinch. */
bool fingers_end_pass(Ui *ui);

/* Returns the finger that acts as the pointer in this pass, or NULL. */
const Finger *fingers_pointing(const Ui *ui);
/* Returns the finger of the pass's event, if the event has this type and the finger is free. */
Finger *fingers_changed(const Ui *ui, InputType type);
/* Whether the pass's event is the end of a tap, and no widget has consumed it. */
bool fingers_have_tapped(const Ui *ui);
size_t fingers_count(const Ui *ui);
