#include "client/window/views/arena/goals.h"

#include "client/window/views/arena/actors.h"
#include "client/window/views/arena/circuits.h"
#include "client/window/views/arena/decals.h"
#include "client/window/views/arena/sound.h"

enum { GEM_SIDES = 6, STOP_SIDES = 8, BEACON_RINGS = 3 };

/* In metres, and in seconds. */
static const double SURE_TOUCH = 0.05, SIGN_HEIGHT = 2.3, LONGEST_GUESS = 1;

#define PALE rgb(0xFFFDF5)
#define WAITING rgb(0xF2BE45)
#define DONE rgb(0x4DB86E)
#define GEM rgb(0xF043A8)

/* A pad to stay on has the rim of a chequered flag, and one to stop on is an octagon. */
static void build_pads(Goals *goals) {
    mat4s flat = glms_mat4_identity();
    Model model = {0};
    for (PadNeed needs = 0; needs <= PAD_STOP; needs++) {
        int sides = needs == PAD_STOP ? STOP_SIDES : ROUND;
        mark_ring(&model, flat, needs == PAD_TOUCH ? 0.7 : 0, 0.8, sides, cube_of(1));
        goals->faces[needs] = mesh_from(&model);
        for (int side = 0; side < sides; side++) {
            bool is_odd = side / 2 % 2;
            if (needs == PAD_TOUCH && is_odd) continue;
            mark_ring_side(&model, flat, 0.8, needs == PAD_STOP ? 1.04 : 1, side, sides,
                           needs == PAD_STAY && is_odd ? rgb(0x2B3942) : PALE);
        }
        goals->rims[needs] = mesh_from(&model);
    }
    model_ring(&model, flat, 0.075, 1, cube_of(1));
    goals->hoop = mesh_from(&model);
    mark_ring(&model, flat, 0, 0.86, ROUND, rgb(0x2C8A4C));
    mark_ring(&model, flat, 0.86, 1, ROUND, PALE);
    mark_tick(&model, widened(raised(flat, 2 * COAT), 0.8), PALE);
    goals->tick = mesh_from(&model);
}

/* A star is for a player, a chequered ball is for a ball, and a plain ring is for either. */
static void build_emblems(Goals *goals) {
    mat4s flat = glms_mat4_identity();
    Model model = {0};
    mark_star(&model, flat, PALE);
    goals->emblems[BY_PLAYER] = mesh_from(&model);
    for (int side = 0; side < ROUND; side++)
        mark_ring_side(&model, flat, 0, 0.8, side, ROUND,
                       side / (ROUND / 4) % 2 ? rgb(0x6B5320) : PALE);
    goals->emblems[BY_BODY] = mesh_from(&model);
    mark_ring(&model, flat, 0.5, 0.8, ROUND, PALE);
    goals->emblems[BY_ANY] = mesh_from(&model);
}

/* A gem is as light as the floor, and would be lost on it without its colour. */
static Mesh build_setting(void) {
    Model model = {0};
    mark_ring(&model, glms_mat4_identity(), 0, 1, GEM_SIDES, rgb(0x2A1B33));
    return mesh_from(&model);
}

static Mesh build_gem(void) {
    Model model = {0};
    for (int side = 0; side < GEM_SIDES; side++) {
        vec3s girdle[2], table[2];
        for (int i = 0; i < 2; i++) {
            double around = 2 * PI * (side + i) / GEM_SIDES;
            girdle[i] = v3(cos(around), 0.3, sin(around));
            table[i] = v3(0.55 * cos(around), 0.8, 0.55 * sin(around));
        }
        vec3s facet = blend(GEM, side % 2 ? rgb(0xA01FB8) : PALE, 0.3), up = v3(0, 1, 0);
        model_facet(&model, girdle[0], girdle[1], v3(0, -1.1, 0), girdle[0],
                    blend(facet, rgb(0x6A1490), 0.45));
        model_facet(&model, girdle[0], girdle[1], table[0], up, facet);
        model_facet(&model, table[0], girdle[1], table[1], up, facet);
        model_facet(&model, table[0], table[1], v3(0, 0.8, 0), up, blend(GEM, PALE, 0.55));
    }
    return mesh_from(&model);
}

static Mesh build_key(void) {
    Model model = {0};
    model_ring(&model, placed(v3(-0.75, 0, 0), cube_of(0.5)), 0.36, 1, cube_of(1));
    model_limb(&model, v3(-0.3, 0, 0), v3(1.4, 0, 0), 0.17, 0.17, cube_of(1));
    for (int tooth = 0; tooth < 2; tooth++)
        model_box(&model, placed(v3(0.75 + 0.48 * tooth, 0, -0.35), v3(0.14, 0.12, 0.28)),
                  cube_of(1));
    return mesh_from(&model);
}

void goals_build(Goals *goals) {
    build_pads(goals);
    build_emblems(goals);
    goals->gem = build_gem();
    goals->setting = build_setting();
    goals->key = build_key();
}

void goals_free(Goals *goals) {
    for (size_t i = 0; i < PAD_LIBRARIES; i++) mesh_free(&goals->faces[i]), mesh_free(&goals->rims[i]);
    for (size_t i = 0; i < PRESSERS; i++) mesh_free(&goals->emblems[i]);
    mesh_free(&goals->hoop);
    mesh_free(&goals->tick);
    mesh_free(&goals->gem);
    mesh_free(&goals->setting);
    mesh_free(&goals->key);
}

/* From eye level a pad is only a sliver, so rings rise from it and a sign hangs above. */
static void add_beacon(const Goals *goals, const Piece *pad, vec3s at, double done,
                       const Frame *frame) {
    vec3s colour = blend(WAITING, DONE, done);
    for (int ring = 0; ring < BEACON_RINGS; ring++) {
        double risen = fmod(0.2 * frame->idle_seconds + (double)ring / BEACON_RINGS, 1);
        stage_add(frame->stage,
                  (Prop){&goals->hoop,
                         placed(moved(at, 0, 1.3 * risen, 0), v3(pad->radius, 0.3, pad->radius)),
                         .casts_no_shadow = true, .tint = colour, .self_lit = 1,
                         .transparency = 0.15 + 0.85 * risen});
    }
    mat4s sign = standing_sign(frame, moved(at, 0, SIGN_HEIGHT, 0), 0.42);
    if (done > 0.5) {
        paint(frame, &goals->tick, sign, cube_of(1));
        return;
    }
    paint(frame, &goals->faces[pad->needs], sign, colour);
    paint(frame, &goals->rims[pad->needs], sign, cube_of(1));
    paint(frame, &goals->emblems[pad->by], widened(raised(sign, 2 * COAT), 0.6), cube_of(1));
}

static void add_pad(Goals *goals, uint32_t index, const Frame *frame) {
    const Piece *pad = &arena_pieces(frame->spec, PIECE_PAD)[index];
    vec3s at = moved(point_of(pad->at), 0, 2 * COAT, 0);
    if (latch_follow(&goals->pads[index], frame->progress->pads[index], frame)) {
        bursts_add(frame->bursts, (Burst){at, DONE, pad->radius + 1, true, frame->seconds});
        if (!frame->progress->is_won) hear_at(frame, (SoundCue){SOUND_GEM, .gain = 0.5}, at);
    }
    double done = latch_share(&goals->pads[index], frame, 0.25);
    vec3s colour = blend(WAITING, DONE, done);
    mat4s pose = widened(glms_translate_make(at), pad->radius);
    bool is_ring = pad->needs == PAD_TOUCH;
    paint(frame, &goals->faces[pad->needs], pose, colour);
    paint(frame, &goals->rims[pad->needs], pose, cube_of(1));
    if (!is_ring || (pad->by != BY_PLAYER && done == 0))
        paint(frame, &goals->emblems[pad->by],
              facing_reader(frame, moved(at, 0, COAT, 0), 0.55 * pad->radius), cube_of(1));
    if (is_ring && done < 1) {
        double height = (0.45 + 0.08 * sin(2.5 * frame->idle_seconds + index)) * (1 - done);
        stage_add(frame->stage,
                  (Prop){&goals->hoop, placed(moved(at, 0, height, 0), cube_of(0.9 * pad->radius)),
                         .gloss = 1, .tint = colour, .self_lit = 0.3});
    }
    if (is_at_eye_level(frame->spec)) add_beacon(goals, pad, at, done, frame);
    if (done == 0) return;
    /* Whatever holds a pad also covers it, so the tick stands beside that. */
    mat4s tick = facing_reader(frame, moved(at, 0, is_ring ? 2 * COAT : 0.6, 0), 1);
    if (!is_ring) tick = glms_translate(tick, v3(0.85 * pad->radius, 0, -0.85 * pad->radius));
    paint(frame, &goals->tick, widened(tick, done * (is_ring ? 0.5 * pad->radius : 0.36)),
          cube_of(1));
}

/* The player's own mover is drawn ahead of the server, whose word would come a stride too late. */
static bool seems_collected(Goals *goals, uint32_t index, const Frame *frame) {
    const Piece *gem = &arena_pieces(frame->spec, PIECE_GEM)[index];
    const Picture *picture = frame->picture;
    if (frame->is_first) goals->touched_at[index] = -INFINITY;
    if (picture->seat < MAX_MOVERS && picture->seat < picture->shown_count &&
        picture->shown[picture->seat].is_predicted) {
        Obstacle sphere = capsule_obstacle(sphere_on(gem->at, gem->radius), 0);
        Vec3 foot = picture->shown[picture->seat].pose.position;
        Capsule own = actor_shape(frame->spec, picture, picture->seat, foot).capsule;
        if (gap_to(&sphere, own).distance < -SURE_TOUCH) goals->touched_at[index] = frame->seconds;
    }
    return frame->progress->gems[index] ||
           frame->seconds - goals->touched_at[index] < LONGEST_GUESS;
}

static void add_gem(Goals *goals, uint32_t index, const Mesh *badges, const Frame *frame) {
    const Piece *gem = &arena_pieces(frame->spec, PIECE_GEM)[index];
    vec3s foot = point_of(gem->at), colour = gem->circuit ? circuit_colour(gem->circuit) : GEM;
    if (latch_follow(&goals->gems[index], seems_collected(goals, index, frame), frame)) {
        bursts_add(frame->bursts, (Burst){foot, colour, gem->radius + 1, true, frame->seconds});
        hear_at(frame, (SoundCue){SOUND_GEM, .gain = 0.8}, foot);
    }
    double gone = latch_share(&goals->gems[index], frame, 0.35);
    double size = 1.25 * gem->radius * (1 + 2 * gone) * (1 - gone);
    if (size < 0.01) return;
    double height =
        1.4 * gem->radius + 0.1 + 0.07 * sin(2.2 * frame->idle_seconds + index) + 1.6 * gone;
    double yaw = fmod(80 * frame->idle_seconds + 47 * index, 360) + 300 * gone;
    vec3s at = moved(foot, 0, height, 0);
    if (!is_at_eye_level(frame->spec))
        paint(frame, &goals->setting,
              posed(moved(foot, 0, 3 * COAT, 0), v3(0, 0, 0), cube_of(1.5 * size)), cube_of(1));
    if (!gem->circuit) {
        stage_add(frame->stage, (Prop){&goals->gem, posed(at, v3(0, yaw, 12), cube_of(size)),
                                       .gloss = 1, .self_lit = 0.45});
        return;
    }
    stage_add(frame->stage,
              (Prop){&goals->key,
                     posed(at, v3(is_at_eye_level(frame->spec) ? -80 : -20, yaw, 0), cube_of(size)),
                     .gloss = 1, .tint = colour, .self_lit = 0.3});
    paint(frame, &badges[gem->circuit - 1],
          (is_at_eye_level(frame->spec) ? standing_sign : facing_reader)(
              frame, moved(at, 0, 2 * gem->radius + 0.45, 0), 0.38 * (1 - gone)),
          cube_of(1));
}

void goals_compose(Goals *goals, const Mesh *badges, const Frame *frame) {
    for (uint32_t i = 0; i < arena_count(frame->spec, PIECE_GEM); i++)
        add_gem(goals, i, badges, frame);
    for (uint32_t i = 0; i < arena_count(frame->spec, PIECE_PAD); i++) add_pad(goals, i, frame);
}
