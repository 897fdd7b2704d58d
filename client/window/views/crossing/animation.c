#include "client/window/views/crossing/animation.h"

static const double SMOOTHING_RATE = 11, LOST_BOAT_STOP = 0.5;

static double progress(const Animation *animation, const ViewFrame *frame, uint32_t motion) {
    const CrossingState *crossing = frame->game->state;
    if (crossing->motion != motion) return 0;
    double length = motion == MOTION_HOP ? HOP_TICKS : TRIP_TICKS;
    double done = (crossing->motion_ticks + frame->ticks_since) / length;
    if (frame->game->status != STATUS_LOST) return fmin(done, 1);
    /* The server stops stepping a lost game, but the hop should finish and the boat should drift to
     * a stop. */
    double more = animation->ended_for * TICKS_PER_SECOND / length;
    return fmin(done + more, motion == MOTION_HOP
                                 ? 1
                                 : fmax(done, LOST_BOAT_STOP * (1 - exp(-more / LOST_BOAT_STOP))));
}

static vec3s position_of(const Layout *layout, vec3s boat, uint32_t figure, uint32_t place) {
    if (place < ABOARD) return layout_spot(layout, place, figure);
    return glms_vec3_add(boat, layout_seat(layout, place - ABOARD));
}

/* The first figure on the bridge that can carry the torch holds it. Otherwise it stands alone. */
static vec3s torch_position(const CrossingSpec *puzzle, const Layout *layout,
                            const CrossingState *crossing, vec3s party) {
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++) {
        const Role *role = &puzzle->roles[crossing_role_of(puzzle, figure)];
        if (crossing->places[figure] >= ABOARD && role->rows)
            return v3_offset(position_of(layout, party, figure, crossing->places[figure]),
                             -0.0058 * role->looks.size_percent, 0.15, -0.25);
    }
    return v3_offset(party, 0, BANK_HEIGHT, 0);
}

/* Moves a point to its target, hiding any jump. Returns true while the error is still visible. */
static bool smooth_towards(SmoothedPoint *point, vec3s target, bool may_jump, double kept) {
    if (may_jump) point->error = glms_vec3_sub(point->at, target);
    point->error = glms_vec3_scale(point->error, (float)kept);
    point->at = glms_vec3_add(target, point->error);
    return glms_vec3_norm(point->error) > 0.1F;
}

void animation_advance(Animation *animation, const CrossingSpec *puzzle, const Layout *layout,
                       const ViewFrame *frame) {
    const ClientGame *game = frame->game;
    const CrossingState *crossing = game->state;
    double elapsed = animation->has_begun ? frame->seconds - animation->seconds : 0;
    bool has_new_state =
        animation->has_begun && (game->received_ms != animation->received_ms ||
                                 game->states_received != animation->states_received);
    bool has_ended = game->status == STATUS_WON || game->status == STATUS_LOST;
    animation->ended_for = has_ended ? animation->ended_for + elapsed : 0;
    animation->has_begun = true;
    animation->seconds = frame->seconds;
    animation->received_ms = game->received_ms;
    animation->states_received = game->states_received;
    animation->hop = progress(animation, frame, MOTION_HOP);
    animation->trip = progress(animation, frame, MOTION_TRIP);

    double kept = exp(-SMOOTHING_RATE * elapsed);
    vec3s boat = v3_lerp(layout_dock(layout, crossing->boat),
                         layout_dock(layout, crossing->heading), smoothstep(0, 1, animation->trip));
    animation->is_smoothing = smooth_towards(&animation->boat, boat, has_new_state, kept);
    smooth_towards(&animation->torch, torch_position(puzzle, layout, crossing, boat), has_new_state,
                   kept);
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++) {
        vec3s target = position_of(layout, boat, figure, crossing->places[figure]);
        if (crossing->motion == MOTION_HOP && crossing->hop_figure == figure) {
            vec3s from = position_of(layout, boat, figure, crossing->hop_from);
            double height = 0.7 + 0.16 * glms_vec3_distance(from, target);
            target = v3_offset(v3_lerp(from, target, animation->hop), 0,
                               4 * height * animation->hop * (1 - animation->hop), 0);
        }
        animation->is_smoothing |=
            smooth_towards(&animation->figures[figure], target, has_new_state, kept);
    }
}
