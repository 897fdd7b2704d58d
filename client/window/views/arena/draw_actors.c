#include "client/window/views/arena/draw_actors.h"

#include "client/window/views/arena/decals.h"
#include "client/window/views/arena/occlusion.h"
#include "client/window/views/base/palette.h"

enum { OUTLINE_SIDES = 20, CROWD = 5 };

static const double WOBBLE_SECONDS = 0.7;

/* In metres: a walker that is nearer than this to the camera would fill the picture. */
static const double CAMERA_CLEARANCE = 0.15;

/* It swells from nothing, to a little too much, and settles. */
static double size_of(const Actor *actor, const DrawContext *context) {
    double left = 1 - fmin((context->seconds - actor->spawned_at) / SPAWN_SECONDS, 1);
    return fmax(1 + left * left * (1.7 - 2.7 * left), 0.01);
}

/* Swings either side of 0, and dies away. */
static double wobble(const Actor *actor, const DrawContext *context) {
    double age = (context->seconds - actor->jolted_at) / WOBBLE_SECONDS;
    if (age >= 1) return 0;
    return fmin(glms_vec3_norm(actor->jolt) / 6, 1) * pow(1 - age, 2) * sin(5 * PI * age);
}

static mat4s ball_pose(const Actor *actor, const DrawContext *context) {
    double radius = actor->radius * size_of(actor, context);
    return glms_quat_rotate(matrix_ts(v3_offset(actor->foot, 0, radius, 0), v3_splat(radius)),
                            actor->roll);
}

static mat4s character_pose(const Actor *actor, const DrawContext *context, double hop) {
    double reel = wobble(actor, context), size = size_of(actor, context);
    vec3s lean =
        glms_vec3_muladds(glms_vec3_normalize(actor->jolt), 0.7F * (float)reel, actor->lean);
    versors tilt = glms_quat_from_vecs(v3(0, 1, 0), glms_vec3_normalize(v3_offset(lean, 0, 1, 0)));
    double wide = size * (1 + 0.2 * reel), tall = size * (1 - 0.25 * reel);
    return glms_mat4_mul(
        glms_quat_rotate(glms_translate_make(v3_offset(actor->foot, 0, hop, 0)), tilt),
        matrix_trs(v3_splat(0), v3(0, actor->yaw, 0), v3(wide, tall, wide)));
}

static void add_player(const Actors *actors, uint32_t seat, const DrawContext *context) {
    const Actor *actor = &actors->all[seat];
    const MoverModels *movers = &actors->movers;
    bool rolls = context->spec->controller == CONTROLLER_SPHERE;
    double pace = sin(actor->stride * 4) * fmin(glms_vec3_norm(actor->lean) * 8, 1);
    double hop = context->progress->is_won && !context->draw_list->reduces_motion
                     ? 0.35 * fabs(sin(context->seconds * 6 + seat))
                     : 0.05 * fabs(pace);
    mat4s pose = rolls ? ball_pose(actor, context) : character_pose(actor, context, hop);
    draw_list_add(context->draw_list, (DrawItem){&movers->trim, pose, .gloss = 0.6});
    draw_list_add(context->draw_list,
                  (DrawItem){&movers->tinted, pose, .gloss = 0.9, .tint = seat_colour(seat)});
    for (int side = -1; side <= 1 && !rolls; side += 2)
        draw_list_add(context->draw_list,
                      (DrawItem){&movers->foot,
                                 glms_translate(pose, v3(side * 0.2, 0.03, side * 0.2 * pace)),
                                 .casts_no_shadow = true});
    trail_draw(&actors->trails[seat],
               (LineStyle){seat_colour(seat), rolls ? 7 : 4, .transparency = rolls ? 0.1 : 0.4},
               context->draw_list);
}

static void add_walker(const Actors *actors, uint32_t seat, const DrawContext *context) {
    const Actor *actor = &actors->all[seat];
    Vec3 going = vec_rotate_y(vec_from_v3(actor->lean), -actor->yaw);
    double cheer = context->progress->is_won && !context->draw_list->reduces_motion
                       ? fabs(sin(context->seconds * 5 + seat))
                       : 0;
    Collider body = actor_shape(context->spec, context->render, seat, vec_from_v3(actor->foot));
    Capsule lens = sphere_at_foot(
        vec_from_v3(v3_offset(context->draw_list->camera.eye, 0, -CAMERA_CLEARANCE, 0)),
        CAMERA_CLEARANCE);
    WalkerPose posture = {
        .foot = v3_offset(actor->foot, 0, 0.25 * cheer, 0),
        .colour = seat_colour(seat),
        .height = body.capsule.height * size_of(actor, context),
        .yaw = actor->yaw,
        .pitch = actor->pitch,
        .swing = sin(actor->stride * 2.2) * fmin(vec_length(going) * 4, 1),
        .sideways = clamp(vec_normalize(going).x, -1, 1),
        .leap = fmax(actor->leap, cheer),
        .is_unseen =
            seat == context->first_person_seat || capsule_separation(&body, lens).distance < 0,
    };
    walker_draw(&actors->walkers, posture, context->draw_list);
}

static void add_body(const Actors *actors, uint32_t index, const DrawContext *context) {
    const Actor *actor = &actors->all[index];
    const Piece *body = &arena_pieces(context->spec, PIECE_BODY)[index - MAX_MOVERS];
    if (body->is_crate)
        draw_list_add(context->draw_list, (DrawItem){&actors->crates[index - MAX_MOVERS],
                                                     matrix_trs(actor->foot, v3(0, actor->yaw, 0),
                                                                v3_splat(size_of(actor, context))),
                                                     .emission = 0.12});
    else
        draw_list_add(context->draw_list,
                      (DrawItem){&actors->movers.loose_ball, ball_pose(actor, context),
                                 .gloss = 0.5, .tint = rgb(body->colour)});
}

static bool is_hidden(const Actor *actor, const DrawContext *context) {
    Vec3 centre = vec_from_v3(actor_centre(actor));
    Vec3 sight = vec_sub(vec_from_v3(context->draw_list->camera.eye), centre);
    /* Nothing can be in the way above the level's top. */
    double top = context->spec->level.aabb.max.y;
    if (sight.y > 0) sight = vec_scale(sight, clamp((top - centre.y) / sight.y, 0, 1));
    return sweep_level_and_doors(context->spec, context->render, centre, vec_add(centre, sight),
                                 0.01) < 1;
}

static void add_outline(const Actor *actor, vec3s colour, DrawList *draw_list) {
    Vec3 centre = vec_from_v3(actor_centre(actor));
    Vec3 sight = vec_sub(vec_from_v3(draw_list->camera.eye), centre);
    Vec3 arm = vec_scale(vec_normalize(vec_cross(sight, VEC_UP)), 1.15 * actor->radius);
    vec3s points[OUTLINE_SIDES + 1];
    for (int i = 0; i <= OUTLINE_SIDES; i++)
        points[i] = v3_from_vec(vec_add(centre, vec_rotate(arm, sight, 360.0 * i / OUTLINE_SIDES)));
    draw_list_path(draw_list, points, COUNT_OF(points),
                   (LineStyle){v3_splat(1), 5.5, .on_top = true});
    draw_list_path(draw_list, points, COUNT_OF(points), (LineStyle){colour, 3, .on_top = true});
}

void actors_draw(const Actors *actors, const DrawContext *context) {
    bool walks = controller_walks(context->spec->controller);
    for (uint32_t i = 0; i < MAX_MOVERS + arena_count(context->spec, PIECE_BODY); i++) {
        const Actor *actor = &actors->all[i];
        if (!actor->is_present) continue;
        (i >= MAX_MOVERS ? add_body : walks ? add_walker : add_player)(actors, i, context);
        bool is_lost_in_a_crowd =
            i == context->render->seat && actors_count_players(actors) >= CROWD;
        if (i < MAX_MOVERS && !walks && (is_lost_in_a_crowd || is_hidden(actor, context)))
            add_outline(actor, seat_colour(i), context->draw_list);
    }
    const Actor *own = actor_in_seat(actors, context->render->seat);
    if (own && !walks)
        draw_list_add(context->draw_list,
                      (DrawItem){&actors->halo,
                                 matrix_ts(v3_offset(own->foot, 0, 6 * DECAL_GAP, 0),
                                           v3_splat(size_of(own, context))),
                                 .casts_no_shadow = true, .emission = 0.85});
}
