/* An orrery as its scene file describes it: bodies that orbit one another. The caller releases a
 * loaded spec with free(). Times are in ticks, and may be fractional. */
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
    double inner, outer; /* radii from the body's centre; both 0 if it has no rings */
    uint32_t colour;
} Rings;

typedef struct {
    char label[MAX_ID + 1];
    Vec3 offset; /* as written in the file */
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
    ParentLinks links;
    OrreryBody bodies[MAX_ORRERY_BODIES];
    OrreryParameters parameters;
} OrrerySpec;

extern const char *const orrery_keys[];
extern const ParameterTable orrery_parameters;

/* These are entries of the SceneKind table, which scene/kind.h describes. */
void *orrery_spec_load(const JsonValue *file);
void orrery_spec_write(const void *spec, cJSON *file);
void orrery_schema(cJSON *file, cJSON *definitions);

/* Returns the translated label of what the body orbits. */
const char *orrery_centre_label(const OrrerySpec *spec, uint32_t body);

Vec3 orrery_position(const OrrerySpec *spec, uint32_t body, double ticks);

/* The result is in metres per second of the orrery's own time. */
Vec3 orrery_velocity(const OrrerySpec *spec, uint32_t body, double ticks);
