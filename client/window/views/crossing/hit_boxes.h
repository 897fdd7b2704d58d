/* Finds where the figures and the boat were last drawn, in UI units, and which of them lies at a
 * point. It keeps no state. */
#pragma once

#include "client/window/views/crossing/view_state.h"

vec2s screen_point(const CrossingView *view, const Ui *ui, vec3s point);
/* Finds what is seen at a point on the screen, at a height. Returns false for the sky. */
bool world_point(const CrossingView *view, const Ui *ui, vec2s at, double y, vec3s *point);
/* Returns the size on the screen of a metre at the point. */
double screen_metre(const CrossingView *view, const Ui *ui, vec3s point);

/* A figure in a group has the box of the group's leader. */
Rect hit_box_figure(const CrossingView *view, const Ui *ui, uint32_t figure);
Rect hit_box_boat(const CrossingView *view, const Ui *ui);
/* It reaches to the tip of the flame, and is empty unless the puzzle is set on a bridge. */
Rect hit_box_torch(const CrossingView *view, const Ui *ui);
/* Returns the area that a landing's figures would take up if they were all there. */
Rect hit_box_landing(const CrossingView *view, const Ui *ui, uint32_t landing);

/* Whether a label would hide the face of any figure. */
bool covers_a_figure(const CrossingView *view, const Ui *ui, Rect label);

/* Every figure takes an area that is large enough for a finger, and where such areas overlap the
 * nearest figure wins. A group is picked as its leader. */
int pick_at(const CrossingView *view, const Ui *ui, vec2s at);

static inline vec2s centre_of(Rect box) {
    return (vec2s){{(float)(box.x + box.width / 2), (float)(box.y + box.height / 2)}};
}
