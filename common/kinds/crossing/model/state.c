#include "common/kinds/crossing/model/state.h"

bool crossing_is_docked(const CrossingState *crossing) {
    return crossing->boat == crossing->heading;
}

bool crossing_is_lost(const CrossingSpec *puzzle, const CrossingState *crossing) {
    return crossing->broken_rule || cost_is_over_limit(puzzle, crossing->cost);
}

bool crossing_was_lost_in_passing(const CrossingState *crossing) {
    return crossing->broken_rule && crossing->motion == MOTION_TRIP &&
           crossing->motion_ticks == PASSING_TICK;
}

Status crossing_status(const CrossingSpec *puzzle, const CrossingState *crossing) {
    if (crossing_is_lost(puzzle, crossing)) return STATUS_LOST;
    if (crossing->motion != MOTION_NONE) return STATUS_PLAYING;
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++)
        if (crossing->places[figure] >= ABOARD) return STATUS_PLAYING;
    return crossing_all_have_arrived(puzzle, crossing) ? STATUS_WON : STATUS_PLAYING;
}

static bool is_at(const CrossingState *crossing, uint32_t figure, uint32_t place) {
    return place == ABOARD ? crossing->places[figure] >= ABOARD : crossing->places[figure] == place;
}

bool crossing_counts_with(const CrossingState *crossing, uint32_t figure, uint32_t place) {
    bool boat_is_there = crossing_is_docked(crossing)
                             ? crossing->boat == place
                             : crossing_was_lost_in_passing(crossing) && place == LANDING_ISLAND;
    return is_at(crossing, figure, place) || (boat_is_there && is_at(crossing, figure, ABOARD));
}

static Group gather(const CrossingSpec *puzzle, const CrossingState *crossing, uint32_t place,
                    bool (*belongs)(const CrossingState *, uint32_t figure, uint32_t place)) {
    Group group = {0};
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++)
        if (belongs(crossing, figure, place)) group.of[crossing_role_of(puzzle, figure)]++;
    return group;
}

Group crossing_group(const CrossingSpec *puzzle, const CrossingState *crossing, uint32_t place) {
    return gather(puzzle, crossing, place, is_at);
}

Group crossing_counted_group(const CrossingSpec *puzzle, const CrossingState *crossing,
                             uint32_t place) {
    return gather(puzzle, crossing, place, crossing_counts_with);
}

static bool has_arrived(const CrossingState *crossing, uint32_t figure, const Role *role) {
    return role->goal == ANY_LANDING || crossing_counts_with(crossing, figure, role->goal);
}

bool crossing_all_have_arrived(const CrossingSpec *puzzle, const CrossingState *crossing) {
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++)
        if (!has_arrived(crossing, figure, &puzzle->roles[crossing_role_of(puzzle, figure)]))
            return false;
    return crossing_is_docked(crossing) && is_at_goal(crossing->boat, puzzle->boat_goal);
}

uint32_t crossing_percent_done(const CrossingSpec *puzzle, const CrossingState *crossing) {
    if (crossing_all_have_arrived(puzzle, crossing)) return 100;
    uint32_t arrivals = 0, travellers = crossing_count_travellers(puzzle);
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++) {
        const Role *role = &puzzle->roles[crossing_role_of(puzzle, figure)];
        arrivals += role_must_travel(role) && has_arrived(crossing, figure, role);
    }
    /* Bringing the boat and the others home counts as one more arrival. */
    return 100 * arrivals / (travellers + (arrivals == travellers));
}

static void stream_place(const CrossingSpec *puzzle, Stream *stream, uint32_t *place,
                         uint32_t last) {
    stream_uint(stream, place, 0, last);
    stream_require(stream, puzzle->island || *place != LANDING_ISLAND);
}

void crossing_stream_view(const CrossingSpec *puzzle, CrossingState *crossing, Stream *stream) {
    uint32_t seats = puzzle->seats < puzzle->figure_count ? puzzle->seats : puzzle->figure_count;
    uint32_t last_seat = ABOARD + seats - 1;
    stream_place(puzzle, stream, &crossing->boat, LANDING_FAR);
    stream_place(puzzle, stream, &crossing->heading, LANDING_FAR);
    stream_uint(stream, &crossing->crossings, 0, UINT32_MAX);
    stream_uint(stream, &crossing->cost, 0, UINT32_MAX);
    stream_uint(stream, &crossing->motion, MOTION_NONE, MOTION_TRIP);
    stream_uint(stream, &crossing->motion_ticks, 0, TRIP_TICKS - 1);
    stream_uint(stream, &crossing->hop_figure, 0, puzzle->figure_count - 1);
    stream_place(puzzle, stream, &crossing->hop_from, last_seat);
    stream_uint(stream, &crossing->broken_rule, 0, puzzle->rule_count);
    stream_place(puzzle, stream, &crossing->broken_at, ABOARD);
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++)
        stream_place(puzzle, stream, &crossing->places[figure], last_seat);
}

void crossing_stream_state(const CrossingSpec *puzzle, CrossingState *crossing, Stream *stream) {
    crossing_stream_view(puzzle, crossing, stream);
    stream_uint(stream, &crossing->cross_phase, CROSS_IDLE, CROSS_ARRIVING);
    if (crossing->cross_phase != CROSS_LOADING) return;
    stream_place(puzzle, stream, &crossing->cross_to, LANDING_FAR);
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        stream_uint(stream, &crossing->cross_load.of[role], 0, puzzle->roles[role].count);
}

Group crossing_load_of(const Message *cross) {
    Group load = {0};
    for (size_t role = 0; role < cross->cross.load.size; role++)
        load.of[role] = cross->cross.load.data[role];
    return load;
}
