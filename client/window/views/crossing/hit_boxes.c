#include "client/window/views/crossing/hit_boxes.h"

#include "client/window/views/base/world_labels.h"
#include "client/window/views/crossing/figure/anatomy.h"

vec2s screen_point(const CrossingView *view, const Ui *ui, vec3s point) {
    vec2s at;
    world_to_screen(&view->camera, ui, point, &at);
    return at;
}

static Rect screen_rect(const CrossingView *view, const Ui *ui, vec3s top_left,
                        vec3s bottom_right) {
    vec2s first = screen_point(view, ui, top_left), last = screen_point(view, ui, bottom_right);
    return (Rect){first.x, first.y, last.x - first.x, last.y - first.y};
}

Rect hit_box_figure(const CrossingView *view, const Ui *ui, uint32_t figure) {
    vec3s at = view->animation.figures[figure].at;
    double size = figure_size(view, figure);
    Rect area = screen_rect(view, ui, v3_offset(at, 0, FIGURE_HEIGHT * size, 0),
                            v3_offset(at, 0, 0, -0.4 * size));
    vec3s middle = v3_offset(at, 0, FIGURE_MIDDLE * size, 0);
    Rect half = screen_rect(view, ui, middle, v3_offset(middle, 0.64 * size, 0, 0));
    /* The side of the boat hides a passenger's feet, and a click there is meant for the boat. */
    if (at.y < BANK_HEIGHT / 1.5) area.height *= 0.8;
    return (Rect){half.x - half.width, area.y, 2 * half.width, area.height};
}

Rect hit_box_boat(const CrossingView *view, const Ui *ui) {
    vec3s at = view->animation.boat.at, hull = view->layout.hull;
    Rect side =
        screen_rect(view, ui, v3_offset(at, -hull.x, hull.y, 0), v3_offset(at, hull.x, hull.y, 0));
    Rect deep =
        screen_rect(view, ui, v3_offset(at, 0, hull.y, hull.z), v3_offset(at, 0, -0.2, -hull.z));
    return (Rect){side.x, deep.y, side.width, deep.height};
}

Rect hit_box_torch(const CrossingView *view, const Ui *ui) {
    vec3s at = view->animation.torch.at;
    if (!view->layout.is_bridge) return (Rect){0};
    return screen_rect(view, ui, v3_offset(at, -0.3, TORCH_HEIGHT + 0.6, 0),
                       v3_offset(at, 0.3, 0, 0));
}
