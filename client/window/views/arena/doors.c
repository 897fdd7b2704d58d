#include "client/window/views/arena/doors.h"

#include "client/window/views/arena/circuits.h"
#include "client/window/views/arena/decals.h"
#include "client/window/views/arena/sound.h"
#include "common/motion/units.h"

enum { RISING_TICKS = 6, SLATS = 4 };

/* In heights a second: just enough to keep up with an announced change. */
static const double FASTEST_SLIDE = 12;
static const double BUTTON_HEIGHT = 0.12, BADGE_RADIUS = 0.48, SIGN_HEIGHT = 1.05;

#define IRON rgb(0x46565F)

void doors_build(Doors *doors, const ArenaSpec *spec) {
    mat4s flat = glms_mat4_identity();
    Model model = {0};
    for (int slat = 0; slat < SLATS; slat++)
        model_box(&model, placed(v3(0, (slat + 0.5) / SLATS, 0), v3(1, 0.5 / SLATS, 1)),
                  cube_of(slat % 2 ? 1 : 0.8));
    doors->slab = mesh_from(&model);
    mark_rectangle(&model, flat, v3(-1, 0, -1), v3(1, 0, 1), cube_of(1));
    doors->strip = mesh_from(&model);
    mark_ring(&model, flat, 0, 1, ROUND, IRON);
    doors->socket = mesh_from(&model);
    model_cone(&model, placed(v3(0, 0.5, 0), v3(0.88, 0.5, 0.88)), 0.92, cube_of(1));
    doors->button = mesh_from(&model);
    for (uint32_t i = 0; i < spec->level.circuit_count; i++)
        doors->badges[i] = circuit_badge_build(i + 1);
}

void doors_free(Doors *doors) {
    mesh_free(&doors->slab);
    mesh_free(&doors->strip);
    mesh_free(&doors->socket);
    mesh_free(&doors->button);
    for (size_t i = 0; i < MAX_DOORS; i++) mesh_free(&doors->badges[i]);
}

static bool is_in_use(const Piece *door, const Actors *actors) {
    Obstacle box = box_obstacle(&door->box, 0);
    for (const Actor *actor = actors->all; actor < actors->all + MAX_POSES; actor++)
        if (actor->is_present &&
            gap_to(&box, sphere_on(vec_of(actor->foot), actor->radius)).distance < -0.1)
            return true;
    return false;
}

/* It falls faster and faster, so that it looks like a barrier for as long as it is one, and it is
 * up again by the time that it shuts. The server never shuts it on anything. */
static double height_due(const Door *door, double tick, bool is_held_down) {
    double fallen = clamped(1 - (door->opens_at - tick) / DOOR_NOTICE_TICKS, 0, 1);
    double risen = is_held_down ? 0 : clamped(1 - (door->closes_at - tick) / RISING_TICKS, 0, 1);
    return fmax(1 - fallen * fallen, risen);
}

/* The colour runs out of an open door's sill as its time does. */
static void add_sill(const Doors *doors, const Piece *piece, const Door *door, mat4s foot,
                     const Frame *frame) {
    Vec3 half = piece->box.half;
    double left =
        clamped((door->closes_at - frame->picture->tick) * TICK_SECONDS / piece->linger, 0, 1);
    paint(frame, &doors->strip, glms_scale(raised(foot, COAT), v3(half.x + 0.06, 1, half.z + 0.06)),
          IRON);
    if (left == 0) return;
    vec3s lit =
        half.x > half.z ? v3(half.x * left, 1, 0.6 * half.z) : v3(0.6 * half.x, 1, half.z * left);
    paint(frame, &doors->strip, glms_scale(raised(foot, 2 * COAT), lit),
          circuit_colour(piece->circuit));
}

/* On both of its broad faces, at about the height of an eye, and sinking with it. */
static void add_signs(const Mesh *badge, const Piece *piece, mat4s foot, double sunk,
                      const Frame *frame) {
    Vec3 half = piece->box.half;
    bool is_across = half.x > half.z;
    double radius = fmin(BADGE_RADIUS, 0.8 * fmin(half.y, fmax(half.x, half.z)));
    double height = fmin(half.y, 1.6) - sunk, out = fmin(half.x, half.z) + 2 * COAT;
    for (int side = 0; side < 2 && height > radius; side++) {
        mat4s turned = glms_rotate_y(foot, (float)(PI * side + (is_across ? 0 : PI / 2)));
        paint(
            frame, badge,
            glms_mat4_mul(turned, posed(v3(0, height, -out), v3(-90, 0, 0), v3(radius, 1, radius))),
            cube_of(1));
    }
}

static void add_door(Doors *doors, uint32_t index, const Actors *actors, const Frame *frame) {
    const Piece *piece = &arena_pieces(frame->spec, PIECE_DOOR)[index];
    const Door *door = &frame->progress->doors[index];
    Vec3 half = piece->box.half;
    double *share = &doors->heights[index];
    double due = height_due(door, frame->picture->tick, *share < 1 && is_in_use(piece, actors));
    *share = frame->is_first ? due : approach(*share, due, FASTEST_SLIDE * frame->step);
    bool was_open = doors->opened[index].is_on;
    latch_follow(&doors->opened[index], *share < 1, frame);
    if (doors->opened[index].is_on != was_open && !frame->is_first)
        hear_at(frame, (SoundCue){SOUND_DOOR, .gain = was_open ? 0.5 : 0.9}, point_of(piece->at));

    /* It sinks to the floor, if it reaches below that. */
    double buried = frame->spec->level.has_floor ? clamped(half.y - piece->at.y, 0, 2 * half.y) : 0;
    mat4s foot = box_frame(&piece->box, buried - half.y);
    double height = (2 * half.y - buried) * *share;
    if (height > COAT)
        stage_add(frame->stage, (Prop){&doors->slab, glms_scale(foot, v3(half.x, height, half.z)),
                                       .tint = circuit_colour(piece->circuit),
                                       .self_lit = is_at_eye_level(frame->spec) ? 0.25 : 0});
    if (is_at_eye_level(frame->spec))
        add_signs(&doors->badges[piece->circuit - 1], piece, foot, 2 * half.y - buried - height,
                  frame);
    add_sill(doors, piece, door, foot, frame);
    vec3s top = glms_vec3(raised(foot, height + 3 * COAT).col[3]);
    paint(frame, &doors->badges[piece->circuit - 1],
          facing_reader(frame, top, BADGE_RADIUS * lerp(0.75, 1, *share)), cube_of(1));
}

/* Shows which doors a pressed plate is working. */
static void add_wires(const Piece *plate, double pressed, const Frame *frame) {
    for (uint32_t i = 0; i < arena_count(frame->spec, PIECE_DOOR); i++) {
        const Piece *door = &arena_pieces(frame->spec, PIECE_DOOR)[i];
        if (door->circuit != plate->circuit) continue;
        stage_line(frame->stage, point_of(plate->at), v3(door->at.x, plate->at.y, door->at.z),
                   (Stroke){circuit_colour(plate->circuit), 3, 1 - 0.8 * pressed, .dash = 0.2});
    }
}

static void add_plate(Doors *doors, uint32_t index, const Frame *frame) {
    const Piece *plate = &arena_pieces(frame->spec, PIECE_PLATE)[index];
    vec3s at = moved(point_of(plate->at), 0, COAT, 0);
    vec3s colour = plate->circuit ? circuit_colour(plate->circuit) : rgb(0xB9B4A6);
    if (latch_follow(&doors->plates[index], frame->progress->plates[index], frame)) {
        bursts_add(frame->bursts,
                   (Burst){at, colour, plate->radius + 0.7, .began_at = frame->seconds});
        hear_at(frame, (SoundCue){SOUND_PLATE, .gain = 0.8}, at);
    }
    double pressed = latch_share(&doors->plates[index], frame, 0.12);
    double height = lerp(BUTTON_HEIGHT, COAT, pressed);
    mat4s pose = widened(glms_translate_make(at), plate->radius);
    stage_add(frame->stage,
              (Prop){&doors->button, glms_scale(pose, v3(1, height, 1)),
                     .tint = blend(colour, cube_of(1), 0.25 * pressed), .self_lit = 0.7 * pressed});
    paint(frame, &doors->socket, pose, cube_of(1));
    if (!plate->circuit) return;
    paint(frame, &doors->badges[plate->circuit - 1],
          facing_reader(frame, moved(at, 0, height + COAT, 0), 0.55 * plate->radius), cube_of(1));
    if (is_at_eye_level(frame->spec) && pressed < 1)
        paint(frame, &doors->badges[plate->circuit - 1],
              standing_sign(frame, moved(at, 0, SIGN_HEIGHT, 0), 0.26 * (1 - pressed)), cube_of(1));
    if (pressed > 0) add_wires(plate, pressed, frame);
}

void doors_compose(Doors *doors, const Actors *actors, const Frame *frame) {
    for (uint32_t i = 0; i < arena_count(frame->spec, PIECE_DOOR); i++)
        add_door(doors, i, actors, frame);
    for (uint32_t i = 0; i < arena_count(frame->spec, PIECE_PLATE); i++) add_plate(doors, i, frame);
}
