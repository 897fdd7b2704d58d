/* The three balls are in one place, so they are drawn side by side, with the true parabola over the
 * middle one. */
#include "client/window/views/range/view_state.h"

#include "common/text/i18n.h"

#include <stdio.h>

enum { PARABOLA_POINTS = 64, ROW_HEIGHT = 15, TABLE_HEIGHT = 130 };

static const uint32_t method_colours[STEP_METHOD_COUNT] = {0xE2683C, 0x2F86DB, 0x9B62D6};
static const uint32_t TRUE_COLOUR = 0x23343F;

/* From where a ball is to where its centre is drawn. */
static vec3s offset_of(const Gallery *gallery, const Round *round, StepMethod method) {
    double radius = flight_drawn_radius(gallery, round);
    double aside = ((double)method - BY_TRANSLATING) * radius * 4.5;
    return point_of(vec_yawed(vec(0, radius, aside), round->comparison.shot.launch.yaw));
}

static vec3s centre_of(const Gallery *gallery, const Picture *picture, StepMethod method) {
    const Round *before = picture->before, *after = picture->after;
    Vec3 at = vec_lerp(before->comparison.positions[method], after->comparison.positions[method],
                       picture->share);
    return glms_vec3_add(point_of(at), offset_of(gallery, after, method));
}

static void compose_parabola(const Gallery *gallery, const Arc *arc, double radius, Stage *stage) {
    vec3s points[PARABOLA_POINTS];
    double seconds = arc_true_flight_seconds(arc);
    for (size_t i = 0; i < PARABOLA_POINTS; i++)
        points[i] = moved(point_of(arc_true(arc, seconds * (double)i / (PARABOLA_POINTS - 1))), 0,
                          radius, 0);
    stage_path(stage, points, PARABOLA_POINTS, (Stroke){rgb(TRUE_COLOUR), 2, .dash = radius * 0.6});
    vec3s apex = moved(point_of(arc_true(arc, arc_true_apex_seconds(arc))), 0, radius, 0);
    stage_line(stage, apex, v3(apex.x, 0, apex.z),
               (Stroke){rgb(TRUE_COLOUR), 1, .transparency = 0.6});
    stage_add(stage, (Prop){&gallery->shapes.sphere, placed(apex, cube_of(radius * 0.25)),
                            .tint = rgb(TRUE_COLOUR)});
    stage_add(stage, (Prop){&gallery->shapes.ring,
                            placed(moved(points[PARABOLA_POINTS - 1], 0, -radius, 0),
                                   cube_of(radius * 1.8)),
                            .tint = rgb(TRUE_COLOUR), .casts_no_shadow = true});
}

static void compose_axes(vec3s centre, double length, double ticks, Stage *stage) {
    Basis axes = comparison_axes(ticks);
    const Vec3 ways[] = {axes.right, axes.up, axes.forward};
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        stage_arrow(stage, centre, glms_vec3_add(centre, point_of(vec_scale(ways[i], length))),
                    (Stroke){rgb((uint32_t[]){0xD8402B, 0x2C7444, 0x34479C}[i]), .width = 2});
}

void methods_compose(const Gallery *gallery, const ViewMoment *moment, Stage *stage) {
    const Picture *picture = &moment->picture;
    const Round *before = picture->before, *round = picture->after;
    Arc arc = shot_arc(gallery->range, &round->comparison.shot);
    double radius = flight_drawn_radius(gallery, round);
    double flown = lerp(shot_flown(&before->comparison.shot), shot_flown(&round->comparison.shot),
                        picture->share);
    compose_parabola(gallery, &arc, radius, stage);
    for (StepMethod method = 0; method < STEP_METHOD_COUNT; method++) {
        bool is_middle = method == BY_TRANSLATING;
        vec3s colour = rgb(method_colours[method]), centre = centre_of(gallery, picture, method);
        flight_draw_path(&arc, flown, offset_of(gallery, round, method),
                         (Stroke){colour, is_middle ? 3 : 2, .transparency = is_middle ? 0 : 0.45},
                         stage);
        stage_add(stage, (Prop){&gallery->shapes.sphere, placed(centre, cube_of(radius)),
                                .gloss = 0.7, .tint = colour});
        if (is_middle) compose_axes(centre, radius * 2.6, flown, stage);
    }
}

/* Height, distance and time: of the flight so far, and of the whole true parabola. */
typedef struct {
    double stepped[3], truth[3];
} Measures;

static Measures measure(const Range *range, const Shot *shot) {
    Arc arc = shot_arc(range, shot);
    double seconds = arc_true_flight_seconds(&arc);
    return (Measures){{shot_apex(range, shot).y,
                       vec_length(vec_flat(vec_sub(shot_position(range, shot), arc.from))),
                       shot_flown(shot) * TICK_SECONDS},
                      {arc_true(&arc, arc_true_apex_seconds(&arc)).y,
                       vec_length(vec_flat(arc.velocity)) * seconds, seconds}};
}

void methods_label(const Gallery *gallery, const ViewMoment *moment, Tags *tags, Ui *ui) {
    const Round *round = moment->picture.after;
    const Shot *shot = &round->comparison.shot;
    Arc arc = shot_arc(gallery->range, shot);
    double radius = flight_drawn_radius(gallery, round);
    for (StepMethod method = 0; method < STEP_METHOD_COUNT; method++)
        tag_pin(tags, ui, moved(centre_of(gallery, &moment->picture, method), radius * 6, 0, 0),
                method_names[method], method_colours[method]);
    Measures measures = measure(gallery->range, shot);
    char text[64];
    snprintf(text, sizeof text, _("true apex %.3f m"), measures.truth[0]);
    tag_pin(tags, ui,
            moved(point_of(arc_true(&arc, arc_true_apex_seconds(&arc))), 0, radius * 2.5, 0), text,
            0);
    if (shot->outcome != SHOT_ON_GROUND) return;
    snprintf(text, sizeof text, _("%.3f m short"), measures.truth[1] - measures.stepped[1]);
    tag_pin(tags, ui, moved(point_of(shot_position(gallery->range, shot)), 0, -radius * 5.5, 0),
            text, 0);
}

static void add_row(Ui *ui, Card *card, const char *name, const char *first, const char *second) {
    Rect row = rect_cut_top(&card->rest, ROW_HEIGHT, 3);
    Style plain = {.size = TEXT_SMALL, INK_SOFT}, bold = {TEXT_SMALL, INK, .bold = true};
    ui_label(ui, rect_cut_right(&row, 72, 0), second, name[0] ? bold : plain);
    if (first) ui_label(ui, rect_cut_right(&row, 76, 0), first, name[0] ? bold : plain);
    ui_label(ui, row, name, plain);
}

void methods_table(const Gallery *gallery, const Round *round, Ui *ui, Card *card) {
    static const char *const names[] = {N_("Apex"), N_("Range"), N_("Time")}, *const units[] = {
                                                                                  "m", "m", "s"};
    Measures measures = measure(gallery->range, &round->comparison.shot);
    char first[32], second[32];
    if (card->rest.height >= TABLE_HEIGHT) {
        add_row(ui, card, "", _("Stepped"), _("True"));
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            snprintf(first, sizeof first, "%.3f %s", measures.stepped[i], units[i]);
            snprintf(second, sizeof second, "%.3f %s", measures.truth[i], units[i]);
            add_row(ui, card, _(names[i]), first, second);
        }
    }
    snprintf(second, sizeof second, "%.3f m", comparison_error(gallery->range, &round->comparison));
    add_row(ui, card, _("Below the parabola"), NULL, second);
    snprintf(second, sizeof second, "%.0e m", round->comparison.widest_gap);
    add_row(ui, card, _("Between methods"), NULL, second);
    if (card->rest.height >= ROW_HEIGHT)
        ui_label(ui, rect_cut_top(&card->rest, ROW_HEIGHT, 3), _("The balls are only drawn apart."),
                 (Style){.size = TEXT_SMALL, INK_SOFT});
}
