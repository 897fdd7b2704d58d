/* Finds what a player points at in an arena, and where that is now. A subject is the index of a
 * pose plus one. These functions keep no state. */
#pragma once

#include "client/window/views/base/view.h"

bool arena_point_at(const void *self, const ViewFrame *frame, const Ui *ui, vec2s at,
                    ViewPoint *point);
bool arena_locate(const void *self, const ViewFrame *frame, const Ui *ui, ViewPoint point,
                  vec2s *at);
