/* Turns keys and the pointer into a wish, as seen from the camera. A Helm starts as all zeroes. */
#pragma once

#include "client/window/views/arena/overhead_camera.h"

/* A press, which is made to last long enough for the game to feel it. */
typedef struct {
    double direction; /* 0 once it is over */
    double began_at;
} KeyPress;

typedef struct {
    KeyPress right, forward, pointer;
    Vec3 pull;           /* what the pointer asks for; zero unless it steers */
    bool keys_were_last; /* the keys steered last */
} InputState;

/* WASD and the arrows, as right and forward. */
Vec3 input_move_keys(InputState *input, double seconds, Ui *ui);

/* `own` is NULL until the player's mover is there. */
RawInput input_read(InputState *input, const OverheadCamera *overhead, const Actor *own,
                    const ArenaSpec *spec, const ViewFrame *frame, Ui *ui);

/* An arrow on the ground, while the pointer steers. */
void input_draw_arrow(const InputState *input, const Actor *own, DrawList *draw_list);
