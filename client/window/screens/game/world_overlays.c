#include "client/window/screens/game/world_overlays.h"

#include "common/motion/mover.h"

/* Draws a circle through the ends of two perpendicular arms. */
static void draw_ring(DrawList *list, vec3s centre, vec3s arm, vec3s other_arm, LineStyle style) {
    enum { SIDES = 24 };
    vec3s points[SIDES + 1];
    for (int i = 0; i <= SIDES; i++) {
        float angle = (float)(2 * PI * i / SIDES);
        points[i] =
            glms_vec3_muladds(other_arm, sinf(angle), glms_vec3_muladds(arm, cosf(angle), centre));
    }
    draw_list_path(list, points, COUNT_OF(points), style);
}

/* The distance from the camera to its target. Marks scale with it, to keep their size on screen. */
static double viewing_distance(const Camera *camera) {
    /* A first-person camera has its target just in front of it. */
    const double minimum = 6;
    return fmax(glms_vec3_distance(camera->eye, camera->target), minimum);
}

/* Adding zero turns a negative zero into a positive one. */
static double round_to_tenths(double value) {
    return round(value * 10) / 10 + 0.0;
}

/* Outlines at the server's positions. */

static void draw_wire_box(DrawList *list, const Box *box, LineStyle wire) {
    vec3s corners[8];
    for (unsigned i = 0; i < COUNT_OF(corners); i++) {
        Vec3 local = vec(i & 1 ? box->half_size.x : -box->half_size.x,
                         i & 2 ? box->half_size.y : -box->half_size.y,
                         i & 4 ? box->half_size.z : -box->half_size.z);
        corners[i] = v3_from_vec(vec_add(box->centre, basis_to_world(&box->axes, local)));
        for (unsigned axis = 1; axis <= i; axis *= 2)
            if (i & axis) draw_list_line(list, corners[i - axis], corners[i], wire);
    }
}

/* Draws a ring around each end, and two upright outlines. */
static void draw_wire_capsule(DrawList *list, Capsule capsule, LineStyle wire) {
    enum { ARC = 13 };
    double radius = capsule.radius, heights[] = {capsule.height - radius, radius};
    vec3s foot = v3_from_vec(capsule.foot);
    for (int end = 0; end < 2; end++)
        draw_ring(list, v3_offset(foot, 0, heights[end], 0), v3(radius, 0, 0), v3(0, 0, radius),
                  wire);
    for (int plane = 0; plane < 2; plane++) {
        vec3s points[2 * ARC + 1];
        for (int i = 0; i <= 2 * ARC; i++) {
            int end = i / ARC % 2;
            double angle = PI * (end + (double)(i % ARC) / (ARC - 1)), out = radius * cos(angle);
            points[i] = v3_offset(foot, plane ? out : 0, heights[end] + radius * sin(angle),
                                  plane ? 0 : out);
        }
        draw_list_path(list, points, COUNT_OF(points), wire);
    }
}

void draw_server_outlines(WorldOverlay *overlay) {
    ViewHost *host = overlay->host;
    DrawList *list = &host->draw_list;
    if (!host->view->shape) return;
    LineStyle wire = {rgb(WHITE >> 8), 1.8, .on_top = true}, link = wire;
    link.dash = 0.1;
    for (size_t i = 0; i < overlay->bodies.count; i++) {
        const BodyEntry *body = &overlay->bodies.items[i];
        const RenderPose *shown = body->shown;
        bool is_own = body == overlay->bodies.own;
        if (!is_own && vec_distance(shown->server_position, shown->pose.position) < 0.02) continue;
        Collider shape =
            host->view->shape(host->self, &host->frame, body->index, shown->server_position);
        vec3s eye = list->camera.eye;
        /* Seen from inside, the outline would only be bars across the picture. */
        if (capsule_separation(&shape, sphere_at_foot(vec(eye.x, eye.y - 0.3, eye.z), 0.3))
                .distance < 0)
            continue;
        if (shape.is_box)
            draw_wire_box(list, &shape.box, wire);
        else
            draw_wire_capsule(list, shape.capsule, wire);
        vec3s foot = v3_from_vec(shown->server_position);
        draw_list_line(list, v3_offset(foot, 0, MOVER_RADIUS, 0),
                       v3_offset(v3_from_vec(shown->pose.position), 0, MOVER_RADIUS, 0), link);
        if (!is_own) continue;
        /* The label goes under a ball, since its name may be above it, and over a walker, whose
         * feet are often out of view. */
        double height = host->view->uses_mouse_look ? shape.capsule.height
                                                    : -viewing_distance(&list->camera) * 0.07;
        world_label_add(&overlay->labels, overlay->ui, v3_offset(foot, 0, height, 0),
                        _("On the server"), 0);
    }
}

/* Vectors. */

enum { VELOCITY, ACCELERATION, NORMAL, VECTOR_COUNT };
enum { SWATCH_WIDTH = 22 };

/* Fractions of the viewing distance. Without a limit, a bounce's arrow would leave the picture. */
static const double MIN_ARROW = 0.004, MAX_ARROW = 0.28, NORMAL_RING_RADIUS = 0.012;

static const struct {
    const char *letter, *name;
    uint32_t colour;
    double width, dash;
    double length; /* per unit of the quantity */
} styles[VECTOR_COUNT] = {
    [VELOCITY] = {"v", N_("v  Velocity"), 0x1E6BFF, 4, 0, 0.018},
    [ACCELERATION] = {"a", N_("a  Acceleration"), 0xF0421A, 3, 0.007, 0.011},
    [NORMAL] = {"n", N_("n  Normal"), 0xB13BE0, 2, 0, 0.075},
};

/* The body whose numbers the legend shows: your own, or else the one nearest to the pointer. */
static const BodyEntry *legend_body(const WorldOverlay *overlay) {
    if (overlay->bodies.own) return overlay->bodies.own;
    const Ui *ui = overlay->ui;
    vec2s pointer = {{(float)ui->pointer_x, (float)ui->pointer_y}}, at;
    if (ui->pointer_x < 0) pointer = (vec2s){{(float)ui->width / 2, (float)ui->height / 2}};
    const BodyEntry *nearest = NULL;
    double minimum = INFINITY;
    for (size_t i = 0; i < overlay->bodies.count; i++) {
        const BodyEntry *body = &overlay->bodies.items[i];
        if (!world_to_screen(&overlay->labels.camera, ui, v3_from_vec(body->shown->pose.position),
                             &at))
            continue;
        double gap = glms_vec2_distance(at, pointer);
        if (gap < minimum) {
            minimum = gap;
            nearest = body;
        }
    }
    return nearest;
}

/* The normal is drawn as a line that stands on a ring in the plane of the ground. */
static void draw_normal(DrawList *list, vec3s from, vec3s to, double foot, LineStyle style) {
    vec3s up = glms_vec3_sub(to, from);
    vec3s arm = glms_vec3_cross(up, fabsf(up.x) > fabsf(up.y) ? v3(0, 1, 0) : v3(1, 0, 0));
    draw_list_line(list, from, to, style);
    draw_ring(list, from, glms_vec3_scale_as(arm, (float)foot),
              glms_vec3_scale_as(glms_vec3_cross(up, arm), (float)foot), style);
}

static void draw_body(WorldOverlay *overlay, const RenderPose *shown, bool is_labelled) {
    DrawList *list = &overlay->host->draw_list;
    double scale = viewing_distance(&list->camera);
    Vec3 vectors[VECTOR_COUNT] = {shown->pose.velocity, shown->acceleration, shown->ground};
    for (int i = 0; i < VECTOR_COUNT; i++) {
        Vec3 reach = vec_limit(vec_scale(vectors[i], styles[i].length), MAX_ARROW);
        if (vec_length(reach) < MIN_ARROW) continue;
        vec3s from = v3_from_vec(shown->pose.position),
              to = v3_from_vec(vec_mul_add(shown->pose.position, reach, scale));
        LineStyle style = {rgb(styles[i].colour), styles[i].width, .dash = styles[i].dash * scale,
                           .on_top = true};
        if (i == NORMAL)
            draw_normal(list, from, to, NORMAL_RING_RADIUS * scale, style);
        else
            draw_list_arrow(list, from, to, style);
        if (is_labelled)
            world_label_add(&overlay->labels, overlay->ui, to, styles[i].letter, styles[i].colour);
    }
}

/* Starts a row of the legend with a sample of the line, and returns the rest of the row. */
static Rect swatch_row(Ui *ui, Card *legend, int vector) {
    Rect row = next_value_row(legend);
    Rect box = rect_cut_left(&row, SWATCH_WIDTH, 6);
    int pieces = styles[vector].dash > 0 ? 3 : 1;
    double piece = box.width / (2 * pieces - 1), width = styles[vector].width;
    for (int i = 0; i < pieces; i++)
        ui_box(ui, (Rect){box.x + 2 * i * piece, box.y + (box.height - width) / 2, piece, width},
               styles[vector].colour << 8 | 255, 1);
    return row;
}

void draw_vectors(WorldOverlay *overlay, Card *legend) {
    Ui *ui = overlay->ui;
    const BodyEntry *subject = legend_body(overlay);
    for (size_t i = 0; i < overlay->bodies.count; i++)
        draw_body(overlay, overlay->bodies.items[i].shown, &overlay->bodies.items[i] == subject);

    const RenderPose *shown = subject ? subject->shown : &(RenderPose){0};
    bool is_own = subject && subject == overlay->bodies.own;
    value_row(ui, next_value_row(legend), is_own ? _("Arrows of") : _("Near the pointer"), "%s",
              is_own    ? _("you")
              : subject ? subject->name
                        : _("nothing"));
    value_row(ui, swatch_row(ui, legend, VELOCITY), _(styles[VELOCITY].name), "%.2f m/s",
              vec_length(shown->pose.velocity));
    value_row(ui, swatch_row(ui, legend, ACCELERATION), _(styles[ACCELERATION].name), "%.1f m/s²",
              vec_length(shown->acceleration));
    Rect row = swatch_row(ui, legend, NORMAL);
    Vec3 normal = shown->ground;
    if (vec_is_zero(normal))
        value_row(ui, row, _(styles[NORMAL].name), _("none"));
    else
        value_row(ui, row, _(styles[NORMAL].name), "%.1f, %.1f, %.1f", round_to_tenths(normal.x),
                  round_to_tenths(normal.y), round_to_tenths(normal.z));
}

/* Coordinates. */

/* These are counted in grid cells. */
enum { GRID_RADIUS = 12, NUMBERED_EVERY = 2, CELLS_TO_CAMERA = 26 };

/* Returns 1, 2 or 5 times a power of ten. */
static double cell_size(const Camera *camera) {
    double minimum = fmax(viewing_distance(camera) / CELLS_TO_CAMERA, 1);
    double power = pow(10, floor(log10(minimum))), digit = minimum / power;
    return power * (digit < 1.5 ? 1 : digit < 3.5 ? 2 : digit < 7.5 ? 5 : 10);
}

static void draw_axes(WorldOverlay *overlay, double cell) {
    static const struct {
        const char *name;
        uint32_t colour;
        double cells; /* Y is short and drawn last, because it often covers Z on screen */
        int index;
    } axes[] = {{"X", 0xE5402E, 3, 0}, {"Z", 0x2F78F0, 3, 2}, {"Y", 0xF5D23A, 1.5, 1}};
    for (int i = 0; i < 3; i++) {
        vec3s tip = v3_splat(0);
        tip.raw[axes[i].index] = (float)(axes[i].cells * cell);
        draw_list_arrow(&overlay->host->draw_list, v3_splat(0), tip,
                        (LineStyle){rgb(axes[i].colour), 3, .on_top = true});
        world_label_add(&overlay->labels, overlay->ui, tip, axes[i].name, axes[i].colour);
    }
}

/* These labels are small and lie beneath the cards, because there are many of them. */
static void draw_grid_label(WorldOverlay *overlay, vec3s point, char axis, double metres) {
    Ui *ui = overlay->ui;
    vec2s at;
    if (!world_to_screen(&overlay->labels.camera, ui, point, &at) ||
        !rect_contains((Rect){0, 0, ui->width, ui->height}, at.x, at.y))
        return;
    const char *text = FORMAT("%c %g", axis, metres);
    TextStyle style = {11, WHITE, .centred = true};
    double width = ui_measure(ui, text, style, 0).width + 8;
    Rect box = {round(at.x - width / 2), roundf(at.y + 2), width, 15};
    for (size_t i = 0; i < overlay->labels.count; i++)
        if (rects_overlap(box, overlay->labels.taken[i])) return;
    ui->draws_beneath = true;
    ui_box(ui, box, COLOUR_DARK & 0xFFFFFF90, 4);
    ui_label(ui, box, text, style);
    ui->draws_beneath = false;
}

/* The grid is centred on the camera's target, and numbered along the lines nearest to the axes. */
static void draw_grid(WorldOverlay *overlay, double cell) {
    DrawList *list = &overlay->host->draw_list;
    double x = round(list->camera.target.x / cell), z = round(list->camera.target.z / cell);
    double beside_x = clamp(0, x - GRID_RADIUS / 2.0, x + GRID_RADIUS / 2.0) * cell,
           beside_z = clamp(0, z - GRID_RADIUS / 2.0, z + GRID_RADIUS / 2.0) * cell;
    for (int i = -GRID_RADIUS; i <= GRID_RADIUS; i++) {
        double across = (x + i) * cell, along = (z + i) * cell;
        LineStyle faint = {rgb(WHITE >> 8), 1.3, .transparency = 0.5, .on_top = true};
        draw_list_line(list, v3(across, 0, (z - GRID_RADIUS) * cell),
                       v3(across, 0, (z + GRID_RADIUS) * cell), faint);
        draw_list_line(list, v3((x - GRID_RADIUS) * cell, 0, along),
                       v3((x + GRID_RADIUS) * cell, 0, along), faint);
        if (across != 0 && fmod(x + i, NUMBERED_EVERY) == 0)
            draw_grid_label(overlay, v3(across, 0, beside_z), 'x', across);
        if (along != 0 && fmod(z + i, NUMBERED_EVERY) == 0)
            draw_grid_label(overlay, v3(beside_x, 0, along), 'z', along);
    }
}

/* Formats a point as a scene file does. */
static void write_point(vec3s point, char *text, size_t capacity) {
    snprintf(text, capacity, "[%g, %g, %g]", round_to_tenths(point.x), round_to_tenths(point.y),
             round_to_tenths(point.z));
}

void draw_coordinates(WorldOverlay *overlay, Card *legend) {
    Ui *ui = overlay->ui;
    DrawList *list = &overlay->host->draw_list;
    double cell = cell_size(&list->camera);
    char text[64];
    snprintf(text, sizeof text, "%s", _("off the ground"));
    vec3s hit;
    if (ui->pointer_x >= 0 &&
        ray_hits_plane(pointer_ray(&list->camera, ui), v3_splat(0), v3(0, 1, 0), &hit)) {
        write_point(hit, text, sizeof text);
        draw_ring(list, hit, v3(cell / 5, 0, 0), v3(0, 0, cell / 5),
                  (LineStyle){rgb(WHITE >> 8), .on_top = true});
        if (!ui->pointer_is_taken) world_label_add(&overlay->labels, ui, hit, text, 0);
    }
    draw_axes(overlay, cell);
    draw_grid(overlay, cell);

    value_row(ui, next_value_row(legend), _("Grid at y = 0"), "%g m", cell);
    value_row(ui, next_value_row(legend), _("Pointer"), "%s", text);
    if (!overlay->bodies.own) return;
    write_point(v3_from_vec(overlay->bodies.own->shown->pose.position), text, sizeof text);
    value_row(ui, next_value_row(legend), _("You"), "%s", text);
}
