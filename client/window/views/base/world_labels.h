/* Small labels pinned to points of the world, beneath the interface's cards. Make a Tags afresh in
 * each pass, with only its camera set, and pin the most important first. */
#pragma once

#include "client/window/render/camera.h"
#include "client/window/ui/ui.h"

enum { MAX_WORLD_LABELS = 64 };

typedef struct {
    Camera camera; /* as last drawn */
    Rect taken[MAX_WORLD_LABELS];
    size_t count;
} WorldLabels;

/* It stands above the point, or above an earlier tag that is in the way. `dot` is a colour to show
 * before the text, as 0xRRGGBB, or 0. Gives its frame, which is empty if the point is out of sight
 * or too crowded. */
Rect world_label_add(WorldLabels *labels, Ui *ui, vec3s point, const char *text, uint32_t dot);

/* Where a point is among the interface's units. Gives false if it is behind the camera. */
bool world_to_screen(const Camera *camera, const Ui *ui, vec3s point, vec2s *at);

Ray pointer_ray(const Camera *camera, const Ui *ui);
