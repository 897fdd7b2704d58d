#include "client/window/views/base/palette.h"
#include "client/window/views/range/view_state.h"
#include "common/text/i18n.h"

#include <stdio.h>

enum { PATH_POINTS = 64, SANDBOX_TRAILS = 4, NUMBERED_TRAILS = 3 };

void flight_draw_path(const Arc *arc, double ticks, vec3s offset, LineStyle stroke,
                      DrawList *draw_list) {
    vec3s points[PATH_POINTS];
    for (size_t i = 0; i < PATH_POINTS; i++)
        points[i] = glms_vec3_add(
            v3_from_vec(arc_stepped(arc, ticks * (double)i / (PATH_POINTS - 1))), offset);
    if (ticks > 0) draw_list_path(draw_list, points, PATH_POINTS, stroke);
}

double flight_drawn_radius(const RangeView *view, const RangeState *round) {
    double least = range_is_sandbox(view->range) ? view->orbit.current.distance / 220 : 0;
    return fmax(round->parameters.ball_radius, least);
}

static double flown_by_now(const RenderState *render, const PlayerShot *fired) {
    const PlayerShot *earlier = range_latest_shot(render->before, fired->seat);
    double flown = shot_flown(&fired->shot);
    if (!earlier || earlier->number != fired->number) return flown;
    return lerp(shot_flown(&earlier->shot), flown, render->alpha);
}

/* A sandbox shows only a few old trails, and none for the shot that its three balls are flying. */
static bool is_drawn(const RangeView *view, const RangeState *round, const PlayerShot *fired) {
    if (!range_is_sandbox(view->range)) return true;
    const Shot *shot = &fired->shot, *followed = &round->comparison.shot;
    bool is_followed = fired->number == round->shots_fired && shot->ticks == followed->ticks &&
                       shot->gravity == followed->gravity;
    return !is_followed &&
           (shot->outcome == SHOT_FLYING || round->shots_fired - fired->number <= SANDBOX_TRAILS);
}

static vec3s centre_of(const RangeView *view, const RenderState *render, const PlayerShot *fired) {
    Arc arc = shot_arc(view->range, &fired->shot);
    return v3_offset(v3_from_vec(arc_stepped(&arc, flown_by_now(render, fired))), 0,
                     flight_drawn_radius(view, render->after), 0);
}

void flights_draw(const RangeView *view, const ViewFrame *frame, DrawList *draw_list) {
    const RenderState *render = &frame->render;
    const RangeState *round = render->after;
    double radius = flight_drawn_radius(view, round);
    for (const PlayerShot *fired = round->shots; fired < round->shots + round->shot_count;
         fired++) {
        if (!is_drawn(view, round, fired)) continue;
        bool is_flying = fired->shot.outcome == SHOT_FLYING;
        bool is_fresh = is_flying || (!range_is_sandbox(view->range) &&
                                      fired == range_latest_shot(round, fired->seat));
        vec3s colour = seat_colour(fired->seat);
        Arc arc = shot_arc(view->range, &fired->shot);
        flight_draw_path(
            &arc, flown_by_now(render, fired), v3(0, radius, 0),
            (LineStyle){colour, is_fresh ? 3 : 1.5, .transparency = is_fresh ? 0 : 0.4}, draw_list);
        if (fired->shot.outcome == SHOT_GONE) continue;
        draw_list_add(draw_list, (DrawItem){&view->shapes.sphere,
                                            matrix_ts(centre_of(view, render, fired),
                                                      v3_splat(is_fresh ? radius : radius * 0.6)),
                                            .gloss = 0.7, .tint = colour});
    }
}

static const char *shooter_name(const ClientRoom *room, uint32_t seat) {
    return room && room->members.count > 1 ? client_room_name_in_seat(room, seat) : NULL;
}

/* The latest trails say how they were launched, so that the next aim can be worked out. */
void flights_label(const RangeView *view, const ViewFrame *frame, WorldLabels *labels, Ui *ui) {
    const RangeState *round = frame->render.after;
    for (size_t age = 0; age < round->shot_count; age++) {
        const PlayerShot *fired = &round->shots[round->shot_count - 1 - age];
        if (!is_drawn(view, round, fired)) continue;
        const char *name = shooter_name(frame->room, fired->seat);
        if (fired->shot.outcome == SHOT_FLYING) {
            if (name)
                world_label_add(labels, ui,
                                v3_offset(centre_of(view, &frame->render, fired), 0, 0.3, 0), name,
                                seat_hex(fired->seat));
        } else if (age < NUMBERED_TRAILS) {
            Launch launch = fired->shot.launch;
            char text[64];
            snprintf(text, sizeof text, launch.yaw != 0 ? _("%g m/s, %g°, yaw %g°") : "%g m/s, %g°",
                     launch.speed, launch.angle, launch.yaw);
            /* In a level, on the way up, where it covers no target. */
            Arc arc = shot_arc(view->range, &fired->shot);
            double ticks = (range_is_sandbox(view->range) ? 1.3 : 0.6) *
                           fmin(arc_stepped_apex_tick(&arc), shot_flown(&fired->shot));
            world_label_add(labels, ui,
                            v3_offset(v3_from_vec(arc_stepped(&arc, ticks)), -1.2, 0.6, 0), text,
                            seat_hex(fired->seat));
        }
    }
}
