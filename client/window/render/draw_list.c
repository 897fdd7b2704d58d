#include "client/window/render/draw_list.h"

#include <stdlib.h>

void stage_clear(Stage *stage) {
    *stage = (Stage){.props = {stage->props.items, 0, stage->props.capacity},
                     .lines = {stage->lines.items, 0, stage->lines.capacity}};
}

void stage_free(Stage *stage) {
    free(stage->props.items);
    free(stage->lines.items);
    *stage = (Stage){0};
}

void stage_add(Stage *stage, Prop prop) {
    if (prop.transparency < 1) (void)LIST_PUSH(stage->props, prop);
}

static void add_line(Stage *stage, StageLine line) {
    (void)LIST_PUSH(stage->lines, line);
}

void stage_line(Stage *stage, vec3s from, vec3s to, Stroke stroke) {
    stage_gradient(stage, from, to, stroke, stroke);
}

void stage_arrow(Stage *stage, vec3s from, vec3s to, Stroke stroke) {
    add_line(stage, (StageLine){{from, to}, {stroke, stroke}, .is_arrow = true});
}

void stage_path(Stage *stage, const vec3s *points, size_t count, Stroke stroke) {
    double lead = 0;
    for (size_t i = 1; i < count; i++) {
        add_line(stage, (StageLine){{points[i - 1], points[i]}, {stroke, stroke}, .lead = lead});
        lead += glms_vec3_distance(points[i - 1], points[i]);
    }
}

void stage_gradient(Stage *stage, vec3s from, vec3s to, Stroke at_from, Stroke at_to) {
    add_line(stage, (StageLine){{from, to}, .strokes = {at_from, at_to}});
}
