/* Where the figures and the boat were last drawn, among the interface's units. */
#include "client/window/views/crossing/view_state.h"
#include "client/window/views/parts/world_labels.h"

vec2s river_on_screen(const River *river, const Ui *ui, vec3s point) {
    vec2s at;
    point_on_screen(&river->camera, ui, point, &at);
    return at;
}

static Rect between(const River *river, const Ui *ui, vec3s top_left, vec3s bottom_right) {
    vec2s first = river_on_screen(river, ui, top_left),
          last = river_on_screen(river, ui, bottom_right);
    return (Rect){first.x, first.y, last.x - first.x, last.y - first.y};
}

Rect river_figure_area(const River *river, const Ui *ui, uint32_t figure) {
    vec3s at = river->motions.figures[figure].at;
    double size = river_size_of(river, figure);
    Rect area =
        between(river, ui, moved(at, 0, FIGURE_HEIGHT * size, 0), moved(at, 0, 0, -0.4 * size));
    vec3s middle = moved(at, 0, FIGURE_MIDDLE * size, 0);
    Rect half = between(river, ui, middle, moved(middle, 0.64 * size, 0, 0));
    /* The side of the boat hides a passenger's feet, and a click there is meant for the boat. */
    if (at.y < BANK_HEIGHT / 1.5) area.height *= 0.8;
    return (Rect){half.x - half.width, area.y, 2 * half.width, area.height};
}

Rect river_boat_area(const River *river, const Ui *ui) {
    vec3s at = river->motions.boat.at, hull = river->layout.hull;
    Rect side = between(river, ui, moved(at, -hull.x, hull.y, 0), moved(at, hull.x, hull.y, 0));
    Rect deep = between(river, ui, moved(at, 0, hull.y, hull.z), moved(at, 0, -0.2, -hull.z));
    return (Rect){side.x, deep.y, side.width, deep.height};
}

Rect river_torch_area(const River *river, const Ui *ui) {
    vec3s at = river->motions.torch.at;
    if (!river->layout.is_bridge) return (Rect){0};
    return between(river, ui, moved(at, -0.3, TORCH_HEIGHT + 0.6, 0), moved(at, 0.3, 0, 0));
}
