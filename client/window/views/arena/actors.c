#include "client/window/views/arena/actors.h"

#include "client/window/views/arena/markings.h"
#include "client/window/views/parts/palette.h"

/* In seconds. */
static const double TRAIL_LIFETIME = 1.3, ARRIVAL = 0.4, REELING = 0.7, RECENT = 0.04;
static const double LEAST_BETWEEN_JOLTS = 0.2;

enum { OUTLINE_SIDES = 20, TOWARDS_THE_CAMERA = 180, CROWD = 5 };

void actors_build(Actors *actors, const ArenaSpec *spec) {
    actors->figures = figures_build(spec->controller);
    Model halo = {0};
    mark_ring(&halo, glms_mat4_identity(), 0.66, 0.77, ROUND, cube_of(1));
    mark_ring(&halo, glms_mat4_identity(), 0.77, 0.81, ROUND, rgb(0x3B4D57));
    actors->halo = mesh_from(&halo);
}

void actors_free(Actors *actors) {
    figures_free(&actors->figures);
    mesh_free(&actors->halo);
}

uint32_t actors_count_players(const Actors *actors) {
    uint32_t count = 0;
    for (uint32_t seat = 0; seat < MAX_MOVERS; seat++) count += actors->all[seat].is_present;
    return count;
}

static vec3s colour_of(const ArenaSpec *spec, uint32_t index) {
    return index < MAX_MOVERS ? seat_colour(index)
                              : rgb(arena_pieces(spec, PIECE_BODY)[index - MAX_MOVERS].colour);
}

static void arrive(Actor *actor, uint32_t index, const Pose *pose, const Frame *frame) {
    *actor = (Actor){
        .is_present = true,
        .warps = pose->warps,
        .foot = point_of(pose->position),
        .radius = index < MAX_MOVERS
                      ? MOVER_RADIUS
                      : arena_pieces(frame->spec, PIECE_BODY)[index - MAX_MOVERS].radius,
        .arrived_at = frame->is_first ? frame->seconds - ARRIVAL : frame->seconds,
        .roll = glms_quatv(0.7F + (float)index, v3(1, 0.3, 0.6)),
        .yaw = TOWARDS_THE_CAMERA,
        .recent_velocity = point_of(vec_flat(pose->velocity)),
    };
    if (!frame->is_first)
        bursts_add(frame->bursts,
                   (Burst){actor->foot, cube_of(1), 3 * actor->radius, .began_at = frame->seconds});
}

/* A jolt is more than steering and friction could have done in the time. */
static void feel_jolts(Actor *actor, const Frame *frame) {
    const MoverValues *values = &((const Arena *)frame->picture->after)->values;
    double own = frame->spec->controller == CONTROLLER_SPHERE
                     ? 1.5 * values->max_acceleration
                     : fmax(values->acceleration, 3 * values->speed) + values->friction;
    vec3s change = glms_vec3_sub(actor->velocity, actor->recent_velocity);
    actor->is_jolted = glms_vec3_norm(change) > 0.8 + own * (frame->step + RECENT) &&
                       frame->seconds - actor->jolted_at > LEAST_BETWEEN_JOLTS;
    if (actor->is_jolted) actor->jolt = change, actor->jolted_at = frame->seconds;
    actor->recent_velocity = blend(actor->recent_velocity, actor->velocity, closing(frame, RECENT));
}

static void move(Actor *actor, const Pose *pose, const Frame *frame) {
    Vec3 gone = vec_flat(vec_sub(pose->position, vec_of(actor->foot)));
    double metres = vec_length(gone);
    actor->foot = point_of(pose->position);
    /* A game that is over keeps its velocities, but nothing is going anywhere. */
    actor->velocity = point_of(frame->progress->is_won ? VEC_ZERO : vec_flat(pose->velocity));
    actor->stride += metres;
    if (metres > SHORTEST_DIRECTION) {
        versors turn = glms_quatv((float)(metres / actor->radius),
                                  point_of(vec_unit(vec_cross(VEC_UP, gone))));
        actor->roll = glms_quat_normalize(glms_quat_mul(turn, actor->roll));
    }
    feel_jolts(actor, frame);

    double wanted_yaw = frame->progress->is_won ? TOWARDS_THE_CAMERA : actor->yaw;
    if (glms_vec3_norm(actor->velocity) > 0.2)
        wanted_yaw = arctangent(actor->velocity.x, actor->velocity.z);
    actor->yaw += degrees_between(actor->yaw, wanted_yaw) * closing(frame, 0.08);
    vec3s lean = point_of(vec_limit(vec_scale(vec_of(actor->velocity), 0.055), 0.35));
    actor->lean = blend(actor->lean, lean, closing(frame, 0.09));
}

void actors_follow(Actors *actors, const Frame *frame) {
    for (uint32_t i = 0; i < MAX_MOVERS + arena_count(frame->spec, PIECE_BODY); i++) {
        Actor *actor = &actors->all[i];
        Pose pose = i < frame->picture->shown_count ? frame->picture->shown[i].pose : (Pose){0};
        bool goes_on =
            actor->is_present && pose.is_present && actor->warps == pose.warps && !frame->is_first;
        if (actor->is_present && !goes_on && !frame->is_first)
            bursts_add(frame->bursts, (Burst){actor->foot, colour_of(frame->spec, i),
                                              3 * actor->radius, true, frame->seconds});
        actor->is_present = pose.is_present;
        if (!pose.is_present) continue;
        if (!goes_on) arrive(actor, i, &pose, frame);
        move(actor, &pose, frame);
        if (i >= MAX_MOVERS) continue;
        Trail *trail = &actors->trails[i];
        if (frame->is_first || trail->lifetime == 0) *trail = (Trail){.lifetime = TRAIL_LIFETIME};
        if (!goes_on) trail_break(trail);
        trail_extend(trail, moved(actor->foot, 0, 0.03, 0), frame->game_seconds);
    }
}

/* It swells from nothing, to a little too much, and settles. */
static double size_of(const Actor *actor, const Frame *frame) {
    double left = 1 - fmin((frame->seconds - actor->arrived_at) / ARRIVAL, 1);
    return fmax(1 + left * left * (1.7 - 2.7 * left), 0.01);
}

/* Swings either side of 0, and dies away. */
static double reeling(const Actor *actor, const Frame *frame) {
    double age = (frame->seconds - actor->jolted_at) / REELING;
    if (age >= 1) return 0;
    return fmin(glms_vec3_norm(actor->jolt) / 6, 1) * pow(1 - age, 2) * sin(5 * PI * age);
}

static mat4s ball_pose(const Actor *actor, const Frame *frame) {
    double radius = actor->radius * size_of(actor, frame);
    return glms_quat_rotate(placed(moved(actor->foot, 0, radius, 0), cube_of(radius)), actor->roll);
}

static mat4s character_pose(const Actor *actor, const Frame *frame, double hop) {
    double reel = reeling(actor, frame), size = size_of(actor, frame);
    vec3s lean =
        glms_vec3_muladds(glms_vec3_normalize(actor->jolt), 0.7F * (float)reel, actor->lean);
    versors tilt = glms_quat_from_vecs(v3(0, 1, 0), glms_vec3_normalize(moved(lean, 0, 1, 0)));
    double wide = size * (1 + 0.2 * reel), tall = size * (1 - 0.25 * reel);
    return glms_mat4_mul(glms_quat_rotate(glms_translate_make(moved(actor->foot, 0, hop, 0)), tilt),
                         posed(cube_of(0), v3(0, actor->yaw, 0), v3(wide, tall, wide)));
}

static void add_player(const Actors *actors, uint32_t seat, const Frame *frame) {
    const Actor *actor = &actors->all[seat];
    const Figures *figures = &actors->figures;
    bool rolls = frame->spec->controller == CONTROLLER_SPHERE;
    double pace = sin(actor->stride * 4) * fmin(glms_vec3_norm(actor->lean) * 8, 1);
    double hop =
        frame->progress->is_won ? 0.35 * fabs(sin(frame->seconds * 6 + seat)) : 0.05 * fabs(pace);
    mat4s pose = rolls ? ball_pose(actor, frame) : character_pose(actor, frame, hop);
    stage_add(frame->stage, (Prop){&figures->trim, pose, .gloss = 0.6});
    stage_add(frame->stage, (Prop){&figures->coat, pose, .gloss = 0.9, .tint = seat_colour(seat)});
    for (int side = -1; side <= 1 && !rolls; side += 2)
        stage_add(frame->stage,
                  (Prop){&figures->foot,
                         glms_translate(pose, v3(side * 0.2, 0.03, side * 0.2 * pace)),
                         .casts_no_shadow = true});
    trail_compose(&actors->trails[seat],
                  (Stroke){seat_colour(seat), rolls ? 7 : 4, .transparency = rolls ? 0.1 : 0.4},
                  frame->stage);
}

static bool is_hidden(const Actor *actor, const Frame *frame) {
    const Level *level = &frame->spec->level;
    Vec3 centre = vec_of(actor_centre(actor));
    Vec3 sight = vec_sub(vec_of(frame->stage->camera.eye), centre);
    /* Nothing can be in the way above the level's top. */
    if (sight.y > 0)
        sight = vec_scale(sight, clamped((level->extent.high.y - centre.y) / sight.y, 0, 1));
    Capsule speck = sphere_on(centre, 0.01);
    Hit hit;
    for (uint32_t i = 0; i < arena_count(frame->spec, PIECE_DOOR); i++) {
        Obstacle door = box_obstacle(&arena_pieces(frame->spec, PIECE_DOOR)[i].box, 0);
        if (!door_is_open(&frame->progress->doors[i], (uint32_t)frame->picture->tick) &&
            sweep(&door, speck, sight, &hit))
            return true;
    }
    return level_sweep(level, speck, sight, &hit);
}

static void add_outline(const Actor *actor, vec3s colour, Stage *stage) {
    Vec3 centre = vec_of(actor_centre(actor));
    Vec3 sight = vec_sub(vec_of(stage->camera.eye), centre);
    Vec3 arm = vec_scale(vec_unit(vec_cross(sight, VEC_UP)), 1.15 * actor->radius);
    vec3s points[OUTLINE_SIDES + 1];
    for (int i = 0; i <= OUTLINE_SIDES; i++)
        points[i] = point_of(vec_add(centre, vec_rotate(arm, sight, 360.0 * i / OUTLINE_SIDES)));
    stage_path(stage, points, COUNT_OF(points), (Stroke){cube_of(1), 5.5, .on_top = true});
    stage_path(stage, points, COUNT_OF(points), (Stroke){colour, 3, .on_top = true});
}

void actors_compose(const Actors *actors, const Frame *frame) {
    for (uint32_t i = 0; i < MAX_MOVERS + arena_count(frame->spec, PIECE_BODY); i++) {
        const Actor *actor = &actors->all[i];
        if (!actor->is_present) continue;
        vec3s colour = colour_of(frame->spec, i);
        if (i < MAX_MOVERS)
            add_player(actors, i, frame);
        else
            stage_add(frame->stage, (Prop){&actors->figures.loose_ball, ball_pose(actor, frame),
                                           .gloss = 0.5, .tint = colour});
        bool is_lost_in_a_crowd =
            i == frame->picture->seat && actors_count_players(actors) >= CROWD;
        if (i < MAX_MOVERS && (is_lost_in_a_crowd || is_hidden(actor, frame)))
            add_outline(actor, colour, frame->stage);
    }
    const Actor *own = actor_in_seat(actors, frame->picture->seat);
    if (own)
        stage_add(frame->stage,
                  (Prop){&actors->halo,
                         placed(moved(own->foot, 0, 6 * COAT, 0), cube_of(size_of(own, frame))),
                         .casts_no_shadow = true, .self_lit = 0.85});
}
