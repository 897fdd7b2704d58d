/* Compares the four force modes side by side. There is a lane for each mode and mass, and every
 * lane gets the same push. Each push starts again from the start line. Everything here is a plain
 * value. */
#pragma once

#include "common/motion/force.h"
#include "common/motion/parameters.h"

enum { MASS_COUNT = 3, LANE_COUNT = FORCE_MODE_COUNT * MASS_COUNT, MAX_PUSH_TICKS = 500 };

#define MAX_PUSH_AMOUNT 1000.0
#define LANE_SPACING 1.0
/* How far a lane runs behind the start line. */
#define LANE_BEHIND 1.0

typedef struct {
    double light_mass, middle_mass, heavy_mass, drag, lane_length;
} ForcesParameters;

extern const ParameterTable forces_parameters;

/* A force or an acceleration is held for `ticks`. The other two modes act once. */
typedef struct {
    double amount;
    uint32_t ticks;
} Push;

typedef struct {
    ForcesParameters parameters;
    Push opening; /* the push with which a game starts */
} ForcesSpec;

typedef struct {
    double distance, speed; /* along +X */
} Puck;

typedef struct {
    ForcesParameters parameters;
    uint32_t pushes; /* how many pushes players have made */
    Push push;
    uint32_t ticks_pushed;
    Puck pucks[LANE_COUNT];
} ForcesState;

typedef struct {
    const char *name, *label, *unit, *formula;
    bool is_held;
} ForceModeInfo;

extern const ForceModeInfo force_modes[FORCE_MODE_COUNT];

static inline ForceMode lane_mode(size_t lane) {
    return (ForceMode)(lane / MASS_COUNT);
}

double lane_mass(const ForcesState *state, size_t lane);
Vec3 lane_start(size_t lane);

/* The speed that the push adds to a lane in one tick, and over all its ticks, ignoring drag. */
double lane_change_per_tick(const ForcesState *state, size_t lane);
double lane_change(const ForcesState *state, size_t lane);

/* Puts every puck back on the start line, ready for the push. */
void forces_begin_push(ForcesState *state, Push push);

/* Returns true if the last puck has just come to rest. */
bool forces_step(ForcesState *state);
bool forces_is_busy(const ForcesState *state);

/* Writes or reads the exact state, except for the parameters. */
void forces_stream(ForcesState *state, Stream *stream);
