#include "client/window/views/crossing/hit_boxes.h"

#include "client/window/views/base/world_labels.h"
#include "client/window/views/crossing/figure/anatomy.h"

enum { MIN_TARGET = CONTROL_HEIGHT + 4 };

vec2s screen_point(const CrossingView *view, const Ui *ui, vec3s point) {
    vec2s at;
    world_to_screen(&view->camera, ui, point, &at);
    return at;
}

bool world_point(const CrossingView *view, const Ui *ui, vec2s at, double y, vec3s *point) {
    Ray ray = screen_ray(&view->camera, ui, at);
    return ray_hits_plane(ray, v3(0, y, 0), v3(0, 1, 0), point);
}

double screen_metre(const CrossingView *view, const Ui *ui, vec3s point) {
    return layout_metre(&view->layout, point) * view->framing.lens.focal_length * ui->height;
}

Rect hit_box_figure(const CrossingView *view, const Ui *ui, uint32_t figure) {
    figure = figure_leader(view, figure);
    vec3s at = figure_position(view, figure), up = layout_up(&view->layout);
    float size = (float)figure_size(view, figure);
    double top = screen_point(view, ui, glms_vec3_muladds(up, (float)FIGURE_HEIGHT * size, at)).y;
    double bottom = screen_point(view, ui, v3_offset(at, 0, 0, -0.35 * size)).y;
    double middle =
        screen_point(view, ui, glms_vec3_muladds(up, (float)FIGURE_MIDDLE * size, at)).x;
    double half = 0.64 * size * screen_metre(view, ui, at);
    /* The side of the boat hides a passenger's feet, and a click there is meant for the boat. */
    return (Rect){middle - half, top, 2 * half,
                  (bottom - top) * (figure_is_afloat(view, figure) ? 0.85 : 1)};
}

Rect hit_box_boat(const CrossingView *view, const Ui *ui) {
    vec3s at = view->animation.boat.at, hull = view->layout.hull;
    double half = hull.x * screen_metre(view, ui, at);
    double top = screen_point(view, ui, v3_offset(at, 0, hull.y, hull.z)).y;
    double bottom = screen_point(view, ui, v3_offset(at, 0, -0.2, -hull.z)).y;
    return (Rect){screen_point(view, ui, at).x - half, top, 2 * half, bottom - top};
}

Rect hit_box_torch(const CrossingView *view, const Ui *ui) {
    vec3s at = view->animation.torch.at;
    if (!view->layout.is_bridge) return (Rect){0};
    double height = torch_height(view->animation.fuel) + 0.6 * view->fire;
    vec2s top = screen_point(view, ui, v3_offset(at, 0, height, 0));
    double half = 0.3 * screen_metre(view, ui, at);
    return (Rect){top.x - half, top.y, 2 * half, screen_point(view, ui, at).y - top.y};
}

Rect hit_box_landing(const CrossingView *view, const Ui *ui, uint32_t landing) {
    Rect box = lens_project(view->framing.lens, view->layout.crowds[landing]);
    double scale = ui->height;
    return (Rect){box.x * scale, box.y * scale, box.width * scale, box.height * scale};
}

bool covers_a_figure(const CrossingView *view, const Ui *ui, Rect label) {
    for (uint32_t figure = 0; figure < view->puzzle->figure_count; figure++) {
        Rect box = hit_box_figure(view, ui, figure);
        if (rects_overlap(label, rect_grown(box, -box.width / 4))) return true;
    }
    return false;
}

/* A passenger's target grows upward, so that the side of the boat can still be pressed. */
static Rect target_of(const CrossingView *view, const Ui *ui, uint32_t figure) {
    Rect box = hit_box_figure(view, ui, figure);
    bool has_company = view->animation.groups[figure].count > 1 &&
                       view->layout.drawn_per_group > 1 && !figure_is_afloat(view, figure);
    Rect target = rect_centred(box, fmax(box.width * (has_company ? 2.1 : 1), MIN_TARGET),
                               fmax(box.height, MIN_TARGET));
    if (figure_is_afloat(view, figure)) target.y = box.y + box.height - target.height;
    return target;
}

int pick_at(const CrossingView *view, const Ui *ui, vec2s at) {
    bool is_on_boat = rect_contains(hit_box_boat(view, ui), at.x, at.y) ||
                      rect_contains(hit_box_torch(view, ui), at.x, at.y);
    int best = is_on_boat ? PICK_BOAT : PICK_NOTHING;
    double nearest = INFINITY;
    for (uint32_t figure = 0; figure < view->puzzle->figure_count; figure++) {
        if (figure_leader(view, figure) != figure) continue;
        double distance = glms_vec2_distance(centre_of(hit_box_figure(view, ui, figure)), at);
        if (distance >= nearest || !rect_contains(target_of(view, ui, figure), at.x, at.y))
            continue;
        nearest = distance;
        best = (int)figure;
    }
    return best;
}
