/* A slider, which can be dragged or, once it has the focus, moved with the arrow keys. A notch
 * marks its default value, and a small button or a double click resets it. */
#pragma once

#include "client/window/ui/ui.h"

enum { SLIDER_HEIGHT = 48 };

typedef struct {
    const char *id, *label;
    const char *unit; /* appended to the number, such as " m/s" or "°"; or NULL */
    double min, max, default_value;
    double step; /* 0 chooses a power of ten that gives at least 100 steps */
    bool read_only;
    /* If the default is near one end, this moves it to the middle, with finer steps around it. */
    bool is_fine_near_default;
    bool has_no_reset;
} Slider;

/* Returns true, and sets `value`, when the user changes it. The slider shows the user's choice
 * until the caller's value catches up, so the value can come straight from the server's state. */
bool slider(Ui *ui, Rect box, Slider spec, double *value);
