/* Small pieces of text that several of a teacher's pages draw. These functions keep no state. */
#pragma once

#include "client/window/screens/shared/context.h"
#include "common/classes/nickname.h"

/* What stands for a pupil on the projector. It is empty if there is no such pupil. */
Nickname projected_name(const ClientClass *state, uint32_t pupil);

typedef struct {
    char text[16];
} ClockText;

/* "4:05", or "1:04:05" from an hour on. */
ClockText clock_text(uint32_t seconds);

/* Returns the style if the text fits in one line, or else a smaller one of up to so many lines. */
TextStyle fitted_style(Ui *ui, const char *text, TextStyle style, double width, int lines);

/* Draws a line of text, after its icon if it has one, and cuts the width that they took off `row`.
 */
void icon_label(Ui *ui, Rect *row, Icon icon, const char *text, TextStyle style);

/* Fills an empty page with what it lacks and what to do next. `advice` may be empty. */
void empty_page(Ui *ui, Rect area, Icon icon, const char *heading, const char *advice);
void no_pupils_page(Ui *ui, Rect area, const ClientClass *state);
