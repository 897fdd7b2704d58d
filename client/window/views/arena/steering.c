#include "client/window/views/arena/steering.h"

/* This is about the length of the briefest tap that a finger makes. */
static const double MIN_PRESS_SECONDS = 0.08;

double extend_press(KeyPress *press, double direction, double seconds) {
    if (direction != 0 && direction != press->direction) *press = (KeyPress){direction, seconds};
    if (direction == 0 && seconds - press->began_at >= MIN_PRESS_SECONDS) press->direction = 0;
    return press->direction;
}

Vec3 read_move_keys(InputState *input, double seconds, Ui *ui) {
    HeldKeys keys = ui_held_keys(ui);
    return vec(extend_press(&input->right, keys.x, seconds), 0,
               extend_press(&input->forward, keys.z, seconds));
}
