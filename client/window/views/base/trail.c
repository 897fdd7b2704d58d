#include "client/window/views/base/trail.h"

static void add_point(Trail *trail, TrailPoint point) {
    trail->points[trail->count++ % TRAIL_POINTS] = point;
}

static const TrailPoint *point_back(const Trail *trail, size_t steps) {
    return &trail->points[(trail->count - 1 - steps) % TRAIL_POINTS];
}

void trail_extend(Trail *trail, vec3s at, double seconds) {
    double interval = trail->lifetime / (TRAIL_POINTS - 2);
    if (!(interval > 0)) return;
    /* A clock that follows the server's may step back a little, which is not a restart. */
    double passed = seconds - trail->head.seconds;
    if (passed < -0.1 * trail->lifetime || passed > trail->lifetime)
        *trail = (Trail){.lifetime = trail->lifetime};
    TrailPoint from = trail->head;
    trail->head = (TrailPoint){at, trail->count ? fmax(seconds, from.seconds) : seconds, true};
    if (!trail->is_unbroken) add_point(trail, (TrailPoint){at, trail->head.seconds, false});
    trail->is_unbroken = true;
    for (size_t i = 0; i < TRAIL_POINTS && passed > 0; i++) {
        double due = point_back(trail, 0)->seconds + interval;
        if (due > seconds) break;
        add_point(trail,
                  (TrailPoint){v3_lerp(from.at, at, (due - from.seconds) / passed), due, true});
    }
}

void trail_break(Trail *trail) {
    trail->is_unbroken = false;
}

static LineStyle faded_style(const Trail *trail, LineStyle style, const TrailPoint *point) {
    double left = fmax(1 - (trail->head.seconds - point->seconds) / trail->lifetime, 0);
    style.transparency = 1 - (1 - style.transparency) * left;
    style.width = (style.width > 0 ? style.width : 2) * (0.4 + 0.6 * left);
    return style;
}

void trail_draw(const Trail *trail, LineStyle style, DrawList *list) {
    const TrailPoint *newer = &trail->head;
    for (size_t steps = 0; steps < trail->count && steps < TRAIL_POINTS; steps++) {
        const TrailPoint *older = point_back(trail, steps);
        if (newer->is_joined && !glms_vec3_eqv(newer->at, older->at))
            draw_list_gradient(list, newer->at, older->at, faded_style(trail, style, newer),
                               faded_style(trail, style, older));
        newer = older;
    }
}
