#include "common/kinds/forces/state.h"

#include "common/text/i18n.h"

#define MAX_LANE_LENGTH 30.0
#define GAP_BETWEEN_MODES 1.3

/* Drag alone would never quite stop a puck. */
#define RESTING_SPEED 0.01

static const Parameter rows[] = {
    {PARAMETER(ForcesParameters, light_mass), 1, 0.1, 20, "kg",
     "The mass of the first puck of each mode.", false},
    {PARAMETER(ForcesParameters, middle_mass), 2, 0.1, 20, "kg",
     "The mass of the second puck of each mode.", false},
    {PARAMETER(ForcesParameters, heavy_mass), 5, 0.1, 20, "kg",
     "The mass of the third puck of each mode.", false},
    {PARAMETER(ForcesParameters, drag), 1, 0, 10, "1/s",
     "How quickly a puck loses its speed, whatever its mass.", false},
    {PARAMETER(ForcesParameters, lane_length), 10, 2, MAX_LANE_LENGTH, "m",
     "How far a puck can go before the end of its lane stops it.", false},
};

const ParameterTable forces_parameters = {"forces", rows, COUNT_OF(rows), NULL};

const ForceModeInfo force_modes[FORCE_MODE_COUNT] = {
    [FORCE_MODE_FORCE] = {"force", N_("Force"), "N", "F × dt / mass", true},
    [FORCE_MODE_ACCELERATION] = {"acceleration", N_("Acceleration"), "m/s²", "F × dt", true},
    [FORCE_MODE_IMPULSE] = {"impulse", N_("Impulse"), "N·s", "F / mass", false},
    [FORCE_MODE_VELOCITY_CHANGE] = {"velocity-change", N_("Speed change"), "m/s", "F", false},
};

double lane_mass(const ForcesState *state, size_t lane) {
    const ForcesParameters *given = &state->parameters;
    return (double[]){given->light_mass, given->middle_mass, given->heavy_mass}[lane % MASS_COUNT];
}

Vec3 lane_start(size_t lane) {
    return vec(0, 0, -((double)lane * LANE_SPACING + (double)lane_mode(lane) * GAP_BETWEEN_MODES));
}

static Vec3 queue_push(const ForcesState *state, size_t lane) {
    Vec3 queued = VEC_ZERO;
    force_queue(&queued, vec(state->push.amount, 0, 0), lane_mode(lane), lane_mass(state, lane));
    return queued;
}

static uint32_t ticks_of_push(const ForcesState *state, size_t lane) {
    return force_modes[lane_mode(lane)].is_held ? state->push.ticks : 1;
}

double lane_change_per_tick(const ForcesState *state, size_t lane) {
    return queue_push(state, lane).x;
}

double lane_change(const ForcesState *state, size_t lane) {
    return lane_change_per_tick(state, lane) * ticks_of_push(state, lane);
}

void forces_begin_push(ForcesState *state, Push push) {
    *state = (ForcesState){.parameters = state->parameters, .pushes = state->pushes, .push = push};
}

static void step_puck(ForcesState *state, size_t lane) {
    const ForcesParameters *given = &state->parameters;
    Puck *puck = &state->pucks[lane];
    bool is_pushed = state->ticks_pushed < ticks_of_push(state, lane);
    Vec3 queued = is_pushed ? queue_push(state, lane) : VEC_ZERO;
    /* The lane supports the puck, so gravity does not act on it. */
    puck->speed = force_step_velocity(vec(puck->speed, 0, 0), &queued, 0, given->drag).x;
    if (!is_pushed && fabs(puck->speed) < RESTING_SPEED) puck->speed = 0;
    double unstopped = puck->distance + puck->speed * TICK_SECONDS;
    puck->distance = clamp(unstopped, -LANE_BEHIND, given->lane_length);
    if (puck->distance != unstopped) puck->speed = 0;
}

bool forces_step(ForcesState *state) {
    if (!forces_is_busy(state)) return false;
    for (size_t lane = 0; lane < LANE_COUNT; lane++) step_puck(state, lane);
    if (state->ticks_pushed < state->push.ticks) state->ticks_pushed++;
    return !forces_is_busy(state);
}

bool forces_is_busy(const ForcesState *state) {
    for (size_t lane = 0; lane < LANE_COUNT; lane++)
        if (state->pucks[lane].speed != 0) return true;
    return state->ticks_pushed < state->push.ticks;
}

void forces_stream(ForcesState *state, Stream *stream) {
    stream_uint(stream, &state->pushes, 0, UINT32_MAX);
    stream_real(stream, &state->push.amount, -MAX_PUSH_AMOUNT, MAX_PUSH_AMOUNT);
    stream_uint(stream, &state->push.ticks, 1, MAX_PUSH_TICKS);
    stream_uint(stream, &state->ticks_pushed, 0, state->push.ticks);
    /* Rounding can leave a clamped speed slightly over the limit. */
    for (Puck *puck = state->pucks; puck < state->pucks + LANE_COUNT; puck++)
        stream_reals(stream, (double *[]){&puck->distance, &puck->speed}, 2, SPEED_LIMIT + 1);
}
