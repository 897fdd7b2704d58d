#include "client/window/views/range/flights.h"

#include "client/window/views/base/palette.h"

#include <stdio.h>
#include <string.h>

enum { SANDBOX_TRAILS = 4, NUMBERED_TRAILS = 3 };

void draw_flight_path(const Arc *arc, double ticks, vec3s offset, LineStyle style, DrawList *list) {
    vec3s points[PATH_POINTS];
    for (size_t i = 0; i < PATH_POINTS; i++)
        points[i] = glms_vec3_add(
            v3_from_vec(arc_stepped(arc, ticks * (double)i / (PATH_POINTS - 1))), offset);
    if (ticks > 0) draw_list_path(list, points, PATH_POINTS, style);
}

static double flown_by_now(const RenderState *render, const PlayerShot *fired) {
    const PlayerShot *earlier = range_latest_shot(render->before, fired->seat);
    double flown = shot_ticks_flown(&fired->shot);
    if (!earlier || earlier->number != fired->number) return flown;
    return lerp(shot_ticks_flown(&earlier->shot), flown, render->alpha);
}

/* A sandbox shows only a few old trails, and none for the shot that its three balls follow. */
static bool is_drawn(const RangeView *view, const RangeState *state, const PlayerShot *fired) {
    if (!range_is_sandbox(view->spec)) return true;
    const Shot *shot = &fired->shot, *followed = &state->comparison.shot;
    bool is_followed = fired->number == state->shots_fired && shot->ticks == followed->ticks &&
                       shot->gravity == followed->gravity;
    return !is_followed &&
           (shot->outcome == SHOT_FLYING || state->shots_fired - fired->number <= SANDBOX_TRAILS);
}

static vec3s shot_centre(const RangeView *view, const RenderState *render,
                         const PlayerShot *fired) {
    Arc arc = shot_arc(view->spec, &fired->shot);
    return v3_above(arc_stepped(&arc, flown_by_now(render, fired)),
                    drawn_radius(view, render->after));
}

void flights_draw(const RangeView *view, const ViewFrame *frame, DrawList *list) {
    const RenderState *render = &frame->render;
    const RangeState *state = render->after;
    double radius = drawn_radius(view, state);
    for (const PlayerShot *fired = state->shots; fired < state->shots + state->shot_count;
         fired++) {
        if (!is_drawn(view, state, fired)) continue;
        bool is_flying = fired->shot.outcome == SHOT_FLYING;
        bool is_fresh = is_flying || (!range_is_sandbox(view->spec) &&
                                      fired == range_latest_shot(state, fired->seat));
        vec3s colour = seat_colour(fired->seat);
        Arc arc = shot_arc(view->spec, &fired->shot);
        draw_flight_path(
            &arc, flown_by_now(render, fired), v3(0, radius, 0),
            (LineStyle){colour, is_fresh ? 3 : 1.5, .transparency = is_fresh ? 0 : 0.4}, list);
        if (fired->shot.outcome == SHOT_GONE) continue;
        draw_list_add(list, (DrawItem){&view->sphere,
                                       matrix_ts(shot_centre(view, render, fired),
                                                 v3_splat(is_fresh ? radius : radius * 0.6)),
                                       .gloss = 0.7, .tint = colour});
    }
}

static const char *shooter_name(const ClientRoom *room, uint32_t seat) {
    return room && room->members.count > 1 ? client_room_name_in_seat(room, seat) : NULL;
}

LaunchText launch_text(Launch launch) {
    LaunchText shown;
    snprintf(shown.text, sizeof shown.text,
             launch.yaw > 0   ? _("%g m/s, %g°, %g° right")
             : launch.yaw < 0 ? _("%g m/s, %g°, %g° left")
                              : "%g m/s, %g°",
             launch.speed, launch.angle + 0.0, fabs(launch.yaw));
    return shown;
}

/* The aim's own label already says the same. */
static bool repeats_aim(const RangeView *view, const ViewFrame *frame, const PlayerShot *fired) {
    return is_aiming(frame) &&
           strcmp(launch_text(fired->shot.launch).text, launch_text(view->aim).text) == 0;
}

void flights_label(const RangeView *view, const ViewFrame *frame, WorldLabels *labels, Ui *ui) {
    const RangeState *state = frame->render.after;
    size_t numbered = ui_is_small(ui) ? 1 : NUMBERED_TRAILS;
    for (size_t age = 0; age < state->shot_count; age++) {
        const PlayerShot *fired = &state->shots[state->shot_count - 1 - age];
        if (!is_drawn(view, state, fired)) continue;
        const char *name = shooter_name(frame->room, fired->seat);
        if (fired->shot.outcome == SHOT_FLYING) {
            if (name)
                world_label_add(labels, ui,
                                v3_offset(shot_centre(view, &frame->render, fired), 0, 0.3, 0),
                                name, seat_hex(fired->seat));
        } else if (age < numbered && !repeats_aim(view, frame, fired)) {
            /* In a level, the label is on the way up, where it covers no target. */
            Arc arc = shot_arc(view->spec, &fired->shot);
            double ticks = (range_is_sandbox(view->spec) ? 1.3 : 0.6) *
                           fmin(arc_stepped_apex_tick(&arc), shot_ticks_flown(&fired->shot));
            world_label_add(labels, ui,
                            v3_offset(v3_from_vec(arc_stepped(&arc, ticks)), -1.2, 0.6, 0),
                            launch_text(fired->shot.launch).text, seat_hex(fired->seat));
        }
    }
}
