#include "client/window/views/arena/view.h"

#include "client/window/views/parts/lawn.h"
#include "client/window/views/parts/orbit_camera.h"
#include "client/window/views/parts/palette.h"
#include "client/window/views/parts/shapes.h"
#include "common/arena/arena.h"

#include <stdlib.h>

typedef struct {
    const ArenaSpec *spec;
    Region region;
    Lawn lawn;
    Shapes shapes;
    OrbitCamera camera;
} Playground;

static vec3s point_of(Vec3 v) {
    return v3(v.x, v.y, v.z);
}

static void *create(const Scene *scene) {
    Playground *ground = calloc(1, sizeof *ground);
    if (!ground) return NULL;
    const ArenaSpec *spec = ground->spec = scene->spec;
    Extent extent = spec->has_bounds ? spec->bounds : spec->level.extent;
    ground->region =
        (Region){moved(point_of(extent.low), -1, 0, -1), moved(point_of(extent.high), 1, 1, 1)};
    ground->lawn = lawn_build(ground->region, true);
    ground->shapes = shapes_build();
    ground->camera = orbit_camera_make(0, 55, 20);
    return ground;
}

static void destroy(void *self) {
    Playground *ground = self;
    lawn_free(&ground->lawn);
    shapes_free(&ground->shapes);
    free(ground);
}

static void compose(void *self, const ViewMoment *moment, Stage *stage) {
    Playground *ground = self;
    orbit_camera_frame(&ground->camera, ground->region, moment, stage->camera.aspect);
    orbit_camera_aim(&ground->camera, moment, stage);
    for (uint32_t i = 0; i < moment->picture.shown_count; i++) {
        const Pose *pose = &moment->picture.shown[i].pose;
        double radius = i < MAX_MOVERS
                            ? MOVER_RADIUS
                            : arena_pieces(ground->spec, PIECE_BODY)[i - MAX_MOVERS].radius;
        vec3s centre = moved(point_of(pose->position), 0, radius, 0);
        if (pose->is_present)
            stage_add(stage, (Prop){&ground->shapes.sphere, placed(centre, cube_of(radius)),
                                    .tint = seat_colour(i)});
    }
    lawn_compose(&ground->lawn, stage);
}

static Wish wish(void *self, const ViewMoment *moment, Ui *ui) {
    (void)self, (void)moment;
    HeldKeys keys = ui_held_keys(ui);
    return (Wish){keys.x, keys.z, .from_keys = true};
}

const View arena_window_view = {
    .kind = "arena",
    .keys = "WASD or the arrows steer.",
    .create = create,
    .destroy = destroy,
    .compose = compose,
    .wish = wish,
};
