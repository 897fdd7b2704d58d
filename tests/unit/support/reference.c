#include "tests/unit/support/reference.h"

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

static void reach(Reference *reference, KnownState reached) {
    for (Landing landing = 0; landing < LANDING_COUNT; landing++)
        assert_null(rules_broken_by(reference->puzzle, &reached.position.at[landing], false));
    reached.digest = digest_of(reference->puzzle, &reached.position);
    KnownState *known = reference_find(reference, &reached.position);
    if (!known) {
        assert_true(LIST_PUSH(reference->states, reached));
    } else if (reached.cost < known->cost) {
        *known = reached;
    } else if (reached.cost == known->cost) {
        known->ways += reached.ways;
        if (reached.crossings < known->crossings) known->crossings = reached.crossings;
    }
}

static void try_load(Reference *reference, size_t index, const Group *load) {
    const CrossingSpec *puzzle = reference->puzzle;
    Error err;
    if (!boat_holds(puzzle, load, &err) || !boat_is_crewed(puzzle, load, &err) ||
        rules_broken_by(puzzle, load, ABOARD))
        return;
    for (Landing to = 0; to < LANDING_COUNT; to++) {
        KnownState *from = &reference->states.items[index];
        if (!trip_exists(puzzle, from->position.boat, to)) continue;
        Position next = from->position;
        Group *left = &next.at[next.boat], *arrived = &next.at[to];
        for (uint32_t role = 0; role < puzzle->role_count; role++) {
            left->of[role] -= load->of[role];
            arrived->of[role] += load->of[role];
        }
        next.boat = to;
        if (rules_broken_by(puzzle, left, LANDING_NEAR) || rules_broken_by(puzzle, arrived, false))
            continue;
        from->trips++;
        reach(reference, (KnownState){.position = next,
                                      .cost = from->cost + trip_cost(puzzle, load),
                                      .crossings = from->crossings + 1,
                                      .ways = from->ways});
    }
}

static void try_loads(Reference *reference, size_t index, Group *load, uint32_t role,
                      uint32_t seats) {
    if (role == reference->puzzle->role_count) {
        try_load(reference, index, load);
        return;
    }
    const Position *position = &reference->states.items[index].position;
    uint32_t available = position->at[position->boat].of[role];
    for (load->of[role] = 0; load->of[role] <= available && load->of[role] <= seats;
         load->of[role]++)
        try_loads(reference, index, load, role + 1, seats - load->of[role]);
}

static KnownState *cheapest_waiting(const Reference *reference) {
    KnownState *cheapest = NULL;
    for (size_t i = 0; i < reference->states.count; i++) {
        KnownState *state = &reference->states.items[i];
        if (!state->done && (!cheapest || state->cost < cheapest->cost)) cheapest = state;
    }
    return cheapest;
}

Reference reference_search(const CrossingSpec *puzzle, Landing origin) {
    Reference reference = {.puzzle = puzzle};
    Position first = position_all_at(puzzle, origin);
    if (!rules_broken_by(puzzle, &first.at[origin], false))
        reach(&reference, (KnownState){.position = first, .ways = 1});
    for (KnownState *state; (state = cheapest_waiting(&reference));) {
        state->done = true;
        bool is_goal = group_size(puzzle, &state->position.at[LANDING_FAR]) == puzzle->figure_count;
        if (!is_goal || origin == LANDING_FAR)
            try_loads(&reference, (size_t)(state - reference.states.items), &(Group){0}, 0,
                      puzzle->seats);
    }
    return reference;
}

void reference_free(Reference *reference) {
    free(reference->states.items);
}

CrossingState crossing_at(const CrossingSpec *puzzle, const Position *position) {
    CrossingState crossing = {.boat = position->boat, .heading = position->boat};
    for (uint32_t role = 0, figure = 0; role < puzzle->role_count; role++)
        for (Landing landing = 0; landing < LANDING_COUNT; landing++)
            for (uint32_t i = 0; i < position->at[landing].of[role]; i++)
                crossing.places[figure++] = landing;
    return crossing;
}
