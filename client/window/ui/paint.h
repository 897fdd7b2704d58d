/* Draws shapes and text in a pass. Sizes are in units. The canvas and the textures are the Ui's. */
#pragma once

#include "client/window/ui/state.h"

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
