#include "client/window/render/draw_list.h"

#include <stdlib.h>

void draw_list_clear(DrawList *draw_list) {
    *draw_list = (DrawList){.items = {draw_list->items.items, 0, draw_list->items.capacity},
                            .lines = {draw_list->lines.items, 0, draw_list->lines.capacity}};
}

void draw_list_free(DrawList *draw_list) {
    free(draw_list->items.items);
    free(draw_list->lines.items);
    *draw_list = (DrawList){0};
}

void draw_list_add(DrawList *draw_list, DrawItem item) {
    if (item.transparency < 1) (void)LIST_PUSH(draw_list->items, item);
}

static void add_line(DrawList *draw_list, DrawLine line) {
    (void)LIST_PUSH(draw_list->lines, line);
}

void draw_list_line(DrawList *draw_list, vec3s from, vec3s to, LineStyle stroke) {
    draw_list_gradient(draw_list, from, to, stroke, stroke);
}

void draw_list_arrow(DrawList *draw_list, vec3s from, vec3s to, LineStyle stroke) {
    add_line(draw_list, (DrawLine){{from, to}, {stroke, stroke}, .is_arrow = true});
}

void draw_list_path(DrawList *draw_list, const vec3s *points, size_t count, LineStyle stroke) {
    double lead = 0;
    for (size_t i = 1; i < count; i++) {
        add_line(draw_list,
                 (DrawLine){{points[i - 1], points[i]}, {stroke, stroke}, .dash_offset = lead});
        lead += glms_vec3_distance(points[i - 1], points[i]);
    }
}

void draw_list_gradient(DrawList *draw_list, vec3s from, vec3s to, LineStyle at_from,
                        LineStyle at_to) {
    add_line(draw_list, (DrawLine){{from, to}, .styles = {at_from, at_to}});
}
