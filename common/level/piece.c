#include "common/level/piece.h"

#include "common/json/values.h"
#include "common/math/units.h"

#include <stdio.h>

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
