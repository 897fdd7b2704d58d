/* What a pass tells the tests about its layout: where its controls, cards and texts are, and which
 * texts are cut short or hard to read. It fills the Ui's `report`, and does nothing without one. */
#pragma once

#include "client/window/ui/state.h"

/* For ui.c. */
void layout_report_begin_pass(Ui *ui);

/* Tells where something can be clicked. */
void ui_report_target(Ui *ui, const char *id, double x, double y);
/* Adds an area to a list, such as "cards" or "pictures", so that tests can find overlaps. */
void ui_report_area(Ui *ui, const char *list, Rect area);
/* Does both for a control, and notes it if it is too small for a finger. */
void ui_report_control(Ui *ui, const char *id, Rect area);
/* Call this before the text is drawn, because its contrast is with the shapes that are there. */
void ui_report_text(Ui *ui, const char *text, Rect area, uint32_t colour, bool is_shortened);
