/* The pieces of a level, as a scene file gives them: directly, or as instances of named templates.
 * A Level starts as all zeroes, owns its lists and its tree, and never changes once it is read. */
#pragma once

#include "common/level/piece.h"
#include "common/motion/bvh.h"

enum { MAX_TEMPLATES = 64, MAX_INSTANCES = 4096 };

/* Authors place things by eye, to the millimetre at best. */
#define OVERLAP_TOLERANCE 0.01

/* A set of types is made of these bits. */
#define PIECE_BIT(type) (1U << (type))

/* The keys that level_read takes, beside that of each type of piece that the kind allows. */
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
    PieceList pieces[PIECE_TYPE_COUNT]; /* the file's own, and then those of its instances */
    bool has_floor;                     /* endless, at y = 0 */
    Bvh solid_bvh;                      /* its indices are those of pieces[PIECE_SOLID] */
    Aabb aabb;                          /* of all the pieces and the origin */
    uint32_t signal_count;

    /* For writing the file out again. */
    uint32_t types;
    size_t direct_counts[PIECE_TYPE_COUNT];
    LIST_OF(Template) templates;
    LIST_OF(Instance) instances;
} Level;

extern const Box level_floor;

/* Reports faults to the file's list. Gives false only when memory has run out. */
bool level_read(Level *level, const JsonValue *file, uint32_t types);
void level_write(const Level *level, cJSON *file);
void level_schema(cJSON *file, cJSON *definitions, uint32_t types);
void level_free(Level *level);

/* Says where a piece came from, for an error message: "doors[2]", or "instances (gate1.door1)". */
void level_piece_location(const Level *level, PieceType type, size_t index, char *out,
                          size_t capacity);

/* About how much memory it holds. */
size_t level_memory_size(const Level *level);

/* The first solid, or the floor, in the way of a straight move. */
bool level_sweep(const Level *level, Capsule mover, Vec3 move, Hit *hit);

/* Whether a place is no further than WORLD_LIMIT along any axis. */
bool is_inside_world(Vec3 at);

/* Whether the capsule is sunk in a solid or the floor, rather than touching it. */
bool level_overlaps_capsule(const Level *level, Capsule capsule);
bool level_overlaps(const Level *level, const Collider *shape);
