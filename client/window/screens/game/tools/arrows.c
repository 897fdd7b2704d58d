#include "client/window/screens/game/tools/arrows.h"

#include "client/window/views/base/panel_rows.h"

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
    [VELOCITY] = {"v", N_("v  Speed"), 0x1E6BFF, 4, 0, 0.018},
    [ACCELERATION] = {"a", N_("a  Change of speed"), 0xF0421A, 3, 0.007, 0.011},
    [NORMAL] = {"n", N_("n  Out of the ground"), 0xB13BE0, 2, 0, 0.075},
};

static const BodyEntry *legend_body(const WorldOverlay *overlay) {
    if (overlay->bodies.own) return overlay->bodies.own;
    const Ui *ui = overlay->ui;
    vec2s pointer = overlay->pointer, at;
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

void arrows_draw(WorldOverlay *overlay) {
    const BodyEntry *subject = legend_body(overlay);
    for (size_t i = 0; i < overlay->bodies.count; i++)
        draw_body(overlay, overlay->bodies.items[i].shown, &overlay->bodies.items[i] == subject);
}

/* The row begins with a sample of the arrow's line. */
static void legend_row(Ui *ui, Card *card, int vector, const char *value) {
    Rect row = panel_reading(ui, card, SWATCH_WIDTH + GAP, _(styles[vector].name), value);
    int pieces = styles[vector].dash > 0 ? 3 : 1;
    double piece = SWATCH_WIDTH / (2.0 * pieces - 1), width = styles[vector].width;
    for (int i = 0; i < pieces; i++)
        ui_box(ui, (Rect){row.x + 2 * i * piece, row.y + (row.height - width) / 2, piece, width},
               styles[vector].colour << 8 | 255, 1);
}

void arrows_rows(const WorldOverlay *overlay, Card *card) {
    Ui *ui = overlay->ui;
    const BodyEntry *subject = legend_body(overlay);
    const RenderPose *shown = subject ? subject->shown : &(RenderPose){0};
    bool is_own = subject && subject == overlay->bodies.own;
    const char *which = is_own                       ? _("Arrows of")
                        : ui->device == DEVICE_TOUCH ? _("Near your last touch")
                                                     : _("Near the pointer");
    panel_reading(ui, card, 0, which, is_own ? _("you") : subject ? subject->name : _("nothing"));
    legend_row(ui, card, VELOCITY, FORMAT("%.2f m/s", vec_length(shown->pose.velocity)));
    legend_row(ui, card, ACCELERATION, FORMAT("%.1f m/s²", vec_length(shown->acceleration)));
    Vec3 normal = shown->ground;
    legend_row(ui, card, NORMAL,
               vec_is_zero(normal) ? _("none")
                                   : FORMAT("%.1f, %.1f, %.1f", round_to_tenths(normal.x),
                                            round_to_tenths(normal.y), round_to_tenths(normal.z)));
}
