#include "tests/unit/support/reference.h"

#include "common/kinds/crossing/play.h"

static uint32_t digest_of(const CrossingSpec *puzzle, const Position *position) {
    uint32_t digest = position->boat;
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        for (Landing landing = 0; landing < LANDING_COUNT; landing++)
            digest = digest * 31 + position->at[landing].of[role];
    return digest;
}

KnownState *reference_find(const Reference *reference, const Position *position) {
    uint32_t digest = digest_of(reference->puzzle, position);
    for (size_t i = 0; i < reference->states.count; i++) {
        KnownState *state = &reference->states.items[i];
        if (state->digest == digest && state->position.boat == position->boat &&
            memcmp(state->position.at, position->at, sizeof position->at) == 0)
            return state;
    }
    return NULL;
}

bool play_cross(const CrossingSpec *puzzle, CrossingState *crossing, const Move *move) {
    uint8_t counts[MAX_ROLES];
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        counts[role] = (uint8_t)move->load.of[role];
    Message cross = {MSG_CROSS, .cross = {move->to + 1, {counts, puzzle->role_count}}};
    Error err;
    if (!crossing_check_action(puzzle, &cross, &err) ||
        crossing_apply(puzzle, crossing, &cross, &err) == ACTION_REFUSED)
        return false;
    while (crossing->motion != MOTION_NONE && !crossing_is_lost(puzzle, crossing))
        crossing_step(puzzle, crossing);
    return true;
}

static uint32_t reach(Reference *reference, const CrossingState *crossing) {
    const CrossingSpec *puzzle = reference->puzzle;
    KnownState reached = {position_of(puzzle, crossing),
                          .is_goal = crossing_status(puzzle, crossing) == STATUS_WON};
    reached.digest = digest_of(puzzle, &reached.position);
    KnownState *known = reference_find(reference, &reached.position);
    if (known) return (uint32_t)(known - reference->states.items);
    assert_true(LIST_PUSH(reference->states, reached));
    return (uint32_t)reference->states.count - 1;
}

/* On the way, it checks that move_breach finds the same breach as the game. */
static void try_move_from(Reference *reference, uint32_t from, const Move *move) {
    const CrossingSpec *puzzle = reference->puzzle;
    KnownState *state = &reference->states.items[from];
    CrossingState crossing = crossing_at(puzzle, &state->position);
    if (!play_cross(puzzle, &crossing, move)) return;
    Breach breach = move_breach(puzzle, &state->position, move);
    assert_int_equal(crossing.broken_rule, breach.rule ? breach.rule - puzzle->rules + 1 : 0);
    if (crossing.broken_rule) {
        assert_int_equal(crossing.broken_at, breach.place);
        Group judged = crossing_counted_group(puzzle, &crossing, crossing.broken_at);
        assert_memory_equal(&judged, &breach.group, sizeof judged);
        return;
    }
    state->trips++;
    KnownTrip trip = {from, reach(reference, &crossing), crossing.cost};
    assert_true(LIST_PUSH(reference->trips, trip));
}

static void try_loads(Reference *reference, uint32_t from, Move *move, uint32_t role,
                      uint32_t seats) {
    if (role == reference->puzzle->role_count) {
        for (move->to = 0; move->to < LANDING_COUNT; move->to++)
            try_move_from(reference, from, move);
        return;
    }
    const Position *position = &reference->states.items[from].position;
    uint32_t available = position->at[position->boat].of[role], *taken = &move->load.of[role];
    for (*taken = 0; *taken <= available && *taken <= seats; ++*taken)
        try_loads(reference, from, move, role + 1, seats - *taken);
}

static bool improve(PathCost *known, PathCost path) {
    bool is_better =
        path.is_known && (!known->is_known || path.cost < known->cost ||
                          (path.cost == known->cost && path.crossings < known->crossings));
    if (is_better) *known = path;
    return is_better;
}

static PathCost with_trip(PathCost path, const KnownTrip *trip) {
    return (PathCost){path.is_known, path.cost + trip->cost, path.crossings + 1};
}

/* This is Bellman and Ford's method, in both directions at once. */
static void find_costs(Reference *reference) {
    KnownState *states = reference->states.items;
    for (size_t i = 0; i < reference->states.count; i++) {
        states[i].from_start.is_known = i == 0;
        states[i].to_goal.is_known = states[i].is_goal;
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t i = 0; i < reference->trips.count; i++) {
            const KnownTrip *trip = &reference->trips.items[i];
            KnownState *from = &states[trip->from], *to = &states[trip->to];
            if (from->is_goal) continue;
            has_changed |= improve(&to->from_start, with_trip(from->from_start, trip));
            has_changed |= improve(&from->to_goal, with_trip(to->to_goal, trip));
        }
    }
}

static void count_ways(Reference *reference) {
    KnownState *states = reference->states.items;
    states[0].ways = 1;
    for (uint32_t cost = 0; cost < reference->best.cost; cost++) {
        for (size_t i = 0; i < reference->trips.count; i++) {
            const KnownTrip *trip = &reference->trips.items[i];
            KnownState *from = &states[trip->from], *to = &states[trip->to];
            if (from->from_start.cost == cost && to->from_start.cost == cost + trip->cost)
                to->ways += from->ways;
        }
    }
    for (size_t i = 0; i < reference->states.count; i++)
        if (states[i].is_goal && states[i].from_start.cost == reference->best.cost)
            reference->best_ways += states[i].ways;
}

Reference reference_search(const CrossingSpec *puzzle) {
    CrossingSpec unlimited = *puzzle;
    unlimited.max_cost = 0;
    Reference reference = {.puzzle = &unlimited};
    CrossingState start;
    crossing_start(&unlimited, &start);
    if (!start.broken_rule) reach(&reference, &start);
    for (uint32_t from = 0; from < reference.states.count; from++)
        try_loads(&reference, from, &(Move){0}, 0, puzzle->seats);
    find_costs(&reference);
    for (size_t i = 0; i < reference.states.count; i++) {
        const KnownState *state = &reference.states.items[i];
        reference.states_before_goals += state->from_start.is_known;
        if (state->is_goal) improve(&reference.best, state->from_start);
    }
    if (reference.best.is_known) count_ways(&reference);
    reference.puzzle = puzzle;
    return reference;
}

void reference_free(Reference *reference) {
    free(reference->states.items);
    free(reference->trips.items);
}

CrossingState crossing_at(const CrossingSpec *puzzle, const Position *position) {
    CrossingState crossing = {.boat = position->boat, .heading = position->boat};
    for (uint32_t role = 0, figure = 0; role < puzzle->role_count; role++)
        for (Landing landing = 0; landing < LANDING_COUNT; landing++)
            for (uint32_t i = 0; i < position->at[landing].of[role]; i++)
                crossing.places[figure++] = landing;
    return crossing;
}
