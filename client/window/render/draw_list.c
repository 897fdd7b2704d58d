#include "client/window/render/draw_list.h"

#include <stdlib.h>

void draw_list_clear(DrawList *list) {
    *list = (DrawList){.items = {list->items.items, 0, list->items.capacity},
                       .lines = {list->lines.items, 0, list->lines.capacity}};
}

void draw_list_free(DrawList *list) {
    free(list->items.items);
    free(list->lines.items);
    *list = (DrawList){0};
}

void draw_list_add(DrawList *list, DrawItem item) {
    if (item.transparency < 1) (void)LIST_PUSH(list->items, item);
}

static void add_line(DrawList *list, DrawLine line) {
    (void)LIST_PUSH(list->lines, line);
}

void draw_list_line(DrawList *list, vec3s from, vec3s to, LineStyle style) {
    draw_list_gradient(list, from, to, style, style);
}

void draw_list_arrow(DrawList *list, vec3s from, vec3s to, LineStyle style) {
    add_line(list, (DrawLine){{from, to}, {style, style}, .is_arrow = true});
}

void draw_list_path(DrawList *list, const vec3s *points, size_t count, LineStyle style) {
    double offset = 0;
    for (size_t i = 1; i < count; i++) {
        add_line(list,
                 (DrawLine){{points[i - 1], points[i]}, {style, style}, .dash_offset = offset});
        offset += glms_vec3_distance(points[i - 1], points[i]);
    }
}

void draw_list_gradient(DrawList *list, vec3s from, vec3s to, LineStyle at_from, LineStyle at_to) {
    add_line(list, (DrawLine){{from, to}, .styles = {at_from, at_to}});
}
