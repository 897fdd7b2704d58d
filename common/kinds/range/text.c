#include "common/kinds/range/text.h"

#include "common/kinds/range/commands.h"
#include "common/text/i18n.h"

enum { MOST_TOLD_SOLIDS = 6 };

/* Anything less would be spoken as 0.0. */
static const double WORTH_TELLING = 0.05;

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

/* As seen from the launcher, which faces +X. */
static void tell_place(const Range *range, Vec3 place, Buffer *out) {
    Vec3 away = vec_sub(place, range->from);
    buffer_printf(out, "%.1f m %s", fabs(away.x), away.x < 0 ? "behind" : "ahead");
    if (fabs(away.z) >= WORTH_TELLING)
        buffer_printf(out, ", %.1f m %s", fabs(away.z), away.z > 0 ? "left" : "right");
    if (place.y >= WORTH_TELLING) buffer_printf(out, ", %.1f m up", place.y);
}

static void tell_launch(Launch launch, Buffer *out) {
    buffer_printf(out, _("%g m/s and %g degrees"), launch.speed, launch.angle);
    if (launch.yaw != 0)
        buffer_printf(out, launch.yaw < 0 ? _(", %g to the left") : _(", %g to the right"),
                      fabs(launch.yaw));
}

static void tell_solids(const Range *range, Buffer *out) {
    const Pieces *solids = &range->level.pieces[PIECE_SOLID];
    for (size_t i = 0; i < solids->count && i < MOST_TOLD_SOLIDS; i++) {
        const Piece *solid = &solids->items[i];
        Vec3 low = box_extent(&solid->box).low, high = box_extent(&solid->box).high;
        buffer_append_text(out, " A block stands ");
        tell_place(range, vec_flat(solid->box.centre), out);
        buffer_printf(out, ", %.1f m wide and %.1f m deep, from %.1f to %.1f m up.", high.z - low.z,
                      high.x - low.x, low.y, high.y);
    }
    if (solids->count > MOST_TOLD_SOLIDS)
        buffer_printf(out, " And %zu more.", solids->count - MOST_TOLD_SOLIDS);
}

void range_tell_rules(const void *spec, Buffer *out) {
    const Range *range = spec;
    if (range_is_sandbox(range)) {
        buffer_append_text(out, _("Three balls follow each launch, one for each way of taking a "
                                  "step: add, translate and lerp. They agree with each other, and "
                                  "fall a little short of the true parabola."));
    } else {
        if (range->shot_limit > 0)
            buffer_printf(out,
                          ngettext("Hit every target with %u shot",
                                   "Hit every target with %u shots", range->shot_limit),
                          range->shot_limit);
        else
            buffer_append_text(out, _("Hit every target"));
        buffer_printf(out,
                      _(", at up to %g m/s. A ball flies on through a target, but walls stop it."),
                      range->parameters.max_speed);
    }
    if (range->from.y > 0) say(out, _("You launch from %g m up."), range->from.y);
}

static void tell_comparison(const Range *range, const Comparison *comparison, Buffer *out) {
    const Shot *shot = &comparison->shot;
    buffer_append_text(out, "Launched at ");
    tell_launch(shot->launch, out);
    if (shot->outcome == SHOT_FLYING) {
        buffer_append_text(out, ", the three balls are in the air.");
        return;
    }
    Arc arc = shot_arc(range, shot);
    Vec3 end = shot_position(range, shot), true_end = arc_true(&arc, arc_true_flight_seconds(&arc));
    buffer_printf(out,
                  ", the three balls reached a height of %.3f m and %s %.3f m away, in tick %u.",
                  shot_apex(range, shot).y, shot->outcome == SHOT_GONE ? "were lost" : "stopped",
                  vec_length(vec_flat(vec_sub(end, arc.from))), shot->ticks);
    buffer_printf(out, " The true parabola reaches %.3f m and lands %.3f m away.",
                  arc_true(&arc, arc_true_apex_seconds(&arc)).y,
                  vec_length(vec_flat(vec_sub(true_end, arc.from))));
    buffer_printf(out, " The balls were never more than %.1e m apart.", comparison->widest_gap);
}

static void tell_shot(const Range *range, const PlayerShot *fired, Buffer *out) {
    static const char *const outcomes[] = {"is in the air", "landed ", "struck something ",
                                           "flew away"};
    buffer_printf(out, "Shot %u ", fired->number);
    if (fired->hits > 0)
        buffer_printf(out, "hit %u target%s and ", fired->hits, plural(fired->hits));
    buffer_append_text(out, outcomes[fired->shot.outcome]);
    if (fired->shot.outcome == SHOT_ON_GROUND || fired->shot.outcome == SHOT_ON_SOLID)
        tell_place(range, shot_position(range, &fired->shot), out);
    buffer_append_text(out, ". ");
}

void range_tell_state(const void *spec, const void *state, Buffer *out) {
    const Range *range = spec;
    const Round *round = state;
    if (range_is_sandbox(range)) {
        tell_comparison(range, &round->comparison, out);
        return;
    }
    if (round->shot_count > 0) tell_shot(range, &round->shots[round->shot_count - 1], out);
    buffer_append_text(out, "Still to hit");
    for (size_t i = 0, told = 0; i < range_targets(range)->count; i++) {
        const Piece *target = &range_targets(range)->items[i];
        if (round_has_hit(round, i)) continue;
        buffer_printf(out, "%s %s, ", told++ ? ";" : ":", target->name);
        tell_place(range, vec_along(target->at, VEC_UP, target->radius), out);
        if (!piece_swings(target)) continue;
        buffer_printf(out, ", swinging every %g seconds to ", target->period);
        tell_place(range, vec_along(target->to, VEC_UP, target->radius), out);
    }
    buffer_append_text(out, ".");
    uint32_t left = round_shots_left(range, round);
    if (range->shot_limit > 0) buffer_printf(out, " %u shot%s left.", left, plural(left));
    if (round->shots_fired == 0) tell_solids(range, out);
}

void range_tell_ending(const void *spec, const void *state, Buffer *out) {
    uint32_t left = round_targets_left(spec, state), fired = ((const Round *)state)->shots_fired;
    if (left == 0)
        buffer_printf(out,
                      ngettext("Every target was hit, with %u shot.",
                               "Every target was hit, with %u shots.", fired),
                      fired);
    else
        buffer_printf(out,
                      ngettext("The shots ran out, with %u target still standing.",
                               "The shots ran out, with %u targets still standing.", left),
                      left);
}

void range_tell_action(const void *spec, const Message *action, Buffer *out) {
    (void)spec;
    buffer_append_text(out, _("launched at "));
    tell_launch(launch_of_action(action), out);
}
