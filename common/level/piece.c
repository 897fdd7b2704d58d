#include "common/level/piece.h"

#include "common/json/values.h"
#include "common/math/units.h"

#include <stddef.h>
#include <stdio.h>

/* clang-format mistakes the braces in these macros for blocks. */
// clang-format off
#define FIELD(member, kind, text) \
    #member, offsetof(Piece, member), .type = FIELD_##kind, .help = (text)
#define NUMBER(member, text, initial, min, max) {FIELD(member, NUMBER, text), initial, min, max}
#define PLACE(text) {FIELD(at, VECTOR, text), 0, -WORLD_LIMIT, WORLD_LIMIT}
#define COLOUR(initial) {FIELD(colour, COLOUR, "Its colour"), initial}
#define NAME {FIELD(name, NAME, "What states call it")}
#define ROUND_PIECE(default_radius) \
    NAME, PLACE("Its lowest point"), NUMBER(radius, "In metres", default_radius, 0.1, 20)
#define BOX \
    PLACE("Its centre"), \
    {FIELD(size, VECTOR, "Its width, height and depth"), 0, 0.001, 2 * WORLD_LIMIT, \
     .is_required = true}, \
    {FIELD(turn, TURN, "A turn about any axis")}, \
    NUMBER(yaw, "A further turn about the vertical, in degrees", 0, -360, 360)
#define SWINGING \
    {FIELD(to, DESTINATION, "Where it swings to, and back from"), 0, -WORLD_LIMIT, WORLD_LIMIT}, \
    NUMBER(period, "Seconds for a swing there and back", 4, 0.5, 600), \
    NUMBER(phase, "How far through its swing it starts", 0, 0, 1)
#define END {0}
// clang-format on

static const char *const pad_needs[] = {"stay", "touch", "stop", NULL};
static const char *const door_needs[] = {"all", "any", NULL};
static const char *const activators[] = {"player", "body", "any", NULL};

static const PieceField solid_fields[] = {BOX, COLOUR(0xD8CDB8), END};

static const PieceField body_fields[] = {
    ROUND_PIECE(0.4),
    NUMBER(mass, "In kilograms", 1, 0.01, 1000),
    NUMBER(friction, "How fast the ground slows it, in m/s²", 2, 0, 100),
    NUMBER(bounciness, "The share of its speed that a bounce gives back", 0.4, 0, 1),
    COLOUR(0xE3B23C),
    END,
};

static const PieceField crate_fields[] = {
    NAME,
    PLACE("The middle of its underside"),
    {FIELD(size, VECTOR, "Its width, height and depth"), 1, 0.2, 20},
    NUMBER(yaw, "A turn about the vertical, in degrees", 0, -360, 360),
    NUMBER(mass, "In kilograms", 3, 0.01, 1000),
    NUMBER(friction, "How fast the ground slows it, in m/s²", 5, 0, 100),
    COLOUR(0xB98A55),
    END,
};

static const PieceField bumper_fields[] = {
    ROUND_PIECE(0.6), SWINGING, NUMBER(knock, "How fast it sends things away, in m/s", 5, 0, 50),
    COLOUR(0xD9675A), END,
};

static const PieceField pad_fields[] = {
    ROUND_PIECE(1),
    {FIELD(needs, CHOICE, "Being on it at the end, having touched it, or standing still on it"),
     PAD_STAY, .choices = pad_needs},
    {FIELD(by, CHOICE, "What counts"), BY_PLAYER, .choices = activators},
    END,
};

static const PieceField gem_fields[] = {
    ROUND_PIECE(0.35),
    {FIELD(signal, NAME, "Makes it a key to the doors with this signal")},
    END,
};

static const PieceField hazard_fields[] = {BOX, END};

static const PieceField plate_fields[] = {
    ROUND_PIECE(0.8),
    {FIELD(signal, NAME, "It holds open the doors with the same signal")},
    {FIELD(by, CHOICE, "What can press it"), BY_ANY, .choices = activators},
    END,
};

static const PieceField door_fields[] = {
    NAME,
    BOX,
    {FIELD(signal, NAME, "The plates and gems with the same signal open it")},
    {FIELD(needs, CHOICE, "Whether it takes all of them, or any one"), DOOR_NEEDS_ALL,
     .choices = door_needs},
    NUMBER(linger, "Seconds for which it stays open once it is let go", 0.3, 0.2, 600),
    END,
};

static const PieceField target_fields[] = {ROUND_PIECE(0.6), SWINGING, END};

const PieceTypeInfo piece_types[PIECE_TYPE_COUNT] = {
    [PIECE_SOLID] = {"solids", "solid", MAX_SOLIDS, "Fixed boxes", solid_fields},
    [PIECE_BODY] = {"bodies", "body", MAX_LOOSE_BODIES, "Loose balls, to push about", body_fields},
    [PIECE_BUMPER] = {"bumpers", "bumper", MAX_BUMPERS, "Posts that knock things away",
                      bumper_fields},
    [PIECE_PAD] = {"pads", "pad", MAX_PADS, "Places to reach; a win takes all of them", pad_fields},
    [PIECE_GEM] = {"gems", "gem", MAX_GEMS, "Things to collect; a win takes all of them",
                   gem_fields},
    [PIECE_HAZARD] = {"hazards", "hazard", MAX_HAZARDS,
                      "Boxes that send what enters them back to its start", hazard_fields},
    [PIECE_PLATE] = {"plates", "plate", MAX_PLATES,
                     "Switches that work while something rests on them", plate_fields},
    [PIECE_DOOR] = {"doors", "door", MAX_DOORS, "Boxes that plates and gems open", door_fields},
    [PIECE_TARGET] = {"targets", "target", MAX_TARGETS, "Spheres to hit; a win takes all of them",
                      target_fields},
    [PIECE_CRATE] = {"crates", "crate", MAX_LOOSE_BODIES,
                     "Loose boxes that slide, turn and stack, but never tip", crate_fields},
};

enum { MAX_FIELDS = 16 };

static const double MAX_AXIS = 1e6;

static AxisAngle read_turn(const JsonValue *value) {
    static const char *const keys[] = {"axis", "degrees", NULL};
    AxisAngle turn = {VEC_UP, 0};
    if (!json_present(value) || !json_object(value, keys)) return turn;
    JsonValue axis = json_field(value, "axis"), degrees = json_field(value, "degrees");
    turn.axis = json_vector(&axis, -MAX_AXIS, MAX_AXIS, VEC_UP);
    if (vec_is_zero(vec_normalize(turn.axis))) json_unexpected(&axis, "an axis that is not zero");
    json_require(&degrees, "a number of degrees");
    turn.degrees = json_number(&degrees, -3600, 3600, 0);
    return turn;
}

static void read_field(const PieceField *field, const JsonValue *value, Piece *piece) {
    void *member = (char *)piece + field->offset;
    if (field->is_required) json_require(value, "three numbers: [x, y, z]");
    switch (field->type) {
    case FIELD_NAME:
        json_name(value, member, MAX_ID + 1);
        break;
    case FIELD_NUMBER:
        *(double *)member = json_number(value, field->min, field->max, field->default_value);
        break;
    case FIELD_VECTOR:
    case FIELD_DESTINATION:
        *(Vec3 *)member =
            json_vector(value, field->min, field->max,
                        field->type == FIELD_VECTOR
                            ? vec(field->default_value, field->default_value, field->default_value)
                            : piece->at);
        if (member == &piece->at) piece->to = piece->at;
        break;
    case FIELD_TURN:
        *(AxisAngle *)member = read_turn(value);
        break;
    case FIELD_CHOICE:
        *(uint32_t *)member = json_choice(value, field->choices, (uint32_t)field->default_value);
        break;
    case FIELD_COLOUR:
        *(uint32_t *)member = json_colour(value, (uint32_t)field->default_value);
        break;
    }
}

Piece piece_read(PieceType type, const JsonValue *entry) {
    const PieceTypeInfo *table = &piece_types[type];
    const char *keys[MAX_FIELDS] = {0};
    for (size_t i = 0; table->fields[i].key; i++) keys[i] = table->fields[i].key;
    Piece piece = {0};
    snprintf(piece.name, sizeof piece.name, "%s%zu", table->singular, entry->index + 1);
    if (type == PIECE_PLATE || type == PIECE_DOOR) snprintf(piece.signal, sizeof piece.signal, "a");
    if (!json_object(entry, keys)) return piece;
    for (const PieceField *field = table->fields; field->key; field++) {
        JsonValue value = json_field(entry, field->key);
        read_field(field, &value, &piece);
    }
    return piece;
}

static void write_turn(const AxisAngle *turn, cJSON *entry) {
    if (turn->degrees == 0) {
        cJSON_AddNullToObject(entry, "turn");
        return;
    }
    cJSON *object = cJSON_AddObjectToObject(entry, "turn");
    json_add_vector(object, "axis", turn->axis);
    json_add_real(object, "degrees", turn->degrees);
}

void piece_write(PieceType type, const Piece *piece, cJSON *entry) {
    for (const PieceField *field = piece_types[type].fields; field->key; field++) {
        const void *member = (const char *)piece + field->offset;
        if (field->type == FIELD_NAME && *(const char *)member)
            cJSON_AddStringToObject(entry, field->key, member);
        else if (field->type == FIELD_NAME)
            cJSON_AddNullToObject(entry, field->key);
        else if (field->type == FIELD_NUMBER)
            json_add_real(entry, field->key, *(const double *)member);
        else if (field->type == FIELD_TURN)
            write_turn(member, entry);
        else if (field->type == FIELD_CHOICE)
            cJSON_AddStringToObject(entry, field->key, field->choices[*(const uint32_t *)member]);
        else if (field->type == FIELD_COLOUR)
            json_add_colour(entry, field->key, *(const uint32_t *)member);
        else
            json_add_vector(entry, field->key, *(const Vec3 *)member);
    }
}

bool piece_is_box(PieceType type) {
    return type == PIECE_SOLID || type == PIECE_HAZARD || type == PIECE_DOOR;
}

bool piece_swings(const Piece *piece) {
    return !vec_equal(piece->at, piece->to);
}

Vec3 piece_position(const Piece *piece, double tick) {
    if (!piece_swings(piece)) return piece->at;
    double swings = tick * TICK_SECONDS / piece->period + piece->phase;
    return vec_lerp(piece->at, piece->to, 0.5 - 0.5 * cos_deg(360 * swings));
}

Box crate_box(const Piece *crate, Vec3 foot, double yaw) {
    Vec3 forward = vec_rotate_y(vec(0, 0, 1), yaw), half = vec_scale(crate->size, 0.5);
    return (Box){vec(foot.x, foot.y + half.y, foot.z),
                 half,
                 {vec(forward.z, 0, 0 - forward.x), VEC_UP, forward}};
}

double crate_gyration_radius(const Piece *crate) {
    return vec_length(vec_xz(crate->size)) / sqrt(12);
}

Collider body_collider(const Piece *body, Vec3 foot, double yaw) {
    if (!body->is_crate) return capsule_collider(sphere_at_foot(foot, body->radius), 0);
    Box box = crate_box(body, foot, yaw);
    return box_collider(&box, 0);
}
