#include "client/window/views/arena/scenery.h"

#include "client/window/views/arena/decals.h"
#include "client/window/views/arena/draw_context.h"
#include "client/window/views/arena/enclosure.h"
#include "client/window/views/arena/garden.h"
#include "common/math/units.h"

enum { MAX_TILES_ACROSS = 48 };

/* In metres. The wall stands a hair further out than a mover reaches, so that a solid in the same
 * place hides it cleanly. */
static const double WALL_OUT = MOVER_RADIUS + 0.01, WALL_THICKNESS = 0.36, WALL_HEIGHT = 0.42;
static const double OPEN_MARGIN = 0.1, MIN_OPEN_REACH = 6, SEA_DEPTH = 2.5;

/* Further down than anyone falls, so that no eye goes under. */
static const double SEA_DEPTH_FOR_WALKERS = 32;

static double lowest_spawn(const ArenaSpec *spec) {
    double lowest = INFINITY;
    for (uint32_t i = 0; i < spec->spawn_count; i++) lowest = fmin(lowest, spec->spawns[i].y);
    return lowest;
}

static Bounds region_of(const ArenaSpec *spec) {
    Aabb all = spec->level.aabb;
    for (uint32_t i = 0; i < spec->spawn_count; i++)
        all = aabb_union(all, capsule_aabb(sphere_at_foot(spec->spawns[i], MOVER_RADIUS)));
    double margin = WALL_OUT + WALL_THICKNESS, bottom = lowest_spawn(spec);
    Aabb across = spec->bounds;
    if (!spec->has_bounds) {
        double size = fmax(all.max.x - all.min.x, all.max.z - all.min.z);
        across = all;
        margin = fmax(OPEN_MARGIN, MIN_OPEN_REACH - size / 2);
    }
    return (Bounds){v3(across.min.x - margin, spec->level.has_floor ? bottom : bottom - 1,
                       across.min.z - margin),
                    v3(across.max.x + margin, fmin(all.max.y, bottom + 3), across.max.z + margin)};
}

static void add_bounds(MeshBuilder *model, const ArenaSpec *spec) {
    double foot = spec->level.has_floor ? 0 : lowest_spawn(spec) - WALL_HEIGHT / 2;
    double half_height = (lowest_spawn(spec) + WALL_HEIGHT - foot) / 2, thick = WALL_THICKNESS / 2;
    Vec3 middle = vec_lerp(spec->bounds.min, spec->bounds.max, 0.5);
    double x = spec->bounds.max.x - middle.x + WALL_OUT + thick,
           z = spec->bounds.max.z - middle.z + WALL_OUT + thick;
    middle.y = foot + half_height;
    for (int side = -1; side <= 1; side += 2) {
        const Box boxes[] = {
            {vec(side * x, 0, 0), vec(thick, half_height, z), BASIS_IDENTITY},
            {vec(0, 0, side * z), vec(x, half_height, thick), BASIS_IDENTITY},
            {vec(side * x, 0.05, z), vec(thick + 0.05, half_height + 0.05, thick + 0.05),
             BASIS_IDENTITY},
            {vec(side * x, 0.05, -z), vec(thick + 0.05, half_height + 0.05, thick + 0.05),
             BASIS_IDENTITY},
        };
        for (size_t i = 0; i < COUNT_OF(boxes); i++) {
            Box box = boxes[i];
            box.centre = vec_add(box.centre, middle);
            mesh_add_block(model, &box, rgb(i < 2 ? 0xD8CDB8 : 0xC2B49A));
        }
    }
}

/* Chequered, along the lines of the grid. It lies just under anything else that is at y = 0. */
static void add_court(MeshBuilder *model, Bounds court) {
    vec3s size = glms_vec3_sub(court.high, court.low);
    double tile = ceilf(fmaxf(size.x, size.z) / MAX_TILES_ACROSS);
    for (int row = (int)floor(court.low.z / tile); row * tile < court.high.z; row++) {
        for (int column = (int)floor(court.low.x / tile); column * tile < court.high.x; column++) {
            vec3s low = v3(fmax(column * tile, court.low.x), -DECAL_GAP / 2,
                           fmax(row * tile, court.low.z)),
                  high = v3(fmin((column + 1) * tile, court.high.x), -DECAL_GAP / 2,
                            fmin((row + 1) * tile, court.high.z));
            decal_rectangle(model, glms_mat4_identity(), low, high,
                            rgb((row + column) % 2 ? 0x93A9AE : 0x9AB0B4));
        }
    }
}

static Mesh build_plain(double height, double reach, vec3s colour) {
    MeshBuilder model = {0};
    decal_ring(&model, glms_translate_make(v3(0, height, 0)), 0, reach, 4, colour);
    return mesh_build(&model);
}

void arena_scenery_build(ArenaScenery *scenery, const ArenaSpec *spec) {
    *scenery = (ArenaScenery){.region = region_of(spec)};
    MeshBuilder walls = {0}, paving = {0};
    solids_build(&scenery->solids, spec, lowest_spawn(spec) + DECAL_GAP);
    if (spec->has_bounds) add_bounds(&walls, spec);
    if (spec->level.has_floor) add_court(&paving, scenery->region);
    scenery->walls = mesh_build(&walls);
    scenery->paving = mesh_build(&paving);

    /* The lawn laps over the court's edge, so that no crack shows. */
    Bounds clearing = {v3_offset(scenery->region.low, 0.1, 0, 0.1),
                       v3_offset(scenery->region.high, -0.1, 0, -0.1)};
    if (!spec->level.has_floor) {
        double depth = is_walking_arena(spec) ? SEA_DEPTH_FOR_WALKERS : SEA_DEPTH;
        scenery->sea = build_plain(spec->level.aabb.min.y - depth, 2 * WORLD_LIMIT, v3(1, 0, 0));
    } else if (players_are_enclosed(spec, scenery->region)) {
        scenery->lawn = lawn_build(clearing, false);
        scenery->garden = garden_build(clearing);
    } else {
        scenery->meadow = build_plain(-3 * DECAL_GAP, 1, rgb(0x94B565));
    }
}

void arena_scenery_free(ArenaScenery *scenery) {
    solids_free(&scenery->solids);
    mesh_free(&scenery->walls);
    mesh_free(&scenery->paving);
    mesh_free(&scenery->garden);
    mesh_free(&scenery->meadow);
    mesh_free(&scenery->sea);
    lawn_free(&scenery->lawn);
}

void arena_scenery_draw(const ArenaScenery *scenery, const ArenaSpec *spec, DrawList *draw_list) {
    solids_draw(&scenery->solids, spec, draw_list);
    mat4s in_place = glms_mat4_identity();
    draw_list_add(draw_list, (DrawItem){&scenery->walls, .pose = in_place});
    draw_list_add(draw_list, (DrawItem){&scenery->paving, in_place, .has_grid = true,
                                        .casts_no_shadow = true});
    if (scenery->sea.array) draw_list->water = &scenery->sea;
    if (scenery->garden.array) {
        draw_list_add(draw_list, (DrawItem){&scenery->garden, in_place, .casts_no_shadow = true,
                                            .is_distant = true});
        lawn_draw_surroundings(&scenery->lawn, draw_list);
    }
    if (!scenery->meadow.array) return;
    vec3s beneath = v3(draw_list->camera.eye.x, 0, draw_list->camera.eye.z);
    draw_list_add(draw_list, (DrawItem){&scenery->meadow,
                                        matrix_scale_xz(glms_translate_make(beneath),
                                                        draw_list->camera.far_plane),
                                        .casts_no_shadow = true, .has_grid = true});
}
