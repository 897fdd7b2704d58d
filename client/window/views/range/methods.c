#include "client/window/views/range/methods.h"

#include "client/window/ui/labels.h"
#include "client/window/views/base/panel_rows.h"
#include "client/window/views/range/flights.h"

enum { ROW_HEIGHT = 20, COLUMN_WIDTH = 92 };

static const uint32_t method_colours[STEP_METHOD_COUNT] = {0xE2683C, 0x2F86DB, 0x9B62D6};
static const char *const method_labels[STEP_METHOD_COUNT] = {N_("adds"), N_("spins"), N_("slides")};
static const uint32_t EXACT_COLOUR = 0x23343F;

/* Returns the offset from a ball's position to where its centre is drawn. */
static vec3s method_offset(const RangeView *view, const RangeState *state, StepMethod method) {
    double radius = drawn_radius(view, state);
    double aside = ((double)method - STEP_BY_TRANSLATING) * radius * 4.5;
    return v3_from_vec(vec_rotate_y(vec(0, radius, aside), state->comparison.shot.launch.yaw));
}

static vec3s method_centre(const RangeView *view, const RenderState *render, StepMethod method) {
    const RangeState *before = render->before, *after = render->after;
    Vec3 at = vec_lerp(before->comparison.positions[method], after->comparison.positions[method],
                       render->alpha);
    return glms_vec3_add(v3_from_vec(at), method_offset(view, after, method));
}

static void draw_parabola(const RangeView *view, const Arc *arc, double radius, DrawList *list) {
    vec3s points[PATH_POINTS];
    double seconds = arc_exact_flight_seconds(arc);
    for (size_t i = 0; i < PATH_POINTS; i++)
        points[i] = v3_above(arc_exact(arc, seconds * (double)i / (PATH_POINTS - 1)), radius);
    draw_list_path(list, points, PATH_POINTS,
                   (LineStyle){rgb(EXACT_COLOUR), 2, .dash = radius * 0.6});
    vec3s apex = v3_above(exact_apex(arc), radius);
    draw_list_line(list, apex, v3(apex.x, 0, apex.z),
                   (LineStyle){rgb(EXACT_COLOUR), 1, .transparency = 0.6});
    draw_list_add(list, (DrawItem){&view->sphere, matrix_ts(apex, v3_splat(radius * 0.25)),
                                   .tint = rgb(EXACT_COLOUR)});
    draw_list_add(list, (DrawItem){&view->ring,
                                   matrix_ts(v3_offset(points[PATH_POINTS - 1], 0, -radius, 0),
                                             v3_splat(radius * 1.8)),
                                   .tint = rgb(EXACT_COLOUR), .casts_no_shadow = true});
}

static void draw_axes(vec3s centre, double length, double ticks, DrawList *list) {
    Basis axes = comparison_axes(ticks);
    const Vec3 ways[] = {axes.right, axes.up, axes.forward};
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        draw_list_arrow(
            list, centre, glms_vec3_add(centre, v3_from_vec(vec_scale(ways[i], length))),
            (LineStyle){rgb((uint32_t[]){0xD8402B, 0x2C7444, 0x34479C}[i]), .width = 2});
}

void methods_draw(const RangeView *view, const ViewFrame *frame, DrawList *list) {
    const RenderState *render = &frame->render;
    const RangeState *before = render->before, *state = render->after;
    Arc arc = shot_arc(view->spec, &state->comparison.shot);
    double radius = drawn_radius(view, state);
    double flown = lerp(shot_ticks_flown(&before->comparison.shot),
                        shot_ticks_flown(&state->comparison.shot), render->alpha);
    draw_parabola(view, &arc, radius, list);
    for (StepMethod method = 0; method < STEP_METHOD_COUNT; method++) {
        bool is_middle = method == STEP_BY_TRANSLATING;
        vec3s colour = rgb(method_colours[method]), centre = method_centre(view, render, method);
        draw_flight_path(
            &arc, flown, method_offset(view, state, method),
            (LineStyle){colour, is_middle ? 3 : 2, .transparency = is_middle ? 0 : 0.45}, list);
        draw_list_add(list, (DrawItem){&view->sphere, matrix_ts(centre, v3_splat(radius)),
                                       .gloss = 0.7, .tint = colour});
        if (is_middle && view->shows_numbers) draw_axes(centre, radius * 2.6, flown, list);
    }
}

/* The height, distance and time of the stepped flight so far, and of the whole true parabola. */
typedef struct {
    double stepped[3], exact[3];
} Measures;

static Measures measure(const RangeSpec *spec, const Shot *shot) {
    Arc arc = shot_arc(spec, shot);
    double seconds = arc_exact_flight_seconds(&arc);
    return (Measures){{shot_apex(spec, shot).y,
                       vec_length(vec_xz(vec_sub(shot_position(spec, shot), arc.from))),
                       shot_ticks_flown(shot) * TICK_SECONDS},
                      {exact_apex(&arc).y, vec_length(vec_xz(arc.velocity)) * seconds, seconds}};
}

void methods_label(const RangeView *view, const ViewFrame *frame, WorldLabels *labels, Ui *ui) {
    const RangeState *state = frame->render.after;
    const Shot *shot = &state->comparison.shot;
    Arc arc = shot_arc(view->spec, shot);
    double radius = drawn_radius(view, state);
    for (StepMethod method = 0; method < STEP_METHOD_COUNT; method++)
        world_label_add(labels, ui,
                        v3_offset(method_centre(view, &frame->render, method), radius * 6, 0, 0),
                        _(method_labels[method]), method_colours[method]);
    Measures measures = measure(view->spec, shot);
    vec3s apex = v3_above(exact_apex(&arc), radius * 2.5);
    world_label_add(labels, ui, apex, FORMAT(_("perfect top %.3f m"), measures.exact[0]), 0);
    if (shot->outcome != SHOT_ON_GROUND) return;
    world_label_add(labels, ui, v3_above(shot_position(view->spec, shot), -radius * 5.5),
                    FORMAT(_("%.3f m short"), measures.exact[1] - measures.stepped[1]), 0);
}

static void add_row(Ui *ui, Card *card, const char *name, const char *first, const char *second) {
    Rect row = rect_cut_top(&card->rest, ROW_HEIGHT, GAP / 2.0);
    TextStyle plain = dim_style(TEXT_SMALL, 1), bold = bold_style(TEXT_SMALL, COLOUR_TEXT);
    const char *cells[] = {second, first};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        Rect cell = rect_cut_right(&row, COLUMN_WIDTH, 0);
        label_at_right(ui, &cell, 0, cells[i], name[0] ? bold : plain);
    }
    ui_label(ui, row, name, plain);
}

void methods_table(const RangeView *view, const RangeState *state, Ui *ui, Card *card) {
    static const char *const names[] = {N_("Height"), N_("Distance"), N_("Time")};
    static const char *const units[] = {"m", "m", "s"};
    Measures measures = measure(view->spec, &state->comparison.shot);
    add_row(ui, card, "", _("In steps"), _("Perfect"));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        add_row(ui, card, _(names[i]), FORMAT("%.3f %s", measures.stepped[i], units[i]),
                FORMAT("%.3f %s", measures.exact[i], units[i]));
    panel_reading(ui, card, 0, _("Below the perfect curve"),
                  FORMAT("%.3f m", comparison_error(view->spec, &state->comparison)));
    panel_reading(ui, card, 0, _("Gap between the balls"),
                  FORMAT("%.6f m", state->comparison.widest_gap));
    panel_note(ui, card,
               _("The three balls are in the same place. They are drawn apart so that you can see "
                 "them."));
}
