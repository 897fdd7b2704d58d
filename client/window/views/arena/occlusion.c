#include "client/window/views/arena/occlusion.h"

static Capsule ball_about(Vec3 centre, double radius) {
    return sphere_at_foot(vec_mul_add(centre, VEC_UP, -radius), radius);
}

double sweep_level_and_doors(const ArenaSpec *spec, const RenderState *render, Vec3 from, Vec3 to,
                             double radius) {
    const Door *doors = ((const ArenaState *)render->after)->progress.doors;
    Capsule ball = ball_about(from, radius);
    Vec3 move = vec_sub(to, from);
    Hit hit;
    double share = level_sweep(&spec->level, ball, move, &hit) ? hit.fraction : 1;
    for (uint32_t i = 0; i < arena_count(spec, PIECE_DOOR); i++) {
        Collider door = box_collider(&arena_pieces(spec, PIECE_DOOR)[i].box, 0);
        if (!door_is_open(&doors[i], (uint32_t)render->tick) && sweep(&door, ball, move, &hit))
            share = fmin(share, hit.fraction);
    }
    return share;
}

double sweep_crates(const ArenaSpec *spec, const RenderState *render, Vec3 from, Vec3 to,
                    double radius) {
    double share = 1;
    for (size_t i = MAX_MOVERS; i < render->pose_count; i++) {
        const Piece *body = &arena_pieces(spec, PIECE_BODY)[i - MAX_MOVERS];
        const Pose *pose = &render->poses[i].pose;
        if (!body->is_crate) continue;
        Collider crate = body_collider(body, pose->position, pose->yaw);
        Hit hit;
        if (sweep(&crate, ball_about(from, radius), vec_sub(to, from), &hit))
            share = fmin(share, hit.fraction);
    }
    return share;
}
