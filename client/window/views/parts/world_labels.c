#include "client/window/views/parts/world_labels.h"

enum { HEIGHT = 19, SIDE = 7, DOT = 8, CLEARANCE = 4, WIDEST_TEXT = 220, MOST_STACKED = 3 };

bool point_on_screen(const Camera *camera, const Ui *ui, vec3s point, vec2s *at) {
    bool is_ahead = camera_project(camera, point, at);
    *at = (vec2s){{at->x * (float)ui->width, at->y * (float)ui->height}};
    return is_ahead;
}

Sightline pointer_sightline(const Camera *camera, const Ui *ui) {
    return camera_sightline(
        camera, (vec2s){{(float)(ui->pointer_x / ui->width), (float)(ui->pointer_y / ui->height)}});
}

static bool find_room(const Tags *tags, Rect *frame) {
    for (int tries = 0; tries < MOST_STACKED; tries++) {
        size_t i = 0;
        while (i < tags->count && !rects_overlap(*frame, tags->taken[i])) i++;
        if (i == tags->count) return true;
        frame->y = tags->taken[i].y - HEIGHT - 1;
    }
    return false;
}

Rect tag_pin(Tags *tags, Ui *ui, vec3s point, const char *text, uint32_t dot) {
    vec2s at;
    if (tags->count == MOST_TAGS || !point_on_screen(&tags->camera, ui, point, &at) ||
        !rect_holds((Rect){0, 0, ui->width, ui->height}, at.x, at.y))
        return (Rect){0};
    Style style = {12, WHITE, .bold = true};
    double indent = SIDE + (dot ? DOT + 4 : 0),
           width = indent + ui_measure(ui, text, style, WIDEST_TEXT).width + SIDE;
    /* On whole units, so that the text keeps its place in the pill as both move. */
    Rect frame = {round(at.x - width / 2), roundf(at.y - HEIGHT - CLEARANCE), width, HEIGHT};
    if (!find_room(tags, &frame)) return (Rect){0};
    tags->taken[tags->count++] = frame;

    ui->draws_beneath = true;
    ui_box(ui, frame, NIGHT & 0xFFFFFFC0, HEIGHT / 2.0);
    if (dot)
        ui_box(ui, (Rect){frame.x + SIDE, frame.y + (HEIGHT - DOT) / 2.0, DOT, DOT}, dot << 8 | 255,
               DOT / 2.0);
    ui_label(ui, (Rect){frame.x + indent, frame.y, WIDEST_TEXT, HEIGHT}, text, style);
    ui->draws_beneath = false;
    return frame;
}
