#include "client/window/views/arena/occlusion.h"

static Capsule ball_about(Vec3 centre, double radius) {
    return sphere_on(vec_along(centre, VEC_UP, -radius), radius);
}

double clear_share(const ArenaSpec *spec, const Picture *picture, Vec3 from, Vec3 to,
                   double radius) {
    const Door *doors = ((const Arena *)picture->after)->progress.doors;
    Capsule ball = ball_about(from, radius);
    Vec3 move = vec_sub(to, from);
    Hit hit;
    double share = level_sweep(&spec->level, ball, move, &hit) ? hit.share : 1;
    for (uint32_t i = 0; i < arena_count(spec, PIECE_DOOR); i++) {
        Obstacle door = box_obstacle(&arena_pieces(spec, PIECE_DOOR)[i].box, 0);
        if (!door_is_open(&doors[i], (uint32_t)picture->tick) && sweep(&door, ball, move, &hit))
            share = fmin(share, hit.share);
    }
    return share;
}

double share_clear_of_crates(const ArenaSpec *spec, const Picture *picture, Vec3 from, Vec3 to,
                             double radius) {
    double share = 1;
    for (size_t i = MAX_MOVERS; i < picture->shown_count; i++) {
        const Piece *body = &arena_pieces(spec, PIECE_BODY)[i - MAX_MOVERS];
        const Pose *pose = &picture->shown[i].pose;
        if (!body->is_crate) continue;
        Obstacle crate = body_shape(body, pose->position, pose->yaw);
        Hit hit;
        if (sweep(&crate, ball_about(from, radius), vec_sub(to, from), &hit))
            share = fmin(share, hit.share);
    }
    return share;
}
