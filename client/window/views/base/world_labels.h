/* Small labels attached to points in the world. They keep clear of the cards, buttons and labels
 * that the pass has drawn before them. Make a new WorldLabels in each pass, with only its camera
 * set, and add the most important labels first. */
#pragma once

#include "client/window/render/camera.h"
#include "client/window/ui/ui.h"

enum { MAX_WORLD_LABELS = 64 };

typedef struct {
    Camera camera; /* from the last draw */
    Rect taken[MAX_WORLD_LABELS];
    size_t count;
} WorldLabels;

/* Puts a label above the point, or above an earlier label that is in the way. `dot` is a 0xRRGGBB
 * colour to show before the text, or 0. Returns the label's frame, which is empty if the point is
 * out of sight or there is no space. */
Rect world_label_add(WorldLabels *labels, Ui *ui, vec3s point, const char *text, uint32_t dot);

/* These are for a label that must not move, whose frame the caller places. */
Rect world_label_size(Ui *ui, const char *text, uint32_t dot);
bool world_label_fits(const Ui *ui, Rect frame);
void world_label_draw(Ui *ui, Rect frame, const char *text, uint32_t dot);

/* Converts a point to interface units. Returns false if it is behind the camera. */
bool world_to_screen(const Camera *camera, const Ui *ui, vec3s point, vec2s *at);

/* The line of sight through a point that is in interface units, or through the pointer. */
Ray screen_ray(const Camera *camera, const Ui *ui, vec2s at);
Ray pointer_ray(const Camera *camera, const Ui *ui);
