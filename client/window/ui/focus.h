/* The keyboard focus, and what a screen reader is told about each control. Tab and the arrows move
 * the focus among the controls of a pass. The state is the Ui's. */
#pragma once

#include "client/window/ui/state.h"

/* For ui.c. Moves the focus if no widget has used the pass's key. */
void focus_end_pass(Ui *ui);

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
