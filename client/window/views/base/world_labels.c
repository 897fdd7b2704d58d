#include "client/window/views/base/world_labels.h"

enum { HEIGHT = 20, SIDE = 8, DOT = 8, CLEARANCE = 4, MAX_TEXT_WIDTH = 320, MAX_STACKED = 3 };
/* Boxes that are more transparent than this are tints, which a label may lie on. */
enum { MIN_OBSTACLE_ALPHA = 0xC0 };

static const TextStyle STYLE = {TEXT_TINY, WHITE, .bold = true};

bool world_to_screen(const Camera *camera, const Ui *ui, vec3s point, vec2s *at) {
    bool is_ahead = camera_project(camera, point, at);
    *at = (vec2s){{at->x * (float)ui->width, at->y * (float)ui->height}};
    return is_ahead;
}

Ray screen_ray(const Camera *camera, const Ui *ui, vec2s at) {
    return camera_ray(camera, (vec2s){{at.x / (float)ui->width, at.y / (float)ui->height}});
}

Ray pointer_ray(const Camera *camera, const Ui *ui) {
    return screen_ray(camera, ui, (vec2s){{(float)ui->pointer_x, (float)ui->pointer_y}});
}

static double indent_of(uint32_t dot) {
    return SIDE + (dot ? DOT + 4 : 0);
}

Rect world_label_size(Ui *ui, const char *text, uint32_t dot) {
    double width = ui_measure(ui, text, STYLE, MAX_TEXT_WIDTH).width;
    return (Rect){0, 0, ceil(indent_of(dot) + width + SIDE), HEIGHT};
}

/* Finds a box of this pass that overlaps the frame, either in the scene's layer or above it. */
static bool find_obstacle(const Ui *ui, Rect frame, bool is_beneath, Rect *obstacle) {
    for (size_t i = 0; i < ui->canvas.shapes.count; i++) {
        const Shape2d *shape = &ui->canvas.shapes.items[i];
        if (shape->is_beneath != is_beneath || shape->form != FORM_BOX || shape->texture ||
            shape->outline > 0 || shape->clip.width > 0 ||
            (shape->colour & 0xFF) < MIN_OBSTACLE_ALPHA)
            continue;
        Rect box = shape->box;
        *obstacle = (Rect){box.x / ui->scale, box.y / ui->scale, box.width / ui->scale,
                           box.height / ui->scale};
        if (rects_overlap(frame, *obstacle)) return true;
    }
    return false;
}

bool world_label_fits(const Ui *ui, Rect frame) {
    Rect seen = rect_intersection(frame, ui->safe), obstacle;
    return seen.width > frame.width - 1 && seen.height > frame.height - 1 &&
           !find_obstacle(ui, frame, false, &obstacle) &&
           !find_obstacle(ui, frame, true, &obstacle);
}

void world_label_draw(Ui *ui, Rect frame, const char *text, uint32_t dot) {
    ui->draws_beneath = true;
    ui_box(ui, frame, COLOUR_DARK & 0xFFFFFFC4, HEIGHT / 2.0);
    if (dot)
        ui_box(ui, (Rect){frame.x + SIDE, frame.y + (HEIGHT - DOT) / 2.0, DOT, DOT}, dot << 8 | 255,
               DOT / 2.0);
    ui_label(ui, (Rect){frame.x + indent_of(dot), frame.y, MAX_TEXT_WIDTH, HEIGHT}, text, STYLE);
    ui->draws_beneath = false;
    ui_report_area(ui, "labels", frame);
}

/* A label moves up past other labels, but not past a card, which hides what it is about. */
static bool find_free_space(const WorldLabels *labels, const Ui *ui, Rect *frame) {
    for (int tries = 0; tries < MAX_STACKED; tries++) {
        size_t i = 0;
        while (i < labels->count && !rects_overlap(*frame, labels->taken[i])) i++;
        Rect obstacle;
        if (i < labels->count)
            obstacle = labels->taken[i];
        else if (!find_obstacle(ui, *frame, true, &obstacle))
            return world_label_fits(ui, *frame);
        frame->y = round(obstacle.y - HEIGHT - 2);
    }
    return false;
}

Rect world_label_add(WorldLabels *labels, Ui *ui, vec3s point, const char *text, uint32_t dot) {
    vec2s at;
    if (labels->count == MAX_WORLD_LABELS || !world_to_screen(&labels->camera, ui, point, &at) ||
        !rect_contains(ui->safe, at.x, at.y))
        return (Rect){0};
    Rect frame = world_label_size(ui, text, dot), inside = rect_grown(ui->safe, -CLEARANCE);
    /* Round to whole units, so that the text does not jitter against its background. */
    frame.x =
        round(fmax(fmin(at.x - frame.width / 2, inside.x + inside.width - frame.width), inside.x));
    frame.y = roundf(at.y - HEIGHT - CLEARANCE);
    if (!find_free_space(labels, ui, &frame)) return (Rect){0};
    labels->taken[labels->count++] = frame;
    world_label_draw(ui, frame, text, dot);
    return frame;
}
