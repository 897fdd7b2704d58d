/* An orrery as its file describes it: bodies that circle one another. Whoever gets a System from
 * system_load frees it with free(). Times are in ticks, and need not be whole. */
#pragma once

#include "common/motion/orbit.h"
#include "common/motion/parameters.h"
#include "common/scene/parent_links.h"

enum { MAX_ORBS = MAX_RELATIVES };

typedef enum {
    SURFACE_CRATERS,
    SURFACE_CONTINENTS,
    SURFACE_DESERT,
    SURFACE_CLOUDS,
    SURFACE_BANDS,
    SURFACE_STAR,
} Surface;

typedef struct {
    double inner, outer; /* from the body's centre; both 0 if it has none */
    uint32_t colour;
} Rings;

typedef struct {
    char label[MAX_ID + 1];
    Vec3 offset; /* as it was written */
    Orbit orbit;
    double radius;
    Surface surface;
    uint32_t colour, markings;
    Rings rings;
} Orb;

typedef struct {
    double time_scale;
} OrreryParameters;

typedef struct {
    Family family;
    Orb orbs[MAX_ORBS];
    OrreryParameters parameters;
} System;

extern const char *const system_keys[];
extern const ParameterTable orrery_parameters;

System *system_load(const JsonValue *file);
void system_write(const System *system, cJSON *file);

/* The label of what it circles. */
const char *system_centre_label(const System *system, uint32_t orb);

Vec3 system_position(const System *system, uint32_t orb, double ticks);

/* In metres for each second of the orrery's own time. */
Vec3 system_velocity(const System *system, uint32_t orb, double ticks);
