#include "common/kinds/range/spec.h"

#include "common/json/values.h"
#include "common/json/writer.h"
#include "common/scene/schema.h"

#include <stdlib.h>

enum { MAX_SHOTS = 1000, MAX_LAUNCHER_OFFSET = 1000 };

const char *const range_keys[] = {"launch", "from", "shots", "solids", "targets", LEVEL_KEYS, NULL};

static const Parameter rows[] = {
    {PARAMETER(RangeParameters, speed), 10, 0, MAX_LAUNCH_SPEED, "m/s",
     "The speed of the opening launch, and of a player's first aim.", false},
    {PARAMETER(RangeParameters, angle), 60, -90, 90, "°", "Its angle above the level.", false},
    {PARAMETER(RangeParameters, yaw), 0, -180, 180, "°", "How far it turns to the right of +X.",
     false},
    {PARAMETER(RangeParameters, max_speed), MAX_LAUNCH_SPEED, 1, MAX_LAUNCH_SPEED, "m/s",
     "The fastest that a player may launch.", false},
    {PARAMETER(RangeParameters, gravity), 9.8, MIN_GRAVITY, MAX_GRAVITY, "m/s²",
     "The pull on a ball that is launched from now on.", false},
    {PARAMETER(RangeParameters, ball_radius), 0.2, 0.05, 1, "m",
     "A larger ball hits targets more easily, and walls too.", false},
};

static bool validate(const void *values, Error *err) {
    const RangeParameters *given = values;
    return given->speed <= given->max_speed ||
           error_set(err, REASON_BAD_COMMAND, "The speed, %g, must not be over max_speed, %g.",
                     given->speed, given->max_speed);
}

const ParameterTable range_parameters = {"range", rows, COUNT_OF(rows), validate};

static void validate_spec(const RangeSpec *range, const JsonValue *file) {
    JsonValue floor_key = json_field(file, "floor"), shots = json_field(file, "shots");
    if (!range->level.has_floor) json_unexpected(&floor_key, "true: a flight ends on the floor");
    if (range->shot_limit > 0 && range_is_sandbox(range))
        json_unexpected(&shots, "no limit, since there are no targets");
    if (range->from.y < 0 ||
        level_overlaps_capsule(&range->level,
                               sphere_at_foot(range->from, range->parameters.ball_radius)))
        error_list_add(
            file->errors, "from",
            "found the ball sunk in a solid or the floor, expected it clear of them; this "
            "is its lowest point");
}

void *range_spec_load(const JsonValue *file) {
    RangeSpec *range = calloc(1, sizeof *range);
    if (!range) return NULL;
    size_t errors_before = file->errors->count;
    JsonValue value = json_field(file, "launch");
    parameters_read(&range_parameters, &range->parameters, &value, NULL);
    value = json_field(file, "from");
    range->from = json_vector(&value, -MAX_LAUNCHER_OFFSET, MAX_LAUNCHER_OFFSET, VEC_ZERO);
    value = json_field(file, "shots");
    range->shot_limit = json_uint(&value, 1, MAX_SHOTS, 0);
    if (!level_read(&range->level, file, PIECE_BIT(PIECE_SOLID) | PIECE_BIT(PIECE_TARGET))) {
        range_spec_destroy(range);
        return NULL;
    }
    if (file->errors->count == errors_before) validate_spec(range, file);
    return range;
}

void range_spec_write(const void *spec, cJSON *file) {
    const RangeSpec *range = spec;
    parameters_write(&range_parameters, &range->parameters,
                     cJSON_AddObjectToObject(file, "launch"));
    json_add_vector(file, "from", range->from);
    json_add_limit(file, "shots", range->shot_limit);
    level_write(&range->level, file);
}

void range_spec_destroy(void *spec) {
    RangeSpec *range = spec;
    level_free(&range->level);
    free(range);
}

Arc range_arc(const RangeSpec *range, Launch launch, double gravity) {
    return (Arc){range->from, launch_velocity(launch.speed, launch.angle, launch.yaw), gravity};
}

Vec3 target_centre(const Piece *target, double tick) {
    return vec_mul_add(piece_position(target, tick), VEC_UP, target->radius);
}

void range_schema(cJSON *file, cJSON *definitions) {
    schema_optional(file, "launch", "How balls are launched, and how they fly",
                    schema_of_parameters(&range_parameters));
    schema_optional(file, "from", "A ball's lowest point as it is launched",
                    schema_vector(-MAX_LAUNCHER_OFFSET, MAX_LAUNCHER_OFFSET));
    schema_optional(file, "shots", "How many all the players have together",
                    schema_integer(1, MAX_SHOTS));
    level_schema(file, definitions, PIECE_BIT(PIECE_SOLID) | PIECE_BIT(PIECE_TARGET));
}
