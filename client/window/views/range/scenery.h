/* Builds and draws what stands on the range: the lawn, the solids, the targets and the launcher.
 * The meshes are the RangeView's. */
#pragma once

#include "client/window/views/range/view_state.h"

/* How long a target takes to fly apart. */
#define BURST_SECONDS 0.8

void range_scenery_build(RangeView *view, Bounds play);
void range_scenery_free(RangeView *view);
void range_scenery_draw(RangeView *view, const ViewFrame *frame, DrawList *list);
