#include "client/window/views/base/world_labels.h"

enum { HEIGHT = 19, SIDE = 7, DOT = 8, CLEARANCE = 4, MAX_TEXT_WIDTH = 220, MAX_STACKED = 3 };

bool world_to_screen(const Camera *camera, const Ui *ui, vec3s point, vec2s *at) {
    bool is_ahead = camera_project(camera, point, at);
    *at = (vec2s){{at->x * (float)ui->width, at->y * (float)ui->height}};
    return is_ahead;
}

Ray pointer_ray(const Camera *camera, const Ui *ui) {
    return camera_ray(
        camera, (vec2s){{(float)(ui->pointer_x / ui->width), (float)(ui->pointer_y / ui->height)}});
}

static bool find_free_space(const WorldLabels *labels, Rect *frame) {
    for (int tries = 0; tries < MAX_STACKED; tries++) {
        size_t i = 0;
        while (i < labels->count && !rects_overlap(*frame, labels->taken[i])) i++;
        if (i == labels->count) return true;
        frame->y = labels->taken[i].y - HEIGHT - 1;
    }
    return false;
}

Rect world_label_add(WorldLabels *labels, Ui *ui, vec3s point, const char *text, uint32_t dot) {
    vec2s at;
    if (labels->count == MAX_WORLD_LABELS || !world_to_screen(&labels->camera, ui, point, &at) ||
        !rect_contains((Rect){0, 0, ui->width, ui->height}, at.x, at.y))
        return (Rect){0};
    TextStyle style = {12, WHITE, .bold = true};
    double indent = SIDE + (dot ? DOT + 4 : 0),
           width = indent + ui_measure(ui, text, style, MAX_TEXT_WIDTH).width + SIDE;
    /* Round to whole units, so that the text does not jitter against its background. */
    Rect frame = {round(at.x - width / 2), roundf(at.y - HEIGHT - CLEARANCE), width, HEIGHT};
    if (!find_free_space(labels, &frame)) return (Rect){0};
    labels->taken[labels->count++] = frame;

    ui->draws_beneath = true;
    ui_box(ui, frame, COLOUR_DARK & 0xFFFFFFC0, HEIGHT / 2.0);
    if (dot)
        ui_box(ui, (Rect){frame.x + SIDE, frame.y + (HEIGHT - DOT) / 2.0, DOT, DOT}, dot << 8 | 255,
               DOT / 2.0);
    ui_label(ui, (Rect){frame.x + indent, frame.y, MAX_TEXT_WIDTH, HEIGHT}, text, style);
    ui->draws_beneath = false;
    return frame;
}
