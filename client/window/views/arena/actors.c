#include "client/window/views/arena/actors.h"

#include "client/window/views/arena/crates.h"
#include "client/window/views/arena/decals.h"
#include "client/window/views/arena/sound.h"
#include "client/window/views/base/palette.h"

/* In seconds. */
static const double TRAIL_LIFETIME = 1.3, RECENT = 0.04;
static const double MIN_BETWEEN_JOLTS = 0.2;

enum { TOWARDS_THE_CAMERA = 180 };

void actors_build(Actors *actors, const ArenaSpec *spec) {
    actors->movers = mover_models_build(spec->controller);
    actors->walkers = walker_models_build();
    for (uint32_t i = 0; i < arena_count(spec, PIECE_BODY); i++) {
        const Piece *body = &arena_pieces(spec, PIECE_BODY)[i];
        if (body->is_crate) actors->crates[i] = crate_build(body);
    }
    MeshBuilder halo = {0};
    decal_ring(&halo, glms_mat4_identity(), 0.66, 0.77, CIRCLE_SIDES, v3_splat(1));
    decal_ring(&halo, glms_mat4_identity(), 0.77, 0.81, CIRCLE_SIDES, rgb(0x3B4D57));
    actors->halo = mesh_build(&halo);
}

void actors_free(Actors *actors) {
    mover_models_free(&actors->movers);
    walker_models_free(&actors->walkers);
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

Collider actor_shape(const ArenaSpec *spec, const RenderState *render, size_t index, Vec3 foot) {
    if (index >= MAX_MOVERS)
        return body_collider(&arena_pieces(spec, PIECE_BODY)[index - MAX_MOVERS], foot,
                             render->poses[index].pose.yaw);
    Mover mover = {.position = foot, .height = tuned_values(render)->height};
    return capsule_collider(mover_capsule(&mover), 0);
}

static void on_spawn(Actor *actor, uint32_t index, const Pose *pose, const DrawContext *context) {
    *actor = (Actor){
        .is_present = true,
        .warps = pose->teleports,
        .foot = v3_from_vec(pose->position),
        .radius = index < MAX_MOVERS
                      ? MOVER_RADIUS
                      : arena_pieces(context->spec, PIECE_BODY)[index - MAX_MOVERS].radius,
        .spawned_at = context->is_first ? context->seconds - SPAWN_SECONDS : context->seconds,
        .roll = glms_quatv(0.7F + (float)index, v3(1, 0.3, 0.6)),
        .yaw = has_own_yaw(context->spec, index) ? pose->yaw : TOWARDS_THE_CAMERA,
        .recent_velocity = v3_from_vec(vec_xz(pose->velocity)),
    };
    if (!context->is_first)
        particles_add(context->particles, (Burst){actor->foot, v3_splat(1), 3 * actor->radius,
                                                  .began_at = context->seconds});
}

/* A jolt is more than steering and friction could have done in the time. */
static void detect_jolt(Actor *actor, const DrawContext *context) {
    const MoverParams *values = tuned_values(context->render);
    double own = context->spec->controller == CONTROLLER_SPHERE
                     ? 1.5 * values->max_acceleration
                     : fmax(values->acceleration, 3 * values->speed) + values->friction;
    vec3s change = glms_vec3_sub(actor->velocity, actor->recent_velocity);
    actor->is_jolted = glms_vec3_norm(change) > 0.8 + own * (context->step + RECENT) &&
                       context->seconds - actor->jolted_at > MIN_BETWEEN_JOLTS;
    if (actor->is_jolted) actor->jolt = change, actor->jolted_at = context->seconds;
    /* A walker stops dead at a wall, and has sounds of its own. */
    if (actor->is_jolted && !is_walking_arena(context->spec) && !context->is_over)
        play_sound_at(context,
                      (SoundCue){SOUND_BOUNCE, .gain = fmin(glms_vec3_norm(change) / 8, 1)},
                      actor->foot);
    actor->recent_velocity =
        v3_lerp(actor->recent_velocity, actor->velocity, smoothing_factor(context, RECENT));
}

static void move(Actor *actor, const Pose *pose, const DrawContext *context) {
    Vec3 gone = vec_xz(vec_sub(pose->position, vec_from_v3(actor->foot)));
    double metres = vec_length(gone);
    actor->foot = v3_from_vec(pose->position);
    /* A game that is over keeps its velocities, but nothing is going anywhere. */
    actor->velocity = v3_from_vec(context->progress->is_won ? VEC_ZERO : vec_xz(pose->velocity));
    actor->stride += metres;
    if (metres > MIN_DIRECTION_LENGTH) {
        versors turn = glms_quatv((float)(metres / actor->radius),
                                  v3_from_vec(vec_normalize(vec_cross(VEC_UP, gone))));
        actor->roll = glms_quat_normalize(glms_quat_mul(turn, actor->roll));
    }
    detect_jolt(actor, context);
    vec3s lean = v3_from_vec(vec_limit(vec_scale(vec_from_v3(actor->velocity), 0.055), 0.35));
    actor->lean = v3_lerp(actor->lean, lean, smoothing_factor(context, 0.09));
}

/* Poses turn by the tick, and this smooths that over. */
static void face_as_posed(Actor *actor, const Pose *pose, const DrawContext *context) {
    double share = smoothing_factor(context, 0.03);
    actor->yaw += degrees_between(actor->yaw, pose->yaw) * share;
    actor->pitch = lerp(actor->pitch, pose->pitch, share);
    actor->leap = lerp(actor->leap, !pose->is_grounded, smoothing_factor(context, 0.08));
}

static void face_ahead(Actor *actor, const DrawContext *context) {
    double wanted_yaw = context->progress->is_won ? TOWARDS_THE_CAMERA : actor->yaw;
    if (glms_vec3_norm(actor->velocity) > 0.2)
        wanted_yaw = atan2_deg(actor->velocity.x, actor->velocity.z);
    actor->yaw += degrees_between(actor->yaw, wanted_yaw) * smoothing_factor(context, 0.08);
}

void actors_update(Actors *actors, const DrawContext *context) {
    for (uint32_t i = 0; i < MAX_MOVERS + arena_count(context->spec, PIECE_BODY); i++) {
        Actor *actor = &actors->all[i];
        Pose pose = i < context->render->pose_count ? context->render->poses[i].pose : (Pose){0};
        bool continues = actor->is_present && pose.is_present && actor->warps == pose.teleports &&
                         !context->is_first;
        if (actor->is_present && !continues && !context->is_first)
            particles_add(context->particles, (Burst){actor->foot, colour_of(context->spec, i),
                                                      3 * actor->radius, true, context->seconds});
        actor->is_present = pose.is_present;
        if (!pose.is_present) continue;
        if (!continues) on_spawn(actor, i, &pose, context);
        move(actor, &pose, context);
        if (has_own_yaw(context->spec, i))
            face_as_posed(actor, &pose, context);
        else
            face_ahead(actor, context);
        if (i >= MAX_MOVERS) continue;
        Trail *trail = &actors->trails[i];
        if (context->is_first || trail->lifetime == 0) *trail = (Trail){.lifetime = TRAIL_LIFETIME};
        if (!continues) trail_break(trail);
        trail_extend(trail, v3_offset(actor->foot, 0, 0.03, 0), context->game_seconds);
    }
}

uint32_t actors_next_player(const Actors *actors, uint32_t after) {
    uint32_t first = after == NO_SEAT ? 0 : after + 1;
    for (uint32_t i = 0; i < MAX_MOVERS; i++)
        if (actor_in_seat(actors, (first + i) % MAX_MOVERS)) return (first + i) % MAX_MOVERS;
    return NO_SEAT;
}
