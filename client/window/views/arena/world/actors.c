#include "client/window/views/arena/world/actors.h"

#include "client/window/views/arena/world/decals.h"
#include "client/window/views/base/palette.h"

/* These are in seconds. */
static const double TRAIL_LIFETIME = 1.3, JOLT_SECONDS = 0.04, SPAWN_SECONDS = 0.4;
static const double MIN_JOLT_INTERVAL = 0.2;

enum { TOWARDS_THE_CAMERA = 180 };

uint32_t actors_count_players(const Actors *actors) {
    uint32_t count = 0;
    for (uint32_t seat = 0; seat < MAX_MOVERS; seat++) count += actors->all[seat].is_present;
    return count;
}

static vec3s colour_of(const ArenaSpec *spec, uint32_t index) {
    return index < MAX_MOVERS ? seat_colour(index) : rgb(loose_body(spec, index)->colour);
}

/* Walkers and crates have a simulated yaw. Other actors face the way that they move. */
static bool has_own_yaw(const ArenaSpec *spec, uint32_t index) {
    return index < MAX_MOVERS ? is_walking_arena(spec) : loose_body(spec, index)->is_crate;
}

Collider actor_shape(const ArenaSpec *spec, const RenderState *render, size_t index, Vec3 foot) {
    if (index >= MAX_MOVERS)
        return body_collider(loose_body(spec, index), foot, render->poses[index].pose.yaw);
    Mover mover = {.position = foot, .height = mover_params(render)->height};
    return capsule_collider(mover_capsule(&mover), 0);
}

static void on_spawn(Actor *actor, uint32_t index, const Pose *pose, const DrawContext *ctx) {
    bool is_sent_back = actor->is_present && !ctx->is_first;
    *actor = (Actor){
        .is_present = true,
        .teleports = pose->teleports,
        .foot = v3_from_vec(pose->position),
        .radius = index < MAX_MOVERS ? MOVER_RADIUS : loose_body(ctx->spec, index)->radius,
        .spawned_at = ctx->is_first ? ctx->seconds - SPAWN_SECONDS : ctx->seconds,
        .sent_back_at = is_sent_back ? ctx->seconds : -INFINITY,
        .roll = glms_quatv(0.7F + (float)index, v3(1, 0.3, 0.6)),
        .yaw = has_own_yaw(ctx->spec, index) ? pose->yaw : TOWARDS_THE_CAMERA,
        .recent_velocity = v3_from_vec(vec_xz(pose->velocity)),
    };
    if (!ctx->is_first) add_burst(ctx, actor->foot, v3_splat(1), 3 * actor->radius, false);
}

/* A jolt is a change of velocity that steering and friction cannot explain, such as a collision. */
static void detect_jolt(Actor *actor, const DrawContext *ctx) {
    const MoverParams *params = mover_params(ctx->render);
    double own = ctx->spec->controller == CONTROLLER_SPHERE
                     ? 1.5 * params->max_acceleration
                     : fmax(params->acceleration, 3 * params->speed) + params->friction;
    vec3s change = glms_vec3_sub(actor->velocity, actor->recent_velocity);
    actor->is_jolted = glms_vec3_norm(change) > 0.8 + own * (ctx->step + JOLT_SECONDS) &&
                       ctx->seconds - actor->jolted_at > MIN_JOLT_INTERVAL;
    if (actor->is_jolted) actor->jolt = change, actor->jolted_at = ctx->seconds;
    /* A walker stops abruptly at walls and has its own sounds, so it makes no bounce. */
    if (actor->is_jolted && !is_walking_arena(ctx->spec) && !ctx->is_over)
        play_sound_at(ctx, (SoundCue){SOUND_BOUNCE, .gain = fmin(glms_vec3_norm(change) / 8, 1)},
                      actor->foot);
    actor->recent_velocity =
        v3_lerp(actor->recent_velocity, actor->velocity, smoothing(ctx, JOLT_SECONDS));
}

static void move(Actor *actor, const Pose *pose, const DrawContext *ctx) {
    Vec3 moved = vec_xz(vec_sub(pose->position, vec_from_v3(actor->foot)));
    double metres = vec_length(moved);
    actor->foot = v3_from_vec(pose->position);
    /* A finished game keeps its velocities, although nothing moves any more. */
    actor->velocity =
        v3_from_vec(ctx->progress->is_won || ctx->is_over ? VEC_ZERO : vec_xz(pose->velocity));
    actor->stride += metres;
    if (metres > MIN_DIRECTION_LENGTH) {
        versors turn = glms_quatv((float)(metres / actor->radius),
                                  v3_from_vec(vec_normalize(vec_cross(VEC_UP, moved))));
        actor->roll = glms_quat_normalize(glms_quat_mul(turn, actor->roll));
    }
    detect_jolt(actor, ctx);
    vec3s lean = v3_from_vec(vec_limit(vec_scale(vec_from_v3(actor->velocity), 0.055), 0.35));
    actor->lean = v3_lerp(actor->lean, lean, smoothing(ctx, 0.09));
}

/* A pose's angles change once a tick, so they are smoothed here. */
static void smooth_angles(Actor *actor, const Pose *pose, const DrawContext *ctx) {
    double fraction = smoothing(ctx, 0.03);
    actor->yaw += degrees_between(actor->yaw, pose->yaw) * fraction;
    actor->pitch = lerp(actor->pitch, pose->pitch, fraction);
    actor->airborne = lerp(actor->airborne, !pose->is_grounded, smoothing(ctx, 0.08));
}

static void face_ahead(Actor *actor, const DrawContext *ctx) {
    double wanted_yaw = ctx->progress->is_won ? TOWARDS_THE_CAMERA : actor->yaw;
    if (glms_vec3_norm(actor->velocity) > 0.2)
        wanted_yaw = atan2_deg(actor->velocity.x, actor->velocity.z);
    actor->yaw += degrees_between(actor->yaw, wanted_yaw) * smoothing(ctx, 0.08);
}

void actors_update(Actors *actors, const DrawContext *ctx) {
    for (uint32_t i = 0; i < MAX_MOVERS + arena_count(ctx->spec, PIECE_BODY); i++) {
        Actor *actor = &actors->all[i];
        Pose pose = i < ctx->render->pose_count ? ctx->render->poses[i].pose : (Pose){0};
        bool continues = actor->is_present && pose.is_present &&
                         actor->teleports == pose.teleports && !ctx->is_first;
        if (actor->is_present && !continues && !ctx->is_first)
            add_burst(ctx, actor->foot, colour_of(ctx->spec, i), 3 * actor->radius, true);
        if (!pose.is_present) {
            actor->is_present = false;
            continue;
        }
        if (!continues) on_spawn(actor, i, &pose, ctx);
        move(actor, &pose, ctx);
        if (has_own_yaw(ctx->spec, i))
            smooth_angles(actor, &pose, ctx);
        else
            face_ahead(actor, ctx);
        if (i >= MAX_MOVERS) continue;
        Trail *trail = &actors->trails[i];
        if (ctx->is_first || trail->lifetime == 0) *trail = (Trail){.lifetime = TRAIL_LIFETIME};
        if (!continues) trail_break(trail);
        trail_extend(trail, v3_offset(actor->foot, 0, 0.03, 0), ctx->game_seconds);
    }
}

uint32_t actors_next_player(const Actors *actors, uint32_t after) {
    uint32_t first = after == NO_SEAT ? 0 : after + 1;
    for (uint32_t i = 0; i < MAX_MOVERS; i++)
        if (actor_in_seat(actors, (first + i) % MAX_MOVERS)) return (first + i) % MAX_MOVERS;
    return NO_SEAT;
}

/* Drawing. */

enum { OUTLINE_SIDES = 20, CROWD_SIZE = 5 };

static const double WOBBLE_SECONDS = 0.7;

/* A walker that is within this many metres of the camera would fill the screen, so it is hidden. */
static const double CAMERA_CLEARANCE = 0.15;

/* A new actor grows from nothing, overshoots a little, and settles at scale 1. */
static double size_of(const Actor *actor, const DrawContext *ctx) {
    double left = 1 - fmin((ctx->seconds - actor->spawned_at) / SPAWN_SECONDS, 1);
    return fmax(1 + left * left * (1.7 - 2.7 * left), 0.01);
}

/* Returns a damped oscillation that starts at the last jolt. */
static double wobble(const Actor *actor, const DrawContext *ctx) {
    double age = (ctx->seconds - actor->jolted_at) / WOBBLE_SECONDS;
    if (age >= 1) return 0;
    return fmin(glms_vec3_norm(actor->jolt) / 6, 1) * pow(1 - age, 2) * sin(5 * PI * age);
}

static mat4s ball_pose(const Actor *actor, const DrawContext *ctx) {
    double radius = actor->radius * size_of(actor, ctx);
    return glms_quat_rotate(matrix_ts(v3_offset(actor->foot, 0, radius, 0), v3_splat(radius)),
                            actor->roll);
}

static mat4s character_pose(const Actor *actor, const DrawContext *ctx, double hop) {
    double wobbling = wobble(actor, ctx), size = size_of(actor, ctx);
    vec3s lean =
        glms_vec3_muladds(glms_vec3_normalize(actor->jolt), 0.7F * (float)wobbling, actor->lean);
    versors tilt = glms_quat_from_vecs(v3(0, 1, 0), glms_vec3_normalize(v3_offset(lean, 0, 1, 0)));
    double wide = size * (1 + 0.2 * wobbling), tall = size * (1 - 0.25 * wobbling);
    return glms_mat4_mul(
        glms_quat_rotate(glms_translate_make(v3_offset(actor->foot, 0, hop, 0)), tilt),
        matrix_trs(v3_splat(0), v3(0, actor->yaw, 0), v3(wide, tall, wide)));
}

/* Returns a transform that flattens a player on the spot, like a ball that loses its air. */
static mat4s slump(const Actor *actor, const DrawContext *ctx) {
    double wide = 1 + 0.4 * ctx->defeat, tall = 1 - 0.65 * ctx->defeat;
    return glms_translate(matrix_ts(actor->foot, v3(wide, tall, wide)),
                          glms_vec3_negate(actor->foot));
}

static void add_player(const Actors *actors, uint32_t seat, const DrawContext *ctx) {
    const Actor *actor = &actors->all[seat];
    const ActorModels *models = &actors->models;
    bool rolls = ctx->spec->controller == CONTROLLER_SPHERE;
    double pace = sin(actor->stride * 4) * fmin(glms_vec3_norm(actor->lean) * 8, 1);
    double hop = fmax(0.35 * ctx->cheer * fabs(sin(ctx->seconds * 6 + seat)), 0.05 * fabs(pace));
    mat4s pose = rolls ? ball_pose(actor, ctx) : character_pose(actor, ctx, hop);
    if (ctx->defeat > 0) pose = glms_mat4_mul(slump(actor, ctx), pose);
    draw_item(ctx, (DrawItem){&models->mover.trim, pose, .gloss = 0.6});
    draw_item(ctx,
              (DrawItem){&models->mover.tinted, pose, .gloss = 0.9, .tint = seat_colour(seat)});
    for (int side = -1; side <= 1 && !rolls; side += 2)
        draw_item(ctx, (DrawItem){&models->foot,
                                  glms_translate(pose, v3(side * 0.2, 0.03, side * 0.2 * pace)),
                                  .casts_no_shadow = true});
    trail_draw(&actors->trails[seat],
               (LineStyle){seat_colour(seat), rolls ? 7 : 4, .transparency = rolls ? 0.1 : 0.4},
               ctx->list);
}

static void add_walker(const Actors *actors, uint32_t seat, const DrawContext *ctx) {
    const Actor *actor = &actors->all[seat];
    Vec3 local_lean = vec_rotate_y(vec_from_v3(actor->lean), -actor->yaw);
    double victory_hop = ctx->cheer * fabs(sin(ctx->seconds * 5 + seat));
    Collider body = actor_shape(ctx->spec, ctx->render, seat, vec_from_v3(actor->foot));
    Capsule camera = sphere_at_foot(
        vec_from_v3(v3_offset(ctx->list->camera.eye, 0, -CAMERA_CLEARANCE, 0)), CAMERA_CLEARANCE);
    WalkerPose walker = {
        .foot = v3_offset(actor->foot, 0, 0.25 * victory_hop, 0),
        .colour = seat_colour(seat),
        .height = body.capsule.height * size_of(actor, ctx) * (1 - 0.25 * ctx->defeat),
        .yaw = actor->yaw,
        .pitch = lerp(actor->pitch, 80, ctx->defeat),
        .swing = sin(actor->stride * 2.2) * fmin(vec_length(local_lean) * 4, 1),
        .sideways = clamp(vec_normalize(local_lean).x, -1, 1),
        .airborne = fmax(actor->airborne, victory_hop),
        .is_shadow_only =
            seat == ctx->first_person_seat || capsule_separation(&body, camera).distance < 0,
    };
    walker_draw(&actors->models, walker, ctx->list);
}

static void add_body(const Actors *actors, uint32_t index, const DrawContext *ctx) {
    const Actor *actor = &actors->all[index];
    const Piece *body = loose_body(ctx->spec, index);
    if (body->is_crate)
        draw_item(ctx, (DrawItem){&actors->models.crates[index - MAX_MOVERS],
                                  matrix_trs(actor->foot, v3(0, actor->yaw, 0),
                                             v3_splat(size_of(actor, ctx))),
                                  .emission = 0.12});
    else
        draw_item(ctx, (DrawItem){&actors->models.loose_ball, ball_pose(actor, ctx), .gloss = 0.5,
                                  .tint = rgb(body->colour)});
}

static bool is_hidden(const Actor *actor, const DrawContext *ctx) {
    Vec3 centre = vec_from_v3(actor_centre(actor));
    Vec3 sight = vec_sub(vec_from_v3(ctx->list->camera.eye), centre);
    /* Nothing above the top of the level can block the view. */
    double top = ctx->spec->level.aabb.max.y;
    if (sight.y > 0) sight = vec_scale(sight, clamp((top - centre.y) / sight.y, 0, 1));
    return sweep_level(ctx->spec, ctx->render, centre, vec_add(centre, sight), 0.01) < 1;
}

static void add_outline(const Actor *actor, vec3s colour, DrawList *list) {
    Vec3 centre = vec_from_v3(actor_centre(actor));
    Vec3 sight = vec_sub(vec_from_v3(list->camera.eye), centre);
    Vec3 arm = vec_scale(vec_normalize(vec_cross(sight, VEC_UP)), 1.15 * actor->radius);
    vec3s points[OUTLINE_SIDES + 1];
    for (int i = 0; i <= OUTLINE_SIDES; i++)
        points[i] = v3_from_vec(vec_add(centre, vec_rotate(arm, sight, 360.0 * i / OUTLINE_SIDES)));
    draw_list_path(list, points, COUNT_OF(points), (LineStyle){v3_splat(1), 5.5, .on_top = true});
    draw_list_path(list, points, COUNT_OF(points), (LineStyle){colour, 3, .on_top = true});
}

void actors_draw(const Actors *actors, const DrawContext *ctx) {
    bool walks = is_walking_arena(ctx->spec);
    for (uint32_t i = 0; i < MAX_MOVERS + arena_count(ctx->spec, PIECE_BODY); i++) {
        const Actor *actor = &actors->all[i];
        if (!actor->is_present) continue;
        (i >= MAX_MOVERS ? add_body : walks ? add_walker : add_player)(actors, i, ctx);
        bool is_in_crowd = i == ctx->render->seat && actors_count_players(actors) >= CROWD_SIZE;
        if (i < MAX_MOVERS && !walks && (is_in_crowd || is_hidden(actor, ctx)))
            add_outline(actor, seat_colour(i), ctx->list);
    }
    const Actor *own = actor_in_seat(actors, ctx->render->seat);
    if (own && !walks)
        draw_item(ctx, (DrawItem){&actors->models.halo,
                                  matrix_ts(v3_offset(own->foot, 0, 6 * DECAL_GAP, 0),
                                            v3_splat(size_of(own, ctx))),
                                  .casts_no_shadow = true, .emission = 0.85});
}
