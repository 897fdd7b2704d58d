#include "client/window/views/arena/draw_actors.h"

#include "client/window/views/arena/decals.h"
#include "client/window/views/arena/occlusion.h"
#include "client/window/views/parts/palette.h"

enum { OUTLINE_SIDES = 20, CROWD = 5 };

static const double REELING_SECONDS = 0.7;

/* In metres: a walker that is nearer than this to the camera would fill the picture. */
static const double LENS_ROOM = 0.15;

/* It swells from nothing, to a little too much, and settles. */
static double size_of(const Actor *actor, const Frame *frame) {
    double left = 1 - fmin((frame->seconds - actor->arrived_at) / ARRIVAL_SECONDS, 1);
    return fmax(1 + left * left * (1.7 - 2.7 * left), 0.01);
}

/* Swings either side of 0, and dies away. */
static double reeling(const Actor *actor, const Frame *frame) {
    double age = (frame->seconds - actor->jolted_at) / REELING_SECONDS;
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
    double hop = frame->progress->is_won && !frame->stage->is_calm
                     ? 0.35 * fabs(sin(frame->seconds * 6 + seat))
                     : 0.05 * fabs(pace);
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

static void add_walker(const Actors *actors, uint32_t seat, const Frame *frame) {
    const Actor *actor = &actors->all[seat];
    Vec3 going = vec_yawed(vec_of(actor->lean), -actor->yaw);
    double cheer = frame->progress->is_won && !frame->stage->is_calm
                       ? fabs(sin(frame->seconds * 5 + seat))
                       : 0;
    Obstacle body = actor_shape(frame->spec, frame->picture, seat, vec_of(actor->foot));
    Capsule lens = sphere_on(vec_of(moved(frame->stage->camera.eye, 0, -LENS_ROOM, 0)), LENS_ROOM);
    Posture posture = {
        .foot = moved(actor->foot, 0, 0.25 * cheer, 0),
        .colour = seat_colour(seat),
        .height = body.capsule.height * size_of(actor, frame),
        .yaw = actor->yaw,
        .pitch = actor->pitch,
        .swing = sin(actor->stride * 2.2) * fmin(vec_length(going) * 4, 1),
        .sideways = clamped(vec_unit(going).x, -1, 1),
        .leap = fmax(actor->leap, cheer),
        .is_unseen = seat == frame->looked_out_of || gap_to(&body, lens).distance < 0,
    };
    person_compose(&actors->people, posture, frame->stage);
}

static void add_body(const Actors *actors, uint32_t index, const Frame *frame) {
    const Actor *actor = &actors->all[index];
    const Piece *body = &arena_pieces(frame->spec, PIECE_BODY)[index - MAX_MOVERS];
    if (body->is_crate)
        stage_add(frame->stage,
                  (Prop){&actors->crates[index - MAX_MOVERS],
                         posed(actor->foot, v3(0, actor->yaw, 0), cube_of(size_of(actor, frame))),
                         .self_lit = 0.12});
    else
        stage_add(frame->stage, (Prop){&actors->figures.loose_ball, ball_pose(actor, frame),
                                       .gloss = 0.5, .tint = rgb(body->colour)});
}

static bool is_hidden(const Actor *actor, const Frame *frame) {
    Vec3 centre = vec_of(actor_centre(actor));
    Vec3 sight = vec_sub(vec_of(frame->stage->camera.eye), centre);
    /* Nothing can be in the way above the level's top. */
    double top = frame->spec->level.extent.high.y;
    if (sight.y > 0) sight = vec_scale(sight, clamped((top - centre.y) / sight.y, 0, 1));
    return clear_share(frame->spec, frame->picture, centre, vec_add(centre, sight), 0.01) < 1;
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

void cast_compose(const Actors *actors, const Frame *frame) {
    bool walks = controller_walks(frame->spec->controller);
    for (uint32_t i = 0; i < MAX_MOVERS + arena_count(frame->spec, PIECE_BODY); i++) {
        const Actor *actor = &actors->all[i];
        if (!actor->is_present) continue;
        (i >= MAX_MOVERS ? add_body : walks ? add_walker : add_player)(actors, i, frame);
        bool is_lost_in_a_crowd =
            i == frame->picture->seat && actors_count_players(actors) >= CROWD;
        if (i < MAX_MOVERS && !walks && (is_lost_in_a_crowd || is_hidden(actor, frame)))
            add_outline(actor, seat_colour(i), frame->stage);
    }
    const Actor *own = actor_in_seat(actors, frame->picture->seat);
    if (own && !walks)
        stage_add(frame->stage,
                  (Prop){&actors->halo,
                         placed(moved(own->foot, 0, 6 * COAT, 0), cube_of(size_of(own, frame))),
                         .casts_no_shadow = true, .self_lit = 0.85});
}
