#include "client/window/views/arena/pointing.h"

#include "client/window/views/arena/view_state.h"
#include "client/window/views/base/world_labels.h"

/* These are in metres. An actor is found with a thicker ray than the level, for a finger's sake. */
static const double REACH = 400, RAY_RADIUS = 0.01, ACTOR_RAY_RADIUS = 0.2;

static Collider shape_of(const ArenaView *view, const RenderState *render, size_t index) {
    return actor_shape(view->spec, render, index, vec_from_v3(view->actors.all[index].foot));
}

bool arena_point_at(const void *self, const ViewFrame *frame, const Ui *ui, vec2s at,
                    ViewPoint *point) {
    const ArenaView *view = self;
    const RenderState *render = &frame->render;
    Ray ray = screen_ray(&view->camera, ui, at);
    Vec3 eye = vec_from_v3(ray.origin), way = vec_scale(vec_from_v3(ray.direction), REACH);
    double nearest = sweep_level(view->spec, render, eye, vec_add(eye, way), RAY_RADIUS);
    Capsule probe = sphere_at_foot(vec_mul_add(eye, VEC_UP, -ACTOR_RAY_RADIUS), ACTOR_RAY_RADIUS);
    uint32_t subject = 0;
    for (uint32_t i = 0; i < render->pose_count; i++) {
        if (!view->actors.all[i].is_present || i == view->first_person_seat) continue;
        Collider shape = shape_of(view, render, i);
        Hit hit;
        if (sweep(&shape, probe, way, &hit) && hit.fraction < nearest)
            nearest = hit.fraction, subject = i + 1;
    }
    *point = (ViewPoint){subject, vec_mul_add(eye, way, nearest)};
    return nearest < 1 && is_inside_world(point->at);
}

bool arena_locate(const void *self, const ViewFrame *frame, const Ui *ui, ViewPoint point,
                  vec2s *at) {
    const ArenaView *view = self;
    if (point.subject > 0) {
        uint32_t index = point.subject - 1;
        if (index >= frame->render.pose_count || !view->actors.all[index].is_present ||
            index == view->first_person_seat)
            return false;
        Collider shape = shape_of(view, &frame->render, index);
        point.at = shape.is_box ? vec_mul_add(shape.box.centre, VEC_UP, shape.box.half_size.y)
                                : vec_mul_add(shape.capsule.foot, VEC_UP, shape.capsule.height);
    }
    return world_to_screen(&view->camera, ui, v3_from_vec(point.at), at) &&
           rect_contains((Rect){0, 0, ui->width, ui->height}, at->x, at->y);
}
