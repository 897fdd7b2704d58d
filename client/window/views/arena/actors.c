#include "client/window/views/arena/actors.h"

#include "client/window/views/arena/crates.h"
#include "client/window/views/arena/decals.h"
#include "client/window/views/arena/sound.h"
#include "client/window/views/parts/palette.h"

/* In seconds. */
static const double TRAIL_LIFETIME = 1.3, RECENT = 0.04;
static const double LEAST_BETWEEN_JOLTS = 0.2;

enum { TOWARDS_THE_CAMERA = 180 };

void actors_build(Actors *actors, const ArenaSpec *spec) {
    actors->figures = figures_build(spec->controller);
    actors->people = people_build();
    for (uint32_t i = 0; i < arena_count(spec, PIECE_BODY); i++) {
        const Piece *body = &arena_pieces(spec, PIECE_BODY)[i];
        if (body->is_crate) actors->crates[i] = crate_build(body);
    }
    Model halo = {0};
    mark_ring(&halo, glms_mat4_identity(), 0.66, 0.77, ROUND, cube_of(1));
    mark_ring(&halo, glms_mat4_identity(), 0.77, 0.81, ROUND, rgb(0x3B4D57));
    actors->halo = mesh_from(&halo);
}

void actors_free(Actors *actors) {
    figures_free(&actors->figures);
    people_free(&actors->people);
    for (size_t i = 0; i < COUNT_OF(actors->crates); i++) mesh_free(&actors->crates[i]);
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

static bool is_crate(const ArenaSpec *spec, size_t index) {
    return index >= MAX_MOVERS && arena_pieces(spec, PIECE_BODY)[index - MAX_MOVERS].is_crate;
}

/* The others face wherever they are going. */
static bool has_own_yaw(const ArenaSpec *spec, uint32_t index) {
    return index < MAX_MOVERS ? controller_walks(spec->controller) : is_crate(spec, index);
}

Obstacle actor_shape(const ArenaSpec *spec, const Picture *picture, size_t index, Vec3 foot) {
    if (index >= MAX_MOVERS)
        return body_shape(&arena_pieces(spec, PIECE_BODY)[index - MAX_MOVERS], foot,
                          picture->shown[index].pose.yaw);
    Mover mover = {.position = foot, .height = tuned_values(picture)->height};
    return capsule_obstacle(mover_shape(&mover), 0);
}

static void arrive(Actor *actor, uint32_t index, const Pose *pose, const Frame *frame) {
    *actor = (Actor){
        .is_present = true,
        .warps = pose->warps,
        .foot = point_of(pose->position),
        .radius = index < MAX_MOVERS
                      ? MOVER_RADIUS
                      : arena_pieces(frame->spec, PIECE_BODY)[index - MAX_MOVERS].radius,
        .arrived_at = frame->is_first ? frame->seconds - ARRIVAL_SECONDS : frame->seconds,
        .roll = glms_quatv(0.7F + (float)index, v3(1, 0.3, 0.6)),
        .yaw = has_own_yaw(frame->spec, index) ? pose->yaw : TOWARDS_THE_CAMERA,
        .recent_velocity = point_of(vec_flat(pose->velocity)),
    };
    if (!frame->is_first)
        bursts_add(frame->bursts,
                   (Burst){actor->foot, cube_of(1), 3 * actor->radius, .began_at = frame->seconds});
}

/* A jolt is more than steering and friction could have done in the time. */
static void feel_jolts(Actor *actor, const Frame *frame) {
    const MoverValues *values = tuned_values(frame->picture);
    double own = frame->spec->controller == CONTROLLER_SPHERE
                     ? 1.5 * values->max_acceleration
                     : fmax(values->acceleration, 3 * values->speed) + values->friction;
    vec3s change = glms_vec3_sub(actor->velocity, actor->recent_velocity);
    actor->is_jolted = glms_vec3_norm(change) > 0.8 + own * (frame->step + RECENT) &&
                       frame->seconds - actor->jolted_at > LEAST_BETWEEN_JOLTS;
    if (actor->is_jolted) actor->jolt = change, actor->jolted_at = frame->seconds;
    /* A walker stops dead at a wall, and has sounds of its own. */
    if (actor->is_jolted && !is_at_eye_level(frame->spec) && !frame->is_over)
        hear_at(frame, (SoundCue){SOUND_BOUNCE, .gain = fmin(glms_vec3_norm(change) / 8, 1)},
                actor->foot);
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
    vec3s lean = point_of(vec_limit(vec_scale(vec_of(actor->velocity), 0.055), 0.35));
    actor->lean = blend(actor->lean, lean, closing(frame, 0.09));
}

/* Poses turn by the tick, and this smooths that over. */
static void face_as_posed(Actor *actor, const Pose *pose, const Frame *frame) {
    double share = closing(frame, 0.03);
    actor->yaw += degrees_between(actor->yaw, pose->yaw) * share;
    actor->pitch = lerp(actor->pitch, pose->pitch, share);
    actor->leap = lerp(actor->leap, !pose->is_grounded, closing(frame, 0.08));
}

static void face_ahead(Actor *actor, const Frame *frame) {
    double wanted_yaw = frame->progress->is_won ? TOWARDS_THE_CAMERA : actor->yaw;
    if (glms_vec3_norm(actor->velocity) > 0.2)
        wanted_yaw = arctangent(actor->velocity.x, actor->velocity.z);
    actor->yaw += degrees_between(actor->yaw, wanted_yaw) * closing(frame, 0.08);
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
        if (has_own_yaw(frame->spec, i))
            face_as_posed(actor, &pose, frame);
        else
            face_ahead(actor, frame);
        if (i >= MAX_MOVERS) continue;
        Trail *trail = &actors->trails[i];
        if (frame->is_first || trail->lifetime == 0) *trail = (Trail){.lifetime = TRAIL_LIFETIME};
        if (!goes_on) trail_break(trail);
        trail_extend(trail, moved(actor->foot, 0, 0.03, 0), frame->game_seconds);
    }
}

uint32_t actors_next_player(const Actors *actors, uint32_t after) {
    uint32_t first = after == NO_SEAT ? 0 : after + 1;
    for (uint32_t i = 0; i < MAX_MOVERS; i++)
        if (actor_in_seat(actors, (first + i) % MAX_MOVERS)) return (first + i) % MAX_MOVERS;
    return NO_SEAT;
}
