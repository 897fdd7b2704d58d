#include "client/window/tools/tools.h"

#include "common/text/i18n.h"

enum { VELOCITY, ACCELERATION, NORMAL, VECTOR_COUNT };
enum { SWATCH_WIDTH = 22 };

/* Lengths are shares of the viewing distance. A bounce would make an arrow leave the picture. */
static const double SHORTEST = 0.004, LONGEST = 0.28, FOOT = 0.012;

static const struct {
    const char *letter, *name;
    uint32_t colour;
    double width, dash;
    double length; /* for each of its units */
} looks[VECTOR_COUNT] = {
    [VELOCITY] = {"v", N_("v  Velocity"), 0x1E6BFF, 4, 0, 0.018},
    [ACCELERATION] = {"a", N_("a  Acceleration"), 0xF0421A, 3, 0.007, 0.011},
    [NORMAL] = {"n", N_("n  Normal"), 0xB13BE0, 2, 0, 0.075},
};

static const BodyEntry *subject_of(const WorldOverlay *overlay) {
    if (overlay->bodies.own) return overlay->bodies.own;
    const Ui *ui = &overlay->app->ui;
    vec2s pointer = {{(float)ui->pointer_x, (float)ui->pointer_y}}, at;
    if (ui->pointer_x < 0) pointer = (vec2s){{(float)ui->width / 2, (float)ui->height / 2}};
    const BodyEntry *nearest = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < overlay->bodies.count; i++) {
        const BodyEntry *body = &overlay->bodies.items[i];
        if (!world_to_screen(&overlay->tags.camera, ui, v3_from_vec(body->shown->pose.position),
                             &at))
            continue;
        double gap = glms_vec2_distance(at, pointer);
        if (gap < least) least = gap, nearest = body;
    }
    return nearest;
}

/* The normal is a pin on a round foot that lies along the ground. */
static void draw_pin(DrawList *draw_list, vec3s from, vec3s to, double foot, LineStyle stroke) {
    vec3s up = glms_vec3_sub(to, from);
    vec3s arm = glms_vec3_cross(up, fabsf(up.x) > fabsf(up.y) ? v3(0, 1, 0) : v3(1, 0, 0));
    draw_list_line(draw_list, from, to, stroke);
    ring_draw(draw_list, from, glms_vec3_scale_as(arm, (float)foot),
              glms_vec3_scale_as(glms_vec3_cross(up, arm), (float)foot), stroke);
}

static void draw_body(WorldOverlay *overlay, const RenderPose *shown, bool is_labelled) {
    DrawList *draw_list = &overlay->app->host.draw_list;
    double scale = viewing_distance(&draw_list->camera);
    Vec3 vectors[VECTOR_COUNT] = {shown->pose.velocity, shown->acceleration, shown->ground};
    for (int i = 0; i < VECTOR_COUNT; i++) {
        Vec3 reach = vec_limit(vec_scale(vectors[i], looks[i].length), LONGEST);
        if (vec_length(reach) < SHORTEST) continue;
        vec3s from = v3_from_vec(shown->pose.position),
              to = v3_from_vec(vec_mul_add(shown->pose.position, reach, scale));
        LineStyle stroke = {rgb(looks[i].colour), looks[i].width, .dash = looks[i].dash * scale,
                            .on_top = true};
        if (i == NORMAL)
            draw_pin(draw_list, from, to, FOOT * scale, stroke);
        else
            draw_list_arrow(draw_list, from, to, stroke);
        if (is_labelled)
            world_label_add(&overlay->tags, &overlay->app->ui, to, looks[i].letter,
                            looks[i].colour);
    }
}

/* Starts a row of the legend with a piece of the line, and gives the rest. */
static Rect swatch_row(Ui *ui, Card *legend, int vector) {
    Rect row = rect_cut_top(&legend->rest, READING_HEIGHT, 0);
    Rect box = rect_cut_left(&row, SWATCH_WIDTH, 6);
    int pieces = looks[vector].dash > 0 ? 3 : 1;
    double piece = box.width / (2 * pieces - 1), width = looks[vector].width;
    for (int i = 0; i < pieces; i++)
        ui_box(ui, (Rect){box.x + 2 * i * piece, box.y + (box.height - width) / 2, piece, width},
               looks[vector].colour << 8 | 255, 1);
    return row;
}

static double tidy(double value) {
    return round(value * 10) / 10 + 0.0;
}

void vectors_draw(WorldOverlay *overlay, Card *legend) {
    Ui *ui = &overlay->app->ui;
    const BodyEntry *subject = subject_of(overlay);
    for (size_t i = 0; i < overlay->bodies.count; i++)
        draw_body(overlay, overlay->bodies.items[i].shown, &overlay->bodies.items[i] == subject);

    const RenderPose *shown = subject ? subject->shown : &(RenderPose){0};
    bool is_own = subject && subject == overlay->bodies.own;
    reading(ui, rect_cut_top(&legend->rest, READING_HEIGHT, 0),
            is_own ? _("Arrows of") : _("Near the pointer"), "%s",
            is_own    ? _("you")
            : subject ? subject->name
                      : _("nothing"));
    reading(ui, swatch_row(ui, legend, VELOCITY), _(looks[VELOCITY].name), "%.2f m/s",
            vec_length(shown->pose.velocity));
    reading(ui, swatch_row(ui, legend, ACCELERATION), _(looks[ACCELERATION].name), "%.1f m/s²",
            vec_length(shown->acceleration));
    Rect row = swatch_row(ui, legend, NORMAL);
    Vec3 normal = shown->ground;
    if (vec_is_zero(normal))
        reading(ui, row, _(looks[NORMAL].name), _("none"));
    else
        reading(ui, row, _(looks[NORMAL].name), "%.1f, %.1f, %.1f", tidy(normal.x), tidy(normal.y),
                tidy(normal.z));
}
