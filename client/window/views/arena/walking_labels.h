/* What is written over a world of walkers: names, hints, a crate's mass and the crosshair. */
#pragma once

#include "client/window/views/arena/view_state.h"

void walking_labels_show(const ArenaView *ground, const ViewFrame *frame, Ui *ui);
