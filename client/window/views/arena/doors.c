#include "client/window/views/arena/doors.h"

#include "client/window/views/arena/circuits.h"
#include "client/window/views/arena/decals.h"
#include "client/window/views/arena/sound.h"
#include "common/math/units.h"

enum { RISING_TICKS = 6, SLATS = 4 };

/* In heights a second: just enough to keep up with an announced change. */
static const double FASTEST_SLIDE = 12;
static const double BUTTON_HEIGHT = 0.12, BADGE_RADIUS = 0.48, SIGN_HEIGHT = 1.05;

#define IRON rgb(0x46565F)

void doors_build(Doors *doors, const ArenaSpec *spec) {
    mat4s flat = glms_mat4_identity();
    MeshBuilder model = {0};
    for (int slat = 0; slat < SLATS; slat++)
        mesh_add_box(&model, matrix_ts(v3(0, (slat + 0.5) / SLATS, 0), v3(1, 0.5 / SLATS, 1)),
                     v3_splat(slat % 2 ? 1 : 0.8));
    doors->slab = mesh_build(&model);
    decal_rectangle(&model, flat, v3(-1, 0, -1), v3(1, 0, 1), v3_splat(1));
    doors->strip = mesh_build(&model);
    decal_ring(&model, flat, 0, 1, CIRCLE_SIDES, IRON);
    doors->socket = mesh_build(&model);
    mesh_add_cone(&model, matrix_ts(v3(0, 0.5, 0), v3(0.88, 0.5, 0.88)), 0.92, v3_splat(1));
    doors->button = mesh_build(&model);
    for (uint32_t i = 0; i < spec->level.signal_count; i++)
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
    Collider box = box_collider(&door->box, 0);
    for (const Actor *actor = actors->all; actor < actors->all + MAX_POSES; actor++)
        if (actor->is_present &&
            capsule_separation(&box, sphere_at_foot(vec_from_v3(actor->foot), actor->radius))
                    .distance < -0.1)
            return true;
    return false;
}

/* It falls faster and faster, so that it looks like a barrier for as long as it is one, and it is
 * up again by the time that it shuts. The server never shuts it on anything. */
static double target_height(const Door *door, double tick, bool is_held_down) {
    double fallen = clamp(1 - (door->opens_at - tick) / DOOR_DELAY_TICKS, 0, 1);
    double risen = is_held_down ? 0 : clamp(1 - (door->closes_at - tick) / RISING_TICKS, 0, 1);
    return fmax(1 - fallen * fallen, risen);
}

/* The colour runs out of an open door's sill as its time does. */
static void add_sill(const Doors *doors, const Piece *piece, const Door *door, mat4s foot,
                     const DrawContext *context) {
    Vec3 half = piece->box.half_size;
    double left =
        clamp((door->closes_at - context->render->tick) * TICK_SECONDS / piece->linger, 0, 1);
    draw_decal(context, &doors->strip,
               glms_scale(matrix_raise(foot, DECAL_GAP), v3(half.x + 0.06, 1, half.z + 0.06)),
               IRON);
    if (left == 0) return;
    vec3s lit =
        half.x > half.z ? v3(half.x * left, 1, 0.6 * half.z) : v3(0.6 * half.x, 1, half.z * left);
    draw_decal(context, &doors->strip, glms_scale(matrix_raise(foot, 2 * DECAL_GAP), lit),
               circuit_colour(piece->signal_id));
}

/* On both of its broad faces, at about the height of an eye, and sinking with it. */
static void add_signs(const Mesh *badge, const Piece *piece, mat4s foot, double sunk,
                      const DrawContext *context) {
    Vec3 half = piece->box.half_size;
    bool is_across = half.x > half.z;
    double radius = fmin(BADGE_RADIUS, 0.8 * fmin(half.y, fmax(half.x, half.z)));
    double height = fmin(half.y, 1.6) - sunk, out = fmin(half.x, half.z) + 2 * DECAL_GAP;
    for (int side = 0; side < 2 && height > radius; side++) {
        mat4s turned = glms_rotate_y(foot, (float)(PI * side + (is_across ? 0 : PI / 2)));
        draw_decal(context, badge,
                   glms_mat4_mul(turned, matrix_trs(v3(0, height, -out), v3(-90, 0, 0),
                                                    v3(radius, 1, radius))),
                   v3_splat(1));
    }
}

static void add_door(Doors *doors, uint32_t index, const Actors *actors,
                     const DrawContext *context) {
    const Piece *piece = &arena_pieces(context->spec, PIECE_DOOR)[index];
    const Door *door = &context->progress->doors[index];
    Vec3 half = piece->box.half_size;
    double *share = &doors->heights[index];
    double due = target_height(door, context->render->tick, *share < 1 && is_in_use(piece, actors));
    *share = context->is_first ? due : move_toward(*share, due, FASTEST_SLIDE * context->step);
    bool was_open = doors->opened[index].is_on;
    toggle_update(&doors->opened[index], *share < 1, context);
    if (doors->opened[index].is_on != was_open && !context->is_first)
        play_sound_at(context, (SoundCue){SOUND_DOOR, .gain = was_open ? 0.5 : 0.9},
                      v3_from_vec(piece->at));

    /* It sinks to the floor, if it reaches below that. */
    double buried = context->spec->level.has_floor ? clamp(half.y - piece->at.y, 0, 2 * half.y) : 0;
    mat4s foot = box_matrix(&piece->box, buried - half.y);
    double height = (2 * half.y - buried) * *share;
    if (height > DECAL_GAP)
        draw_list_add(context->draw_list,
                      (DrawItem){&doors->slab, glms_scale(foot, v3(half.x, height, half.z)),
                                 .tint = circuit_colour(piece->signal_id),
                                 .emission = is_walking_arena(context->spec) ? 0.25 : 0});
    if (is_walking_arena(context->spec))
        add_signs(&doors->badges[piece->signal_id - 1], piece, foot, 2 * half.y - buried - height,
                  context);
    add_sill(doors, piece, door, foot, context);
    vec3s top = glms_vec3(matrix_raise(foot, height + 3 * DECAL_GAP).col[3]);
    draw_decal(context, &doors->badges[piece->signal_id - 1],
               flat_sign_pose(context, top, BADGE_RADIUS * lerp(0.75, 1, *share)), v3_splat(1));
}

/* Shows which doors a pressed plate is working. */
static void add_wires(const Piece *plate, double pressed, const DrawContext *context) {
    for (uint32_t i = 0; i < arena_count(context->spec, PIECE_DOOR); i++) {
        const Piece *door = &arena_pieces(context->spec, PIECE_DOOR)[i];
        if (door->signal_id != plate->signal_id) continue;
        draw_list_line(
            context->draw_list, v3_from_vec(plate->at), v3(door->at.x, plate->at.y, door->at.z),
            (LineStyle){circuit_colour(plate->signal_id), 3, 1 - 0.8 * pressed, .dash = 0.2});
    }
}

static void add_plate(Doors *doors, uint32_t index, const DrawContext *context) {
    const Piece *plate = &arena_pieces(context->spec, PIECE_PLATE)[index];
    vec3s at = v3_offset(v3_from_vec(plate->at), 0, DECAL_GAP, 0);
    vec3s colour = plate->signal_id ? circuit_colour(plate->signal_id) : rgb(0xB9B4A6);
    if (toggle_update(&doors->plates[index], context->progress->plates[index], context)) {
        particles_add(context->particles,
                      (Burst){at, colour, plate->radius + 0.7, .began_at = context->seconds});
        play_sound_at(context, (SoundCue){SOUND_PLATE, .gain = 0.8}, at);
    }
    double pressed = toggle_progress(&doors->plates[index], context, 0.12);
    double height = lerp(BUTTON_HEIGHT, DECAL_GAP, pressed);
    mat4s pose = matrix_scale_xz(glms_translate_make(at), plate->radius);
    draw_list_add(context->draw_list,
                  (DrawItem){&doors->button, glms_scale(pose, v3(1, height, 1)),
                             .tint = v3_lerp(colour, v3_splat(1), 0.25 * pressed),
                             .emission = 0.7 * pressed});
    draw_decal(context, &doors->socket, pose, v3_splat(1));
    if (!plate->signal_id) return;
    draw_decal(
        context, &doors->badges[plate->signal_id - 1],
        flat_sign_pose(context, v3_offset(at, 0, height + DECAL_GAP, 0), 0.55 * plate->radius),
        v3_splat(1));
    if (is_walking_arena(context->spec) && pressed < 1)
        draw_decal(
            context, &doors->badges[plate->signal_id - 1],
            upright_sign_pose(context, v3_offset(at, 0, SIGN_HEIGHT, 0), 0.26 * (1 - pressed)),
            v3_splat(1));
    if (pressed > 0) add_wires(plate, pressed, context);
}

void doors_draw(Doors *doors, const Actors *actors, const DrawContext *context) {
    for (uint32_t i = 0; i < arena_count(context->spec, PIECE_DOOR); i++)
        add_door(doors, i, actors, context);
    for (uint32_t i = 0; i < arena_count(context->spec, PIECE_PLATE); i++)
        add_plate(doors, i, context);
}
