#include "client/window/views/arena/particles.h"

#include "client/window/views/arena/decals.h"

enum { SPARKS = 9 };

static const double LIFETIME = 0.55;

void bursts_build(Bursts *bursts) {
    Model model = {0};
    mark_ring(&model, glms_mat4_identity(), 0.86, 1, ROUND, cube_of(1));
    bursts->ring = mesh_from(&model);
    model_box(&model, glms_mat4_identity(), cube_of(1));
    bursts->spark = mesh_from(&model);
}

void bursts_free(Bursts *bursts) {
    mesh_free(&bursts->ring);
    mesh_free(&bursts->spark);
}

void bursts_add(Bursts *bursts, Burst burst) {
    bursts->recent[bursts->count++ % MOST_BURSTS] = burst;
}

static void add_sparks(const Bursts *bursts, const Burst *burst, double age, Stage *stage) {
    for (uint32_t i = 0; i < SPARKS; i++) {
        double around = 2 * PI * (i + scatter(i, 1)) / SPARKS;
        double out = burst->radius * age * (2 - age) * (0.6 + 0.5 * scatter(i, 2));
        vec3s at = moved(burst->at, out * cos(around),
                         0.4 + (2 + 2 * scatter(i, 3)) * age * (1.1 - age), out * sin(around));
        stage_add(stage, (Prop){&bursts->spark,
                                posed(at, cube_of(400 * age + 50 * i), cube_of(0.1 * (1.05 - age))),
                                .casts_no_shadow = true, .tint = i % 3 ? burst->colour : cube_of(1),
                                .self_lit = 0.8});
    }
}

void bursts_compose(const Bursts *bursts, double seconds, Stage *stage) {
    for (size_t i = 0; i < bursts->count && i < MOST_BURSTS && !stage->is_calm; i++) {
        const Burst *burst = &bursts->recent[i];
        double age = (seconds - burst->began_at) / LIFETIME;
        if (age >= 1) continue;
        double radius = burst->radius * (1 - 0.7 * pow(1 - age, 3));
        stage_add(stage, (Prop){&bursts->ring, placed(moved(burst->at, 0, 0.1, 0), cube_of(radius)),
                                .casts_no_shadow = true, .tint = burst->colour,
                                .transparency = 0.1 + 0.9 * age, .self_lit = 1});
        if (burst->has_sparks) add_sparks(bursts, burst, age, stage);
    }
}
