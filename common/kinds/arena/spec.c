#include "common/kinds/arena/spec.h"

#include "common/json/values.h"
#include "common/kinds/arena/spawn.h"
#include "common/level/build.h"
#include "common/motion/units.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double ONLY_TOUCHING = 1e-6;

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
    Vec3 reach = vec(WORLD_REACH, 0, WORLD_REACH);
    spec->has_bounds = true;
    spec->bounds.low = json_flat_vector(&min, -WORLD_REACH, WORLD_REACH, vec_scale(reach, -1));
    spec->bounds.high = json_flat_vector(&max, -WORLD_REACH, WORLD_REACH, reach);
    if (spec->bounds.high.x < spec->bounds.low.x || spec->bounds.high.z < spec->bounds.low.z)
        json_unexpected(&max, "each of its numbers to be at least that of \"min\"");
}

static void read_spawns(ArenaSpec *spec, const JsonValue *file) {
    JsonValue list = json_field(file, "spawns");
    spec->spawn_count = 1;
    if (!json_present(&list) || json_list(&list, 1, MAX_MOVERS) == 0) {
        if (spec->has_bounds)
            spec->spawns[0] =
                vec_lesser(vec_greater(VEC_ZERO, spec->bounds.low), spec->bounds.high);
        return;
    }
    for (JsonValue item = {0}; json_next(&list, &item);) {
        json_require(&item, "three numbers: [x, y, z]");
        spec->spawns[item.index] = json_vector(&item, -WORLD_REACH, WORLD_REACH, VEC_ZERO);
        spec->spawn_count = (uint32_t)item.index + 1;
    }
}

static bool is_out_of_bounds(const ArenaSpec *spec, Vec3 at) {
    const Extent *bounds = &spec->bounds;
    return spec->has_bounds && (at.x < bounds->low.x || at.x > bounds->high.x ||
                                at.z < bounds->low.z || at.z > bounds->high.z);
}

static const char *fault_of_start(const ArenaSpec *spec, Obstacle shape) {
    if (level_buries_shape(&spec->level, &shape)) return "sunk in a solid or the floor";
    for (size_t i = 0; i < arena_count(spec, PIECE_DOOR); i++) {
        Obstacle door = box_obstacle(&arena_pieces(spec, PIECE_DOOR)[i].box, 0);
        if (gap_between(&door, &shape).distance < -ONLY_TOUCHING) return "in a door";
    }
    return meets_hazard(spec, capsule_within(&shape), VEC_ZERO) ? "in a hazard" : NULL;
}

/* Crates follow the balls among the bodies. */
static void name_place_of_body(const ArenaSpec *spec, size_t index, char *out, size_t capacity) {
    size_t balls = arena_count(spec, PIECE_BODY) - arena_count(spec, PIECE_CRATE);
    level_name_place(&spec->level, index < balls ? PIECE_BODY : PIECE_CRATE,
                     index < balls ? index : index - balls, out, capacity);
}

static void report_start(Faults *faults, const char *place, const char *what, Vec3 at,
                         const char *fault) {
    if (!fault) return;
    faults_add(faults, place,
               "found %s at [%g, %g, %g] %s, expected a free place for its lowest point", what,
               at.x, at.y, at.z, fault);
}

/* A round foot whose lowest point is on a slope is a little way into it. */
static void lift_spawns(ArenaSpec *spec) {
    const double most_lift = 0.25;
    for (Vec3 *at = spec->spawns; at < spec->spawns + spec->spawn_count; at++) {
        Capsule given = mover_shape(&(Mover){*at, .height = spec->values.height}), lifted = given;
        lifted.foot.y += most_lift;
        Hit hit;
        if (level_buries(&spec->level, given) && !level_buries(&spec->level, lifted) &&
            is_within_reach(lifted.foot) &&
            level_sweep(&spec->level, lifted, vec(0, -most_lift, 0), &hit))
            at->y += most_lift * (1 - hit.share);
    }
}

static void check_starts(const ArenaSpec *spec, Faults *faults) {
    char place[2 * MAX_ID];
    for (uint32_t i = 0; i < spec->spawn_count; i++) {
        Vec3 at = spec->spawns[i];
        snprintf(place, sizeof place, "spawns[%u]", i);
        report_start(
            faults, place, "a player", at,
            is_out_of_bounds(spec, at)
                ? "outside the bounds"
                : fault_of_start(spec,
                                 capsule_obstacle(
                                     mover_shape(&(Mover){at, .height = spec->values.height}), 0)));
    }
    for (size_t i = 0; i < arena_count(spec, PIECE_BODY); i++) {
        const Piece *body = &arena_pieces(spec, PIECE_BODY)[i];
        name_place_of_body(spec, i, place, sizeof place);
        report_start(faults, place, body->is_crate ? "a crate" : "a ball", body->at,
                     fault_of_start(spec, body_shape(body, body->at, body->yaw)));
    }
}

/* JSON states tell bodies apart by name. */
static void check_body_names(const ArenaSpec *spec, Faults *faults) {
    for (size_t i = 0; i < arena_count(spec, PIECE_BODY); i++) {
        const char *name = arena_pieces(spec, PIECE_BODY)[i].name;
        const char *rest =
            strncmp(name, "player", strlen("player")) == 0 ? name + strlen("player") : NULL;
        char place[32];
        size_t balls = arena_count(spec, PIECE_BODY) - arena_count(spec, PIECE_CRATE);
        snprintf(place, sizeof place, "%s[%zu].name", i < balls ? "bodies" : "crates",
                 i < balls ? i : i - balls);
        if (rest && rest[strspn(rest, "0123456789")] == 0)
            faults_add(faults, place, "found \"%s\", expected a name that is not a player's", name);
    }
}

ArenaSpec *arena_load(const JsonValue *file) {
    ArenaSpec *spec = calloc(1, sizeof *spec);
    if (!spec) return NULL;
    size_t faults_before = file->faults->count;
    read_player(spec, file);
    read_bounds(spec, file);
    read_spawns(spec, file);
    JsonValue needs = json_field(file, "needs_players");
    JsonValue players = json_field(file, "players");
    Faults told_already = {0};
    players.faults = &told_already;
    spec->needs_players = json_uint(&needs, 1, json_uint(&players, 1, MAX_MOVERS, MAX_MOVERS), 1);
    buffer_free(&told_already.lines);
    if (!level_read(&spec->level, file, ARENA_PIECES)) {
        arena_unload(spec);
        return NULL;
    }
    if (file->faults->count > faults_before) return spec;
    if (controller_walks(spec->controller)) lift_spawns(spec);
    check_starts(spec, file->faults);
    check_body_names(spec, file->faults);
    return spec;
}

void arena_unload(ArenaSpec *spec) {
    level_free(&spec->level);
    free(spec);
}

void arena_write(const ArenaSpec *spec, cJSON *file) {
    const ParameterTable *table = &controller_parameters[spec->controller];
    cJSON_AddNumberToObject(file, "needs_players", spec->needs_players);
    cJSON *player = cJSON_AddObjectToObject(file, "player");
    cJSON_AddStringToObject(player, "controller", table->name);
    parameters_write(table, &spec->values, player);
    if (spec->has_bounds) {
        cJSON *bounds = cJSON_AddObjectToObject(file, "bounds");
        json_add_flat_vector(bounds, "min", spec->bounds.low);
        json_add_flat_vector(bounds, "max", spec->bounds.high);
    } else {
        cJSON_AddNullToObject(file, "bounds");
    }
    cJSON *spawns = cJSON_AddArrayToObject(file, "spawns");
    for (size_t i = 0; spawns && i < spec->spawn_count; i++)
        cJSON_AddItemToArray(spawns, json_create_vector(spec->spawns[i]));
    level_write(&spec->level, file);
}
