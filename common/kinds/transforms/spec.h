/* A tree of nodes with transforms, as its scene file describes it. The caller releases a loaded
 * spec with free(). */
#pragma once

#include "common/motion/parameters.h"
#include "common/motion/transform.h"
#include "common/scene/parent_links.h"

enum { MAX_NODES = 8 };

/* The three parts of a Transform. */
typedef enum { PART_POSITION, PART_TURN, PART_SCALE, PART_COUNT } TransformPart;

typedef struct {
    const char *name, *verb, *done; /* such as "position", "move" and "moved" */
    double neutral, min, max;
} TransformPartInfo;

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
    ParentLinks links;
    Node nodes[MAX_NODES];
    TransformsParameters parameters;
} TransformsSpec;

extern const TransformPartInfo transform_parts[PART_COUNT];
extern const char *const axis_names[]; /* ends with NULL */
extern const char *const transforms_keys[];
extern const ParameterTable transforms_parameters;

/* These are entries of the SceneKind table, which scene/kind.h describes. */
void *transforms_spec_load(const JsonValue *file);
void transforms_spec_write(const void *spec, cJSON *file);
void transforms_schema(cJSON *file, cJSON *definitions);

/* Returns a node's world matrix, given each node's local Transform. NO_PARENT gives the
 * identity. */
Affine transforms_world(const TransformsSpec *spec, const Transform *locals, uint32_t node);

/* Returns the address of one of a Transform's nine numbers. */
double *transform_number(Transform *transform, TransformPart part, uint32_t axis);

/* Adds "position", "turn" and "scale". */
void transform_to_json(Transform transform, cJSON *object);
