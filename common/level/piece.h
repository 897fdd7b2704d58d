/* The pieces that levels are made of. One table lists the keys of each type of piece, and drives
 * the file reader, the writer and the schema. A Piece is a plain value. */
#pragma once

#include "common/json/reader.h"
#include "common/motion/collision.h"
#include "protocol/protocol.h"

typedef enum {
    PIECE_SOLID,
    PIECE_BODY,
    PIECE_BUMPER,
    PIECE_PAD,
    PIECE_GEM,
    PIECE_HAZARD,
    PIECE_PLATE,
    PIECE_DOOR,
    PIECE_TARGET,
    PIECE_CRATE, /* level_read also appends the crates to the bodies, after the balls */
    PIECE_TYPE_COUNT,
} PieceType;

enum {
    MAX_SOLIDS = 8192,
    MAX_BUMPERS = 64,
    MAX_PADS = 64,
    MAX_GEMS = 256,
    MAX_HAZARDS = 256,
    MAX_PLATES = 64,
    MAX_DOORS = 32,
    MAX_TARGETS = 32,
};

typedef enum { PAD_STAY, PAD_TOUCH, PAD_STOP } PadNeed;
typedef enum { DOOR_NEEDS_ALL, DOOR_NEEDS_ANY } DoorNeed;
typedef enum { BY_PLAYER, BY_BODY, BY_ANY } Activator;

typedef struct {
    Vec3 axis;
    double degrees;
} AxisAngle;

/* Each type of piece uses only some of these fields. */
typedef struct {
    char name[MAX_ID + 1];
    Vec3 at; /* the centre of a fixed box, or the lowest point of any other piece */
    uint32_t colour;

    Vec3 size;
    AxisAngle turn;
    double yaw; /* applied after `turn` */
    double radius;

    double mass, friction, bounciness;
    Vec3 to; /* the piece swings from `at` to here and back */
    double period, phase;
    double knock;

    uint32_t needs; /* a PadNeed or a DoorNeed */
    uint32_t by;    /* an Activator */
    char signal[MAX_ID + 1];
    double linger;

    /* level_read computes the rest. */
    Box box;
    Aabb aabb;          /* encloses its box, or a sphere of its radius over its whole swing */
    bool is_crate;      /* a crate's `radius` reaches its corners, as seen from above */
    uint32_t signal_id; /* shared by the pieces with one signal; counted from 1, or 0 for none */
} Piece;

typedef enum {
    FIELD_NAME,
    FIELD_NUMBER,
    FIELD_VECTOR,
    FIELD_DESTINATION, /* a vector that defaults to `at` */
    FIELD_TURN,
    FIELD_CHOICE,
    FIELD_COLOUR,
} FieldType;

typedef struct {
    const char *key; /* NULL ends the list of fields */
    size_t offset;
    const char *help;
    double default_value, min, max; /* the default may also be a colour or the index of a choice */
    const char *const *choices;     /* NULL-terminated */
    FieldType type;
    bool is_required;
} PieceField;

typedef struct {
    const char *key, *singular; /* "solids", "solid" */
    size_t max_count;
    const char *help;
    const PieceField *fields;
} PieceTypeInfo;

extern const PieceTypeInfo piece_types[PIECE_TYPE_COUNT];

/* Reports problems to the entry's error list. The default name is the type and a number. */
Piece piece_read(PieceType type, const JsonValue *entry);
void piece_write(PieceType type, const Piece *piece, cJSON *entry);

bool piece_is_box(PieceType type);
bool piece_swings(const Piece *piece);

/* Returns the position at a time in ticks, which may be fractional. */
Vec3 piece_position(const Piece *piece, double tick);

/* Returns the box of a crate whose lowest point is at `foot`. */
Box crate_box(const Piece *crate, Vec3 foot, double yaw);

/* Returns the radius of gyration about the vertical axis. */
double crate_gyration_radius(const Piece *crate);

/* Returns the shape of a ball or a crate. */
Collider body_collider(const Piece *body, Vec3 foot, double yaw);
