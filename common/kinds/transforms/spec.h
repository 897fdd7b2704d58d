/* Nodes that hang from one another, as their file describes them. Whoever gets a Hierarchy from
 * hierarchy_load frees it with free(). */
#pragma once

#include "common/motion/parameters.h"
#include "common/motion/transform.h"
#include "common/scene/parent_links.h"

enum { MAX_NODES = 8 };

/* The three parts of a Transform. */
typedef enum { ASPECT_POSITION, ASPECT_TURN, ASPECT_SCALE, ASPECT_COUNT } Aspect;

typedef struct {
    const char *name, *verb, *done; /* "position", "move", "moved" */
    double neutral, least, most;
} AspectInfo;

typedef enum { NODE_BOAT, NODE_HOUSE, NODE_LETTER, NODE_SHAPE_COUNT } NodeShape;

typedef struct {
    Transform start;
    NodeShape shape;
    uint32_t colour;
} Node;

typedef struct {
    double ease_time;
} TransformsParameters;

typedef struct {
    Family family;
    Node nodes[MAX_NODES];
    TransformsParameters parameters;
} Hierarchy;

extern const AspectInfo aspects[ASPECT_COUNT];
extern const char *const axis_names[]; /* NULL-ended */
extern const char *const hierarchy_keys[];
extern const ParameterTable transforms_parameters;

Hierarchy *hierarchy_load(const JsonValue *file);
void hierarchy_write(const Hierarchy *hierarchy, cJSON *file);

/* `locals` has a Transform for each node. NO_PARENT stands for the world itself. */
Affine hierarchy_world(const Hierarchy *hierarchy, const Transform *locals, uint32_t node);

/* One of a Transform's nine numbers. */
double *transform_number(Transform *transform, Aspect aspect, uint32_t axis);

/* Adds "position", "turn" and "scale". */
void transform_to_json(Transform transform, cJSON *object);
