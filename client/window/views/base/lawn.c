#include "client/window/views/base/lawn.h"

#include "client/window/views/base/nature.h"

enum {
    SIDES = 48,
    RINGS = 14,
    VERGE_RINGS = 2,
    TREES = 60,
    NEAR_TREES = 16,
    MOUNTAINS = 30,
    HORIZON = 330
};

/* The rings start as the clearing's rectangle, and get rounder further out. */
vec3s lawn_around(Bounds clearing, double fraction, double out) {
    vec3s middle = v3_lerp(clearing.low, clearing.high, 0.5),
          half = glms_vec3_sub(clearing.high, middle);
    double x = cos(2 * PI * fraction), z = sin(2 * PI * fraction), larger = fmax(fabs(x), fabs(z));
    return v3(middle.x + x * (half.x / larger + out), 0, middle.z + z * (half.z / larger + out));
}

static vec3s land_corner(Bounds clearing, uint32_t side, uint32_t ring) {
    side %= SIDES;
    if (ring == 0) return lawn_around(clearing, (double)side / SIDES, 0);
    double steps = ring + 0.5 * (hash_random(side, ring) - 0.5);
    return lawn_around(clearing, (side + 0.5 * (hash_random(ring, side + 99) - 0.5)) / SIDES,
                       1.5 * steps + HORIZON * pow(steps / RINGS, 4));
}

static void add_land(MeshBuilder *verge, MeshBuilder *land, Bounds clearing) {
    for (uint32_t ring = 0; ring < RINGS; ring++) {
        MeshBuilder *model = ring < VERGE_RINGS ? verge : land;
        for (uint32_t side = 0; side < SIDES; side++) {
            vec3s corners[4];
            for (uint32_t i = 0; i < 4; i++)
                corners[i] = land_corner(clearing, side + i % 2, ring + i / 2);
            for (uint32_t half = 0; half < 2; half++)
                mesh_add_facet(model, corners[half], corners[half + 1], corners[half + 2],
                               v3(0, 1, 0),
                               grass_colour(corners[half], hash_random(ring * SIDES + side, half)));
        }
    }
}

/* The clearing is a triangle fan that shares the land's corners, so that no crack shows. */
static void add_clearing(MeshBuilder *model, Bounds clearing, vec3s colour) {
    vec3s middle = v3_lerp(clearing.low, clearing.high, 0.5);
    middle.y = 0;
    for (uint32_t side = 0; side < SIDES; side++)
        mesh_add_facet(model, middle, land_corner(clearing, side, 0),
                       land_corner(clearing, side + 1, 0), v3(0, 1, 0), colour);
}

static void add_trees(MeshBuilder *near, MeshBuilder *far, Bounds clearing) {
    for (uint32_t i = 0; i < TREES; i++) {
        RandomSequence sequence = {i, 0};
        double fraction = fmod(i * 0.618034, 1), out = 9 + 75 * pow((double)i / TREES, 1.6);
        /* The default camera is towards -Z, and no tree should stand in front of it. */
        double in_front = fmax(-sin(2 * PI * fraction), 0);
        out += in_front * 1.5 * glms_vec3_distance(clearing.low, clearing.high);
        nature_add_tree(i < NEAR_TREES ? near : far, lawn_around(clearing, fraction, out),
                        &sequence);
    }
}

static void add_mountains(MeshBuilder *model, Bounds clearing) {
    for (uint32_t i = 0; i < MOUNTAINS; i++) {
        RandomSequence sequence = {1000 + i, 0};
        double height = sequence_next(&sequence, 9, 19),
               radius = height * sequence_next(&sequence, 3, 4.2);
        vec3s foot = lawn_around(clearing, (i + sequence_next(&sequence, 0, 0.6)) / MOUNTAINS,
                                 HORIZON - sequence_next(&sequence, 0, 50));
        mesh_add_cone(model,
                      matrix_trs(v3_offset(foot, 0, height - 4, 0), sequence_rotation(&sequence),
                                 v3(radius, height, radius)),
                      0, rgb(0x5F7F86));
    }
}

Lawn lawn_build(Bounds clearing, bool is_paved) {
    MeshBuilder floor = {0}, verge = {0}, land = {.faceted = true}, trees = {.faceted = true};
    add_clearing(&floor, clearing, rgb(is_paved ? 0xDDD6C3 : 0x9CBD6C));
    add_trees(&trees, &land, clearing);
    add_mountains(&land, clearing);
    add_land(&verge, &land, clearing);
    return (Lawn){mesh_build(&floor), mesh_build(&verge), mesh_build(&land), mesh_build(&trees)};
}

void lawn_free(Lawn *lawn) {
    mesh_free(&lawn->clearing);
    mesh_free(&lawn->verge);
    mesh_free(&lawn->land);
    mesh_free(&lawn->trees);
}

void lawn_draw(const Lawn *lawn, DrawList *list) {
    draw_list_add(list, (DrawItem){&lawn->clearing, glms_mat4_identity(), .casts_no_shadow = true,
                                   .has_grid = true});
    lawn_draw_surroundings(lawn, list);
}

void lawn_draw_surroundings(const Lawn *lawn, DrawList *list) {
    mat4s in_place = glms_mat4_identity();
    draw_list_add(list, (DrawItem){&lawn->trees, .pose = in_place});
    draw_list_add(list, (DrawItem){&lawn->verge, in_place, .casts_no_shadow = true});
    draw_list_add(list,
                  (DrawItem){&lawn->land, in_place, .casts_no_shadow = true, .is_distant = true});
}
