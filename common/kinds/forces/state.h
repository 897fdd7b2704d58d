/* The four force modes side by side: a lane for each mode and mass, and one push that all of them
 * get. Each push is a fresh trial from the start line, so that the lanes can be compared.
 * Everything here is a plain value. */
#pragma once

#include "common/motion/force.h"
#include "common/motion/parameters.h"

enum { MASS_COUNT = 3, LANE_COUNT = FORCE_MODE_COUNT * MASS_COUNT, LONGEST_PUSH = 500 };

#define STRONGEST_PUSH 1000.0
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
    Push opening;
} Bench;

typedef struct {
    double distance, speed; /* along +X */
} Puck;

typedef struct {
    ForcesParameters parameters;
    uint32_t pushes; /* by players */
    Push push;
    uint32_t ticks_pushed;
    Puck pucks[LANE_COUNT];
} Trial;

typedef struct {
    const char *name, *label, *unit, *formula;
    bool is_held;
} ModeFacts;

extern const ModeFacts mode_facts[FORCE_MODE_COUNT];

static inline ForceMode lane_mode(size_t lane) {
    return (ForceMode)(lane / MASS_COUNT);
}

double lane_mass(const Trial *trial, size_t lane);
Vec3 lane_start(size_t lane);

/* What the push adds to a lane's speed in one tick, and in all of its ticks. Drag is left out. */
double lane_change_per_tick(const Trial *trial, size_t lane);
double lane_change(const Trial *trial, size_t lane);

/* Puts every puck back on the start line, with the push still to come. */
void trial_begin(Trial *trial, Push push);

/* Gives true if the last puck has just come to rest. */
bool trial_step(Trial *trial);
bool trial_is_busy(const Trial *trial);

/* Writes or reads all but the parameters, exactly. */
void trial_stream(Trial *trial, Stream *stream);
