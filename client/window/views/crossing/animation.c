#include "client/window/views/crossing/animation.h"

static const double EASED_PER_SECOND = 11, ADRIFT_AT = 0.5;

static double progress(const Motions *motions, const ViewMoment *moment, uint32_t motion) {
    const Crossing *crossing = moment->game->state;
    if (crossing->motion != motion) return 0;
    double length = motion == MOTION_HOP ? HOP_TICKS : TRIP_TICKS;
    double done = (crossing->motion_ticks + moment->ticks_since) / length;
    if (moment->game->status != STATUS_LOST) return fmin(done, 1);
    /* The server steps a lost game no further, but a hop should end and a boat drift to a stop. */
    double more = motions->ended_for * TICKS_PER_SECOND / length;
    return fmin(done + more,
                motion == MOTION_HOP ? 1 : fmax(done, ADRIFT_AT * (1 - exp(-more / ADRIFT_AT))));
}

static vec3s position_of(const Layout *layout, vec3s boat, uint32_t figure, uint32_t place) {
    if (place < ABOARD) return layout_spot(layout, place, figure);
    return glms_vec3_add(boat, layout_seat(layout, place - ABOARD));
}

/* In the hand of the first on the bridge who can carry it, or else standing by itself. */
static vec3s torch_position(const Puzzle *puzzle, const Layout *layout, const Crossing *crossing,
                            vec3s party) {
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++) {
        const Role *role = &puzzle->roles[puzzle_role_of(puzzle, figure)];
        if (crossing->places[figure] >= ABOARD && role->rows)
            return moved(position_of(layout, party, figure, crossing->places[figure]),
                         -0.0058 * role->looks.size_percent, 0.15, -0.25);
    }
    return moved(party, 0, BANK_HEIGHT, 0);
}

/* Gives true while enough of a jump is left to be seen. */
static bool glide_to(Glide *glide, vec3s target, bool may_jump, double kept) {
    if (may_jump) glide->error = glms_vec3_sub(glide->at, target);
    glide->error = glms_vec3_scale(glide->error, (float)kept);
    glide->at = glms_vec3_add(target, glide->error);
    return glms_vec3_norm(glide->error) > 0.1F;
}

void motions_advance(Motions *motions, const Puzzle *puzzle, const Layout *layout,
                     const ViewMoment *moment) {
    const GameView *game = moment->game;
    const Crossing *crossing = game->state;
    double elapsed = motions->has_begun ? moment->seconds - motions->seconds : 0;
    bool is_news = motions->has_begun && (game->heard_ms != motions->heard_ms ||
                                          game->states_heard != motions->states_heard);
    bool has_ended = game->status == STATUS_WON || game->status == STATUS_LOST;
    motions->ended_for = has_ended ? motions->ended_for + elapsed : 0;
    motions->has_begun = true;
    motions->seconds = moment->seconds;
    motions->heard_ms = game->heard_ms;
    motions->states_heard = game->states_heard;
    motions->hop = progress(motions, moment, MOTION_HOP);
    motions->trip = progress(motions, moment, MOTION_TRIP);

    double kept = exp(-EASED_PER_SECOND * elapsed);
    vec3s boat = blend(layout_dock(layout, crossing->boat), layout_dock(layout, crossing->heading),
                       ease(0, 1, motions->trip));
    motions->is_easing = glide_to(&motions->boat, boat, is_news, kept);
    glide_to(&motions->torch, torch_position(puzzle, layout, crossing, boat), is_news, kept);
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++) {
        vec3s target = position_of(layout, boat, figure, crossing->places[figure]);
        if (crossing->motion == MOTION_HOP && crossing->hopper == figure) {
            vec3s from = position_of(layout, boat, figure, crossing->hopped_from);
            double height = 0.7 + 0.16 * glms_vec3_distance(from, target);
            target = moved(blend(from, target, motions->hop), 0,
                           4 * height * motions->hop * (1 - motions->hop), 0);
        }
        motions->is_easing |= glide_to(&motions->figures[figure], target, is_news, kept);
    }
}
