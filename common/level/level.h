/* A level: the pieces that a scene file lists, directly or as instances of named templates. A Level
 * starts as all zeroes, owns its lists and its BVH, and never changes once it has been read. */
#pragma once

#include "common/level/piece.h"
#include "common/motion/bvh.h"

enum { MAX_TEMPLATES = 64, MAX_INSTANCES = 4096 };

/* Pieces may overlap by this many metres, because authors place them by eye. */
#define OVERLAP_TOLERANCE 0.01

/* A `types` argument is a set of these bits: the types of piece that a kind allows. */
#define PIECE_BIT(type) (1U << (type))

/* The keys that level_read reads, besides one for each allowed type of piece. */
#define LEVEL_KEYS "floor", "templates", "instances"

typedef LIST_OF(Piece) PieceList;

typedef struct {
    char name[MAX_ID + 1];
    PieceList pieces[PIECE_TYPE_COUNT];
} Template;

typedef struct {
    char name[MAX_ID + 1];
    uint32_t template;
    Vec3 at;
    double yaw;
} Instance;

typedef struct {
    PieceList pieces[PIECE_TYPE_COUNT]; /* those listed directly, then those of the instances */
    bool has_floor;                     /* an endless floor at y = 0 */
    Bvh solid_bvh;                      /* holds indices into pieces[PIECE_SOLID] */
    Aabb aabb;                          /* encloses all the pieces and the origin */
    uint32_t signal_count;

    /* The rest is kept for level_write. */
    uint32_t types;
    size_t direct_counts[PIECE_TYPE_COUNT];
    LIST_OF(Template) templates;
    LIST_OF(Instance) instances;
} Level;

extern const Box level_floor;

/* Reports problems to the file's error list. Returns false only when memory has run out. */
bool level_read(Level *level, const JsonValue *file, uint32_t types);
void level_write(const Level *level, cJSON *file);
void level_schema(cJSON *file, cJSON *definitions, uint32_t types);
void level_free(Level *level);

/* Says where a piece came from, for an error message: "doors[2]", or "instances (gate1.door1)". */
void level_piece_location(const Level *level, PieceType type, size_t index, char *out,
                          size_t capacity);

/* Returns roughly how many bytes the level holds. */
size_t level_memory_size(const Level *level);

/* Finds the first solid, or the floor, that a straight move hits. */
bool level_sweep(const Level *level, Capsule mover, Vec3 move, Hit *hit);

/* Returns whether a point is within WORLD_LIMIT of the origin along every axis. */
bool is_inside_world(Vec3 at);

/* Both return whether a shape overlaps a solid or the floor by more than OVERLAP_TOLERANCE. */
bool level_overlaps_capsule(const Level *level, Capsule capsule);
bool level_overlaps(const Level *level, const Collider *shape);
