#include "client/window/views/arena/world/particles.h"

#include "client/window/views/arena/world/decals.h"

enum { SPARKS = 9 };

static const double LIFETIME = 0.55;

void particles_build(Particles *particles) {
    MeshBuilder model = {0};
    decal_ring(&model, glms_mat4_identity(), 0.86, 1, CIRCLE_SIDES, v3_splat(1));
    particles->ring = mesh_build(&model);
    mesh_add_box(&model, glms_mat4_identity(), v3_splat(1));
    particles->spark = mesh_build(&model);
}

void particles_free(Particles *particles) {
    mesh_free(&particles->ring);
    mesh_free(&particles->spark);
}

void particles_add(Particles *particles, Burst burst) {
    particles->recent[particles->count++ % MAX_BURSTS] = burst;
}

static void add_sparks(const Particles *particles, const Burst *burst, double age, DrawList *list) {
    for (uint32_t i = 0; i < SPARKS; i++) {
        double around = 2 * PI * (i + hash_random(i, 1)) / SPARKS;
        double out = burst->radius * age * (2 - age) * (0.6 + 0.5 * hash_random(i, 2));
        vec3s at =
            v3_offset(burst->at, out * cos(around),
                      0.4 + (2 + 2 * hash_random(i, 3)) * age * (1.1 - age), out * sin(around));
        draw_list_add(
            list,
            (DrawItem){&particles->spark,
                       matrix_trs(at, v3_splat(400 * age + 50 * i), v3_splat(0.1 * (1.05 - age))),
                       .casts_no_shadow = true, .tint = i % 3 ? burst->colour : v3_splat(1),
                       .emission = 0.8});
    }
}

void particles_draw(const Particles *particles, double seconds, DrawList *list) {
    for (size_t i = 0; i < particles->count && i < MAX_BURSTS && !list->reduces_motion; i++) {
        const Burst *burst = &particles->recent[i];
        double age = (seconds - burst->began_at) / LIFETIME;
        if (age >= 1) continue;
        double radius = burst->radius * (1 - 0.7 * pow(1 - age, 3));
        draw_list_add(list, (DrawItem){&particles->ring,
                                       matrix_ts(v3_offset(burst->at, 0, 0.1, 0), v3_splat(radius)),
                                       .casts_no_shadow = true, .tint = burst->colour,
                                       .transparency = 0.1 + 0.9 * age, .emission = 1});
        if (burst->has_sparks) add_sparks(particles, burst, age, list);
    }
}
