/* The three balls are in one place, so they are drawn side by side, with the true parabola over the
 * middle one. */
#include "client/window/views/range/view_state.h"

#include "common/text/i18n.h"

#include <stdio.h>

enum { PARABOLA_POINTS = 64, ROW_HEIGHT = 15, TABLE_HEIGHT = 130 };

static const uint32_t method_colours[STEP_METHOD_COUNT] = {0xE2683C, 0x2F86DB, 0x9B62D6};
static const uint32_t TRUE_COLOUR = 0x23343F;

/* From where a ball is to where its centre is drawn. */
static vec3s offset_of(const RangeView *view, const RangeState *round, StepMethod method) {
    double radius = flight_drawn_radius(view, round);
    double aside = ((double)method - STEP_BY_TRANSLATING) * radius * 4.5;
    return v3_from_vec(vec_rotate_y(vec(0, radius, aside), round->comparison.shot.launch.yaw));
}

static vec3s centre_of(const RangeView *view, const RenderState *render, StepMethod method) {
    const RangeState *before = render->before, *after = render->after;
    Vec3 at = vec_lerp(before->comparison.positions[method], after->comparison.positions[method],
                       render->alpha);
    return glms_vec3_add(v3_from_vec(at), offset_of(view, after, method));
}

static void draw_parabola(const RangeView *view, const Arc *arc, double radius,
                          DrawList *draw_list) {
    vec3s points[PARABOLA_POINTS];
    double seconds = arc_exact_flight_seconds(arc);
    for (size_t i = 0; i < PARABOLA_POINTS; i++)
        points[i] = v3_offset(
            v3_from_vec(arc_exact(arc, seconds * (double)i / (PARABOLA_POINTS - 1))), 0, radius, 0);
    draw_list_path(draw_list, points, PARABOLA_POINTS,
                   (LineStyle){rgb(TRUE_COLOUR), 2, .dash = radius * 0.6});
    vec3s apex = v3_offset(v3_from_vec(arc_exact(arc, arc_exact_apex_seconds(arc))), 0, radius, 0);
    draw_list_line(draw_list, apex, v3(apex.x, 0, apex.z),
                   (LineStyle){rgb(TRUE_COLOUR), 1, .transparency = 0.6});
    draw_list_add(draw_list,
                  (DrawItem){&view->shapes.sphere, matrix_ts(apex, v3_splat(radius * 0.25)),
                             .tint = rgb(TRUE_COLOUR)});
    draw_list_add(draw_list,
                  (DrawItem){&view->shapes.ring,
                             matrix_ts(v3_offset(points[PARABOLA_POINTS - 1], 0, -radius, 0),
                                       v3_splat(radius * 1.8)),
                             .tint = rgb(TRUE_COLOUR), .casts_no_shadow = true});
}

static void draw_axes(vec3s centre, double length, double ticks, DrawList *draw_list) {
    Basis axes = comparison_axes(ticks);
    const Vec3 ways[] = {axes.right, axes.up, axes.forward};
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        draw_list_arrow(
            draw_list, centre, glms_vec3_add(centre, v3_from_vec(vec_scale(ways[i], length))),
            (LineStyle){rgb((uint32_t[]){0xD8402B, 0x2C7444, 0x34479C}[i]), .width = 2});
}

void methods_draw(const RangeView *view, const ViewFrame *frame, DrawList *draw_list) {
    const RenderState *render = &frame->render;
    const RangeState *before = render->before, *round = render->after;
    Arc arc = shot_arc(view->range, &round->comparison.shot);
    double radius = flight_drawn_radius(view, round);
    double flown = lerp(shot_flown(&before->comparison.shot), shot_flown(&round->comparison.shot),
                        render->alpha);
    draw_parabola(view, &arc, radius, draw_list);
    for (StepMethod method = 0; method < STEP_METHOD_COUNT; method++) {
        bool is_middle = method == STEP_BY_TRANSLATING;
        vec3s colour = rgb(method_colours[method]), centre = centre_of(view, render, method);
        flight_draw_path(
            &arc, flown, offset_of(view, round, method),
            (LineStyle){colour, is_middle ? 3 : 2, .transparency = is_middle ? 0 : 0.45},
            draw_list);
        draw_list_add(draw_list,
                      (DrawItem){&view->shapes.sphere, matrix_ts(centre, v3_splat(radius)),
                                 .gloss = 0.7, .tint = colour});
        if (is_middle) draw_axes(centre, radius * 2.6, flown, draw_list);
    }
}

/* Height, distance and time: of the flight so far, and of the whole true parabola. */
typedef struct {
    double stepped[3], truth[3];
} Measures;

static Measures measure(const RangeSpec *range, const Shot *shot) {
    Arc arc = shot_arc(range, shot);
    double seconds = arc_exact_flight_seconds(&arc);
    return (Measures){{shot_apex(range, shot).y,
                       vec_length(vec_xz(vec_sub(shot_position(range, shot), arc.from))),
                       shot_flown(shot) * TICK_SECONDS},
                      {arc_exact(&arc, arc_exact_apex_seconds(&arc)).y,
                       vec_length(vec_xz(arc.velocity)) * seconds, seconds}};
}

void methods_label(const RangeView *view, const ViewFrame *frame, WorldLabels *labels, Ui *ui) {
    const RangeState *round = frame->render.after;
    const Shot *shot = &round->comparison.shot;
    Arc arc = shot_arc(view->range, shot);
    double radius = flight_drawn_radius(view, round);
    for (StepMethod method = 0; method < STEP_METHOD_COUNT; method++)
        world_label_add(labels, ui,
                        v3_offset(centre_of(view, &frame->render, method), radius * 6, 0, 0),
                        method_names[method], method_colours[method]);
    Measures measures = measure(view->range, shot);
    char text[64];
    snprintf(text, sizeof text, _("true apex %.3f m"), measures.truth[0]);
    world_label_add(
        labels, ui,
        v3_offset(v3_from_vec(arc_exact(&arc, arc_exact_apex_seconds(&arc))), 0, radius * 2.5, 0),
        text, 0);
    if (shot->outcome != SHOT_ON_GROUND) return;
    snprintf(text, sizeof text, _("%.3f m short"), measures.truth[1] - measures.stepped[1]);
    world_label_add(labels, ui,
                    v3_offset(v3_from_vec(shot_position(view->range, shot)), 0, -radius * 5.5, 0),
                    text, 0);
}

static void add_row(Ui *ui, Card *card, const char *name, const char *first, const char *second) {
    Rect row = rect_cut_top(&card->rest, ROW_HEIGHT, 3);
    TextStyle plain = {.size = TEXT_SMALL, COLOUR_DIM},
              bold = {TEXT_SMALL, COLOUR_TEXT, .bold = true};
    ui_label(ui, rect_cut_right(&row, 72, 0), second, name[0] ? bold : plain);
    if (first) ui_label(ui, rect_cut_right(&row, 76, 0), first, name[0] ? bold : plain);
    ui_label(ui, row, name, plain);
}

void methods_table(const RangeView *view, const RangeState *round, Ui *ui, Card *card) {
    static const char *const names[] = {N_("Apex"), N_("Range"), N_("Time")}, *const units[] = {
                                                                                  "m", "m", "s"};
    Measures measures = measure(view->range, &round->comparison.shot);
    char first[32], second[32];
    if (card->rest.height >= TABLE_HEIGHT) {
        add_row(ui, card, "", _("Stepped"), _("True"));
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            snprintf(first, sizeof first, "%.3f %s", measures.stepped[i], units[i]);
            snprintf(second, sizeof second, "%.3f %s", measures.truth[i], units[i]);
            add_row(ui, card, _(names[i]), first, second);
        }
    }
    snprintf(second, sizeof second, "%.3f m", comparison_error(view->range, &round->comparison));
    add_row(ui, card, _("Below the parabola"), NULL, second);
    snprintf(second, sizeof second, "%.0e m", round->comparison.widest_gap);
    add_row(ui, card, _("Between methods"), NULL, second);
    if (card->rest.height >= ROW_HEIGHT)
        ui_label(ui, rect_cut_top(&card->rest, ROW_HEIGHT, 3), _("The balls are only drawn apart."),
                 (TextStyle){.size = TEXT_SMALL, COLOUR_DIM});
}
