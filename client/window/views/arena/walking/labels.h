/* What is written over a world of walkers: names, hints, a crate's mass and the crosshair. */
#pragma once

#include "client/window/views/arena/view_state.h"

void labels_show(const Playground *ground, const ViewMoment *moment, Ui *ui);
