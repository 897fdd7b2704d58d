/* An orrery as its file describes it: bodies that circle one another. Whoever gets a System from
 * orrery_spec_load frees it with free(). Times are in ticks, and need not be whole. */
#pragma once

#include "common/motion/orbit.h"
#include "common/motion/parameters.h"
#include "common/scene/parent_links.h"

enum { MAX_ORRERY_BODIES = MAX_LINKED_ITEMS };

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
} OrreryBody;

typedef struct {
    double time_scale;
} OrreryParameters;

typedef struct {
    ParentLinks family;
    OrreryBody bodies[MAX_ORRERY_BODIES];
    OrreryParameters parameters;
} OrrerySpec;

extern const char *const orrery_keys[];
extern const ParameterTable orrery_parameters;

OrrerySpec *orrery_spec_load(const JsonValue *file);
void orrery_spec_write(const OrrerySpec *spec, cJSON *file);
/* Adds the keys to the JSON schema of scene files. */
void orrery_schema(cJSON *file, cJSON *definitions);

/* The label of what it circles. */
const char *orrery_centre_label(const OrrerySpec *spec, uint32_t body);

Vec3 orrery_position(const OrrerySpec *spec, uint32_t body, double ticks);

/* In metres for each second of the orrery's own time. */
Vec3 orrery_velocity(const OrrerySpec *spec, uint32_t body, double ticks);
