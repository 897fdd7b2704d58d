#include "client/window/views/arena/scenery.h"

#include "client/window/views/arena/decals.h"
#include "client/window/views/arena/draw_context.h"
#include "client/window/views/arena/enclosure.h"
#include "client/window/views/arena/garden.h"
#include "common/motion/units.h"

enum { MOST_TILES_ACROSS = 48 };

/* In metres. The wall stands a hair further out than a mover reaches, so that a solid in the same
 * place hides it cleanly. */
static const double WALL_OUT = MOVER_RADIUS + 0.01, WALL_THICKNESS = 0.36, WALL_HEIGHT = 0.42;
static const double OPEN_MARGIN = 0.1, LEAST_OPEN_REACH = 6, SEA_DEPTH = 2.5;

/* Further down than anyone falls, so that no eye goes under. */
static const double SEA_DEPTH_FOR_WALKERS = 32;

static double lowest_spawn(const ArenaSpec *spec) {
    double lowest = INFINITY;
    for (uint32_t i = 0; i < spec->spawn_count; i++) lowest = fmin(lowest, spec->spawns[i].y);
    return lowest;
}

static Region region_of(const ArenaSpec *spec) {
    Extent all = spec->level.extent;
    for (uint32_t i = 0; i < spec->spawn_count; i++)
        all = extents_joined(all, capsule_extent(sphere_on(spec->spawns[i], MOVER_RADIUS)));
    double margin = WALL_OUT + WALL_THICKNESS, bottom = lowest_spawn(spec);
    Extent across = spec->bounds;
    if (!spec->has_bounds) {
        double size = fmax(all.high.x - all.low.x, all.high.z - all.low.z);
        across = all;
        margin = fmax(OPEN_MARGIN, LEAST_OPEN_REACH - size / 2);
    }
    return (Region){
        v3(across.low.x - margin, spec->level.has_floor ? bottom : bottom - 1,
           across.low.z - margin),
        v3(across.high.x + margin, fmin(all.high.y, bottom + 3), across.high.z + margin)};
}

static void add_bounds(Model *model, const ArenaSpec *spec) {
    double foot = spec->level.has_floor ? 0 : lowest_spawn(spec) - WALL_HEIGHT / 2;
    double half_height = (lowest_spawn(spec) + WALL_HEIGHT - foot) / 2, thick = WALL_THICKNESS / 2;
    Vec3 middle = vec_lerp(spec->bounds.low, spec->bounds.high, 0.5);
    double x = spec->bounds.high.x - middle.x + WALL_OUT + thick,
           z = spec->bounds.high.z - middle.z + WALL_OUT + thick;
    middle.y = foot + half_height;
    for (int side = -1; side <= 1; side += 2) {
        const Box boxes[] = {
            {vec(side * x, 0, 0), vec(thick, half_height, z), BASIS_UNTURNED},
            {vec(0, 0, side * z), vec(x, half_height, thick), BASIS_UNTURNED},
            {vec(side * x, 0.05, z), vec(thick + 0.05, half_height + 0.05, thick + 0.05),
             BASIS_UNTURNED},
            {vec(side * x, 0.05, -z), vec(thick + 0.05, half_height + 0.05, thick + 0.05),
             BASIS_UNTURNED},
        };
        for (size_t i = 0; i < COUNT_OF(boxes); i++) {
            Box box = boxes[i];
            box.centre = vec_add(box.centre, middle);
            model_block(model, &box, rgb(i < 2 ? 0xD8CDB8 : 0xC2B49A));
        }
    }
}

/* Chequered, along the lines of the grid. It lies just under anything else that is at y = 0. */
static void add_court(Model *model, Region court) {
    vec3s size = glms_vec3_sub(court.high, court.low);
    double tile = ceilf(fmaxf(size.x, size.z) / MOST_TILES_ACROSS);
    for (int row = (int)floor(court.low.z / tile); row * tile < court.high.z; row++) {
        for (int column = (int)floor(court.low.x / tile); column * tile < court.high.x; column++) {
            vec3s low = v3(fmax(column * tile, court.low.x), -COAT / 2,
                           fmax(row * tile, court.low.z)),
                  high = v3(fmin((column + 1) * tile, court.high.x), -COAT / 2,
                            fmin((row + 1) * tile, court.high.z));
            mark_rectangle(model, glms_mat4_identity(), low, high,
                           rgb((row + column) % 2 ? 0x93A9AE : 0x9AB0B4));
        }
    }
}

static Mesh build_plain(double height, double reach, vec3s colour) {
    Model model = {0};
    mark_ring(&model, glms_translate_make(v3(0, height, 0)), 0, reach, 4, colour);
    return mesh_from(&model);
}

void arena_scenery_build(ArenaScenery *scenery, const ArenaSpec *spec) {
    *scenery = (ArenaScenery){.region = region_of(spec)};
    Model walls = {0}, paving = {0};
    solids_build(&scenery->solids, spec, lowest_spawn(spec) + COAT);
    if (spec->has_bounds) add_bounds(&walls, spec);
    if (spec->level.has_floor) add_court(&paving, scenery->region);
    scenery->walls = mesh_from(&walls);
    scenery->paving = mesh_from(&paving);

    /* The lawn laps over the court's edge, so that no crack shows. */
    Region clearing = {moved(scenery->region.low, 0.1, 0, 0.1),
                       moved(scenery->region.high, -0.1, 0, -0.1)};
    if (!spec->level.has_floor) {
        double depth = is_at_eye_level(spec) ? SEA_DEPTH_FOR_WALKERS : SEA_DEPTH;
        scenery->sea = build_plain(spec->level.extent.low.y - depth, 2 * WORLD_REACH, v3(1, 0, 0));
    } else if (players_are_enclosed(spec, scenery->region)) {
        scenery->lawn = lawn_build(clearing, false);
        scenery->garden = garden_build(clearing);
    } else {
        scenery->meadow = build_plain(-3 * COAT, 1, rgb(0x94B565));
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

void arena_scenery_compose(const ArenaScenery *scenery, const ArenaSpec *spec, Stage *stage) {
    solids_compose(&scenery->solids, spec, stage);
    mat4s in_place = glms_mat4_identity();
    stage_add(stage, (Prop){&scenery->walls, .pose = in_place});
    stage_add(stage, (Prop){&scenery->paving, in_place, .has_grid = true, .casts_no_shadow = true});
    if (scenery->sea.array) stage->water = &scenery->sea;
    if (scenery->garden.array) {
        stage_add(stage, (Prop){&scenery->garden, in_place, .casts_no_shadow = true,
                                .is_outskirts = true});
        lawn_compose_surroundings(&scenery->lawn, stage);
    }
    if (!scenery->meadow.array) return;
    vec3s beneath = v3(stage->camera.eye.x, 0, stage->camera.eye.z);
    stage_add(stage, (Prop){&scenery->meadow,
                            widened(glms_translate_make(beneath), stage->camera.far_plane),
                            .casts_no_shadow = true, .has_grid = true});
}
