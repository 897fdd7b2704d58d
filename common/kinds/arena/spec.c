#include "common/kinds/arena/spec.h"

#include "common/json/values.h"
#include "common/kinds/arena/spawn.h"
#include "common/level/level.h"
#include "common/math/units.h"
#include "common/scene/schema.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double OVERLAP_ALLOWANCE = 1e-6;

const char *const arena_keys[] = {"player",  "bounds", "spawns",  "needs_players", "solids",
                                  "bodies",  "crates", "bumpers", "pads",          "gems",
                                  "hazards", "plates", "doors",   LEVEL_KEYS,      NULL};

static void read_player(ArenaSpec *spec, const JsonValue *file) {
    static const char *const other_keys[] = {"controller", NULL};
    const char *names[CONTROLLER_COUNT + 1] = {0};
    for (size_t i = 0; i < CONTROLLER_COUNT; i++) names[i] = controller_parameters[i].name;
    JsonValue player = json_field(file, "player"), name = json_field(&player, "controller");
    if (!cJSON_IsObject(player.node)) {
        json_unexpected(&player, "an object such as {\"controller\": \"sphere\"}");
        return;
    }
    json_require(&name, "a controller, such as \"sphere\"");
    uint32_t choice = json_choice(&name, names, CONTROLLER_COUNT);
    if (choice == CONTROLLER_COUNT) return;
    spec->controller = (Controller)choice;
    parameters_read(&controller_parameters[choice], &spec->values, &player, other_keys);
}

static void read_bounds(ArenaSpec *spec, const JsonValue *file) {
    static const char *const keys[] = {"min", "max", NULL};
    JsonValue bounds = json_field(file, "bounds");
    if (!json_present(&bounds) || !json_object(&bounds, keys)) return;
    JsonValue min = json_field(&bounds, "min"), max = json_field(&bounds, "max");
    json_require(&min, "two numbers: [x, z]");
    json_require(&max, "two numbers: [x, z]");
    Vec3 reach = vec(WORLD_LIMIT, 0, WORLD_LIMIT);
    spec->has_bounds = true;
    spec->bounds.min = json_vector_xz(&min, -WORLD_LIMIT, WORLD_LIMIT, vec_scale(reach, -1));
    spec->bounds.max = json_vector_xz(&max, -WORLD_LIMIT, WORLD_LIMIT, reach);
    if (spec->bounds.max.x < spec->bounds.min.x || spec->bounds.max.z < spec->bounds.min.z)
        json_unexpected(&max, "each of its numbers to be at least that of \"min\"");
}

static void read_spawns(ArenaSpec *spec, const JsonValue *file) {
    JsonValue list = json_field(file, "spawns");
    spec->spawn_count = 1;
    if (!json_present(&list) || json_list(&list, 1, MAX_MOVERS) == 0) {
        if (spec->has_bounds)
            spec->spawns[0] = vec_min(vec_max(VEC_ZERO, spec->bounds.min), spec->bounds.max);
        return;
    }
    for (JsonValue item = {0}; json_next(&list, &item);) {
        json_require(&item, "three numbers: [x, y, z]");
        spec->spawns[item.index] = json_vector(&item, -WORLD_LIMIT, WORLD_LIMIT, VEC_ZERO);
        spec->spawn_count = (uint32_t)item.index + 1;
    }
}

static bool is_out_of_bounds(const ArenaSpec *spec, Vec3 at) {
    const Aabb *bounds = &spec->bounds;
    return spec->has_bounds && (at.x < bounds->min.x || at.x > bounds->max.x ||
                                at.z < bounds->min.z || at.z > bounds->max.z);
}

static const char *start_error(const ArenaSpec *spec, Collider shape) {
    if (level_overlaps(&spec->level, &shape)) return "sunk in a solid or the floor";
    for (size_t i = 0; i < arena_count(spec, PIECE_DOOR); i++) {
        Collider door = box_collider(&arena_pieces(spec, PIECE_DOOR)[i].box, 0);
        if (collider_separation(&door, &shape).distance < -OVERLAP_ALLOWANCE) return "in a door";
    }
    return arena_hits_hazard(spec, inscribed_capsule(&shape), VEC_ZERO) ? "in a hazard" : NULL;
}

/* In the list of bodies, the crates come after the balls. */
static void name_place_of_body(const ArenaSpec *spec, size_t index, char *out, size_t capacity) {
    size_t balls = arena_count(spec, PIECE_BODY) - arena_count(spec, PIECE_CRATE);
    level_piece_location(&spec->level, index < balls ? PIECE_BODY : PIECE_CRATE,
                         index < balls ? index : index - balls, out, capacity);
}

static void report_start(ErrorList *errors, const char *place, const char *what, Vec3 at,
                         const char *problem) {
    if (!problem) return;
    error_list_add(errors, place,
                   "found %s at [%g, %g, %g] %s, expected a free place for its lowest point", what,
                   at.x, at.y, at.z, problem);
}

/* A capsule whose lowest point is on a slope overlaps the slope a little, so lift it clear. */
static void lift_spawns(ArenaSpec *spec) {
    const double max_lift = 0.25;
    for (Vec3 *at = spec->spawns; at < spec->spawns + spec->spawn_count; at++) {
        Capsule given = mover_capsule(&(Mover){*at, .height = spec->values.height}), lifted = given;
        lifted.foot.y += max_lift;
        Hit hit;
        if (level_overlaps_capsule(&spec->level, given) &&
            !level_overlaps_capsule(&spec->level, lifted) && is_inside_world(lifted.foot) &&
            level_sweep(&spec->level, lifted, vec(0, -max_lift, 0), &hit))
            at->y += max_lift * (1 - hit.fraction);
    }
}

static void check_starts(const ArenaSpec *spec, ErrorList *errors) {
    char place[2 * MAX_ID];
    for (uint32_t i = 0; i < spec->spawn_count; i++) {
        Vec3 at = spec->spawns[i];
        snprintf(place, sizeof place, "spawns[%u]", i);
        report_start(
            errors, place, "a player", at,
            is_out_of_bounds(spec, at)
                ? "outside the bounds"
                : start_error(spec,
                              capsule_collider(
                                  mover_capsule(&(Mover){at, .height = spec->values.height}), 0)));
    }
    for (size_t i = 0; i < arena_count(spec, PIECE_BODY); i++) {
        const Piece *body = &arena_pieces(spec, PIECE_BODY)[i];
        name_place_of_body(spec, i, place, sizeof place);
        report_start(errors, place, body->is_crate ? "a crate" : "a ball", body->at,
                     start_error(spec, body_collider(body, body->at, body->yaw)));
    }
}

/* JSON states identify bodies and players by name, so a body may not have a player's name. */
static void check_body_names(const ArenaSpec *spec, ErrorList *errors) {
    for (size_t i = 0; i < arena_count(spec, PIECE_BODY); i++) {
        const char *name = arena_pieces(spec, PIECE_BODY)[i].name;
        const char *rest =
            strncmp(name, "player", strlen("player")) == 0 ? name + strlen("player") : NULL;
        char place[32];
        size_t balls = arena_count(spec, PIECE_BODY) - arena_count(spec, PIECE_CRATE);
        snprintf(place, sizeof place, "%s[%zu].name", i < balls ? "bodies" : "crates",
                 i < balls ? i : i - balls);
        if (rest && rest[strspn(rest, "0123456789")] == 0)
            error_list_add(errors, place, "found \"%s\", expected a name that is not a player's",
                           name);
    }
}

static ArenaRules rules_of(uint32_t revision) {
    return (ArenaRules){.bounds_hold_bodies = revision >= 2,
                        .has_steep_faces = revision >= 2,
                        .allows_dense_solids = revision >= 2};
}

void *arena_spec_load(const JsonValue *file) {
    ArenaSpec *spec = calloc(1, sizeof *spec);
    if (!spec) return NULL;
    spec->rules = rules_of(ARENA_REVISION);
    size_t errors_before = file->errors->count;
    read_player(spec, file);
    read_bounds(spec, file);
    read_spawns(spec, file);
    JsonValue needs = json_field(file, "needs_players");
    JsonValue players = json_field(file, "players");
    ErrorList already_reported = {0};
    players.errors = &already_reported;
    spec->needs_players = json_uint(&needs, 1, json_uint(&players, 1, MAX_MOVERS, MAX_MOVERS), 1);
    buffer_free(&already_reported.lines);
    if (!level_read(&spec->level, file, ARENA_PIECES)) {
        arena_spec_destroy(spec);
        return NULL;
    }
    if (file->errors->count > errors_before) return spec;
    if (controller_walks(spec->controller)) lift_spawns(spec);
    check_starts(spec, file->errors);
    check_body_names(spec, file->errors);
    return spec;
}

void *arena_spec_at_revision(const void *original, uint32_t revision) {
    ArenaSpec *spec = malloc(sizeof *spec);
    if (!spec) return NULL;
    *spec = *(const ArenaSpec *)original;
    spec->rules = rules_of(revision);
    return spec;
}

void arena_spec_destroy(void *untyped_spec) {
    ArenaSpec *spec = untyped_spec;
    level_free(&spec->level);
    free(spec);
}

void arena_spec_write(const void *untyped_spec, cJSON *file) {
    const ArenaSpec *spec = untyped_spec;
    const ParameterTable *table = &controller_parameters[spec->controller];
    cJSON_AddNumberToObject(file, "needs_players", spec->needs_players);
    cJSON *player = cJSON_AddObjectToObject(file, "player");
    cJSON_AddStringToObject(player, "controller", table->name);
    parameters_write(table, &spec->values, player);
    if (spec->has_bounds) {
        cJSON *bounds = cJSON_AddObjectToObject(file, "bounds");
        json_add_vector_xz(bounds, "min", spec->bounds.min);
        json_add_vector_xz(bounds, "max", spec->bounds.max);
    } else {
        cJSON_AddNullToObject(file, "bounds");
    }
    cJSON *spawns = cJSON_AddArrayToObject(file, "spawns");
    for (size_t i = 0; spawns && i < spec->spawn_count; i++)
        cJSON_AddItemToArray(spawns, json_create_vector(spec->spawns[i]));
    level_write(&spec->level, file);
}

/* The player's other keys depend on its controller. */
static cJSON *player_schema(void) {
    static const char help[] = "How steering moves it";
    const char *names[CONTROLLER_COUNT + 1] = {0};
    for (size_t i = 0; i < CONTROLLER_COUNT; i++) names[i] = controller_parameters[i].name;
    cJSON *player = schema_open_object();
    schema_required(player, "controller", help, schema_choice(names));
    for (size_t i = 0; i < CONTROLLER_COUNT; i++) {
        cJSON *controller = schema_of_parameters(&controller_parameters[i]);
        schema_required(controller, "controller", help,
                        schema_choice((const char *[]){names[i], NULL}));
        schema_add_case(player, "controller", names[i], controller);
    }
    return player;
}

void arena_schema(cJSON *file, cJSON *definitions) {
    schema_required(file, "player", "What each player steers", player_schema());
    cJSON *bounds = schema_optional(
        file, "bounds", "Limits on the centres of players, balls and crates", schema_object());
    schema_required(bounds, "min", "The least x and z",
                    schema_vector_xz(-WORLD_LIMIT, WORLD_LIMIT));
    schema_required(bounds, "max", "The greatest x and z",
                    schema_vector_xz(-WORLD_LIMIT, WORLD_LIMIT));
    schema_optional(file, "spawns", "Where players start, by their lowest points",
                    schema_list(schema_vector(-WORLD_LIMIT, WORLD_LIMIT), 1, MAX_MOVERS));
    schema_optional(file, "needs_players", "How many it takes to win, for people to be told",
                    schema_default(1, schema_integer(1, MAX_MOVERS)));
    level_schema(file, definitions, ARENA_PIECES);
}
