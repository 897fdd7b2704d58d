/* A number to drag along a track, or to move by the arrow keys once Tab has reached it. A notch
 * marks its default, and a small button or a double click goes back to that. */
#pragma once

#include "client/window/ui/ui.h"

enum { SLIDER_HEIGHT = 34 };

typedef struct {
    const char *id, *label;
    const char *unit; /* follows the number as it is, as " m/s" or "°"; or NULL */
    double min, max, default_value;
    double step;    /* 0 for a round one, at least a hundred of which span the range */
    bool read_only; /* for someone who may only watch it */
    /* A default near one end of a wide range moves to the middle, with small steps around it. */
    bool is_fine_near_default;
} Slider;

/* Gives true, and a new value, when the user changes it. It shows what the user chose until the
 * caller's value catches up, so the value can come straight from the server's state. */
bool slider(Ui *ui, Rect box, Slider spec, double *value);
