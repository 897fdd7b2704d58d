#include "client/window/views/crossing/world/animation.h"

#include "client/window/views/crossing/world/torch.h"

static const double SMOOTHING_RATE = 11, LOST_BOAT_STOP = 0.5, MAX_ANSWER_SECONDS = 0.6;

static double progress(const Animation *animation, const ViewFrame *frame, uint32_t motion) {
    const CrossingState *crossing = frame->game->state;
    if (crossing->motion != motion) return 0;
    double length = motion == MOTION_HOP ? HOP_TICKS : TRIP_TICKS;
    double done = (crossing->motion_ticks + frame->ticks_since) / length;
    if (frame->game->status != STATUS_LOST || crossing_was_lost_in_passing(crossing))
        return fmin(done, 1);
    /* The server stops stepping a lost game, but the hop should finish and the boat should drift to
     * a stop. */
    double more = animation->ended_for * TICKS_PER_SECOND / length;
    return fmin(done + more, motion == MOTION_HOP
                                 ? 1
                                 : fmax(done, LOST_BOAT_STOP * (1 - exp(-more / LOST_BOAT_STOP))));
}

/* What one step of the animation works from. */
typedef struct {
    const CrossingSpec *puzzle;
    const Layout *layout;
    const CrossingState *crossing;
    vec3s boat;
    double yaw;
} Step;

static vec3s position_of(const Step *step, uint32_t figure, uint32_t place) {
    if (place < ABOARD) return layout_spot(step->layout, place, figure);
    vec3s seat = layout_seat(step->layout, layout_index(step->layout, place, figure));
    return glms_vec3_add(step->boat,
                         glms_vec3_rotate(seat, glm_rad((float)step->yaw), v3(0, 1, 0)));
}

/* The first figure on the bridge that can carry the torch holds it. Otherwise it stands alone. */
static vec3s torch_position(const Step *step) {
    for (uint32_t figure = 0; figure < step->puzzle->figure_count; figure++) {
        const Role *role = &step->puzzle->roles[crossing_role_of(step->puzzle, figure)];
        uint32_t place = step->crossing->places[figure];
        if (place >= ABOARD && role->rows)
            return v3_offset(position_of(step, figure, place), -0.0066 * role->looks.size_percent,
                             0.15, -0.3);
    }
    return v3_offset(step->boat, 0, BANK_HEIGHT, 0);
}

/* Moves a point to its target, hiding any jump. Returns true while the error is still visible. */
static bool smooth_towards(SmoothedPoint *point, vec3s target, bool may_jump, double kept) {
    if (may_jump) point->error = glms_vec3_sub(point->at, target);
    point->error = glms_vec3_scale(point->error, (float)kept);
    point->at = glms_vec3_add(target, point->error);
    return glms_vec3_norm(point->error) > 0.1F;
}

static bool is_hopping(const CrossingState *crossing, uint32_t figure) {
    return crossing->motion == MOTION_HOP && crossing->hop_figure == figure;
}

static bool is_carried(const Animation *animation, uint32_t figure) {
    return animation->carry.state != CARRY_NONE && animation->carry.figure == figure;
}

static bool is_in_the_air(const Animation *animation, const Step *step, uint32_t figure) {
    return is_hopping(step->crossing, figure) || is_carried(animation, figure);
}

/* Returns the group that the figure has at a place. One that is in the air ranks last in it. */
static Membership membership_at(const Animation *animation, const Step *step, uint32_t figure,
                                uint32_t place) {
    const Layout *layout = step->layout;
    Membership group = {figure, 1, .is_drawn = true};
    if (place >= ABOARD ? !layout->groups_aboard : !layout->groups_ashore) return group;
    for (uint32_t other = step->puzzle->figure_count; other-- > 0;) {
        uint32_t its_place = step->crossing->places[other];
        if (other == figure || layout->spots[other] != layout->spots[figure] ||
            (place >= ABOARD ? its_place < ABOARD : its_place != place) ||
            is_in_the_air(animation, step, other))
            continue;
        group.count++;
        group.rank += other < figure || is_in_the_air(animation, step, figure);
        if (other < figure) group.leader = other;
    }
    group.is_drawn = group.rank < (place >= ABOARD ? 1 : layout->drawn_per_group);
    if (group.is_drawn && group.rank > 0) group.offset = v3(group.rank % 2 ? -0.74 : 0.74, 0, 0.8);
    return group;
}

static void advance_figure(Animation *animation, const Step *step, uint32_t figure, bool may_jump,
                           double kept) {
    const CrossingState *crossing = step->crossing;
    vec3s target = position_of(step, figure, crossing->places[figure]);
    Membership group = membership_at(animation, step, figure, crossing->places[figure]);
    bool carried = is_carried(animation, figure);
    if (is_hopping(crossing, figure) && !(carried && animation->carry.state == CARRY_HELD)) {
        vec3s from = carried ? animation->carry.at : position_of(step, figure, crossing->hop_from);
        double hop = animation->hop;
        double height = (carried ? 0 : 0.7) + 0.16 * glms_vec3_distance(from, target);
        target = v3_offset(v3_lerp(from, target, hop), 0, 4 * height * hop * (1 - hop), 0);
        vec3s first = membership_at(animation, step, figure, crossing->hop_from).offset;
        group = (Membership){figure, 1, 0, true,
                             v3_lerp(carried ? v3_splat(0) : first, group.offset, hop)};
    } else if (carried) {
        target = animation->carry.at;
        group = (Membership){figure, 1, .is_drawn = true};
    }
    bool is_smoothing = smooth_towards(&animation->figures[figure], target, may_jump, kept);
    animation->is_smoothing |= is_smoothing || carried;
    group.is_drawn |= is_smoothing;
    animation->groups[figure] = group;
}

/* Returns true if the carried figure has been picked up or let go since the last step. */
static bool advance_carry(Animation *animation, const ViewFrame *frame) {
    const CrossingState *crossing = frame->game->state;
    Carry *carry = &animation->carry;
    bool is_over = carry->state == CARRY_DROPPED && !is_hopping(crossing, carry->figure) &&
                   (crossing->places[carry->figure] != carry->place ||
                    frame->seconds - carry->dropped_seconds > MAX_ANSWER_SECONDS);
    if (is_over || frame->game->status != STATUS_PLAYING) carry->state = CARRY_NONE;
    bool has_changed = carry->state != animation->last_carry;
    animation->last_carry = carry->state;
    return has_changed;
}

/* An ending is over at once under reduced motion, and for someone who arrives after it. */
static void advance_ending(Animation *animation, const ViewFrame *frame, double elapsed) {
    bool has_ended = frame->game->status == STATUS_WON || frame->game->status == STATUS_LOST;
    animation->ended_for = has_ended && animation->had_ended ? animation->ended_for + elapsed : 0;
    if (has_ended && (!animation->has_begun || frame->settings->reduces_motion))
        animation->ended_for = 10 * ENDING_SECONDS;
    animation->had_ended = has_ended;
}

static void advance_fuel(Animation *animation, const Step *step, bool may_jump, double kept) {
    bool burns_out = cost_is_over_limit(step->puzzle, step->crossing->cost);
    double target = torch_fuel(step->puzzle, step->crossing, burns_out ? 0 : animation->trip);
    if (burns_out) target *= 1 - fmin(animation->ended_for / BURN_OUT_SECONDS, 1);
    if (may_jump) animation->fuel_error = animation->fuel - target;
    animation->fuel_error *= kept;
    animation->fuel = clamp(target + animation->fuel_error, 0, 1);
    animation->is_smoothing |= step->layout->is_bridge && fabs(animation->fuel_error) > 0.005;
}

void animation_advance(Animation *animation, const CrossingSpec *puzzle, const Layout *layout,
                       const ViewFrame *frame) {
    const ClientGame *game = frame->game;
    const CrossingState *crossing = game->state;
    double elapsed = animation->has_begun ? frame->seconds - animation->seconds : 0;
    bool may_jump = animation->has_begun && (game->received_ms != animation->received_ms ||
                                             game->states_received != animation->states_received);
    may_jump |= advance_carry(animation, frame);
    advance_ending(animation, frame, elapsed);
    animation->has_begun = true;
    animation->seconds = frame->seconds;
    animation->received_ms = game->received_ms;
    animation->states_received = game->states_received;
    animation->hop = progress(animation, frame, MOTION_HOP);
    animation->trip = progress(animation, frame, MOTION_TRIP);

    /* A boat that moors alongside the banks turns its bow towards the one that it is going to. */
    bool turns = layout->is_upright && !layout->is_bridge;
    animation->boat_yaw = turns ? 42 / layout->hull.x * pow(sin(PI * animation->trip), 2) : 0;
    Step step = {puzzle, layout, crossing,
                 v3_lerp(layout->docks[crossing->boat], layout->docks[crossing->heading],
                         smoothstep(0, 1, animation->trip)),
                 animation->boat_yaw};
    double kept = exp(-SMOOTHING_RATE * elapsed);
    animation->is_smoothing = smooth_towards(&animation->boat, step.boat, may_jump, kept);
    smooth_towards(&animation->torch, torch_position(&step), may_jump, kept);
    advance_fuel(animation, &step, may_jump, kept);
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++)
        advance_figure(animation, &step, figure, may_jump, kept);
}
