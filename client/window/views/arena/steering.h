/* What the keys and the pointer ask a mover to do. An InputState is a plain value that starts as
 * all zeroes. */
#pragma once

#include "client/window/ui/ui.h"
#include "common/math/vector.h"

/* A press that is extended until it has lasted long enough for the simulation to see it. */
typedef struct {
    double direction; /* 0 once the press is over */
    double began_at;
} KeyPress;

typedef struct {
    KeyPress right, forward, pointer;
    Vec3 pull;           /* the direction that the pointer asks for, or zero */
    bool keys_were_last; /* the keys steered more recently than the pointer */
} InputState;

/* Returns x for right and z for forward. A brief tap is extended so that the simulation sees it. */
Vec3 read_move_keys(InputState *input, double seconds, Ui *ui);
/* Returns `direction`, or the previous one while a brief press is being extended. */
double extend_press(KeyPress *press, double direction, double seconds);
