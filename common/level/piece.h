/* The things that levels are made of. One table says which keys each type of piece has, and serves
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
    PIECE_CRATE, /* once a level is read, these also follow the balls among its bodies */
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

/* Each type uses some of these. */
typedef struct {
    char name[MAX_ID + 1];
    Vec3 at; /* the centre of a fixed box, and the lowest point of anything else */
    uint32_t colour;

    Vec3 size;
    AxisAngle turn;
    double yaw; /* after the turn */
    double radius;

    double mass, friction, bounciness;
    Vec3 to; /* it swings from `at` to here and back */
    double period, phase;
    double knock;

    uint32_t needs; /* a PadNeed or a DoorNeed */
    uint32_t by;    /* a Presser */
    char signal[MAX_ID + 1];
    double linger;

    /* Worked out by the level. */
    Box box;
    Aabb aabb;          /* of its box, or of a sphere of its radius all along its swing */
    bool is_crate;      /* then its radius reaches its corners, as seen from above */
    uint32_t signal_id; /* the same for all that share a signal, from 1; 0 for no signal */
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
    const char *key; /* NULL ends a list */
    size_t offset;
    const char *help;
    double default_value, min,
        max;                    /* `default_value` also holds a colour, or the index of a choice */
    const char *const *choices; /* NULL-ended */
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

/* Reports faults to the entry's list. A piece with no name is called after its type and number. */
Piece piece_read(PieceType type, const JsonValue *entry);
void piece_write(PieceType type, const Piece *piece, cJSON *entry);

bool piece_is_box(PieceType type);
bool piece_swings(const Piece *piece);

/* Where it is at an instant, which may lie between two ticks. */
Vec3 piece_position(const Piece *piece, double tick);

/* A crate whose lowest point is at `foot`. */
Box crate_box(const Piece *crate, Vec3 foot, double yaw);

/* The distance from its axis at which all its mass might as well be. */
double crate_gyration_radius(const Piece *crate);

/* A ball or a crate. */
Collider body_collider(const Piece *body, Vec3 foot, double yaw);
