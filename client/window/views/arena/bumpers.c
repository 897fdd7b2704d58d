#include "client/window/views/arena/bumpers.h"

#include "client/window/views/arena/decals.h"

static const double PULSE_SECONDS = 0.35;

static void add_track(MeshBuilder *model, const Piece *bumper) {
    mat4s flat = glms_translate_make(v3(0, DECAL_GAP / 2, 0));
    vec3s from = v3_from_vec(bumper->at), to = v3_from_vec(bumper->to);
    decal_line(model, flat, from, to, 0.34, rgb(0x778C93));
    decal_line(model, matrix_raise(flat, DECAL_GAP / 2), from, to, 0.13, rgb(0x36444C));
}

/* As on a pinball table. It has a radius of 1, and its heights are in metres. */
void bumpers_build(Bumpers *bumpers, const ArenaSpec *spec) {
    MeshBuilder tinted = {0}, trim = {0}, tracks = {0};
    vec3s pale = rgb(0xFFFBF0);
    mesh_add_cone(&trim, matrix_ts(v3(0, 0.08, 0), v3(1, 0.08, 1)), 0.9, rgb(0x46565F));
    mesh_add_cone(&trim, matrix_ts(v3(0, 0.55, 0), v3(0.72, 0.4, 0.72)), 1, pale);
    mesh_add_ring(&tinted, matrix_ts(v3(0, 0.45, 0), v3(0.82, 0.65, 0.82)), 0.22, 1,
                  v3_splat(0.85));
    mesh_add_cone(&tinted, matrix_ts(v3(0, 1.02, 0), v3(0.98, 0.1, 0.98)), 0.8, v3_splat(1));
    mat4s top = glms_translate_make(v3(0, 1.12 + DECAL_GAP, 0));
    decal_ring(&trim, top, 0.42, 0.58, CIRCLE_SIDES, pale);
    decal_ring(&trim, top, 0, 0.22, CIRCLE_SIDES / 2, pale);
    for (uint32_t i = 0; i < arena_count(spec, PIECE_BUMPER); i++)
        if (piece_swings(&arena_pieces(spec, PIECE_BUMPER)[i]))
            add_track(&tracks, &arena_pieces(spec, PIECE_BUMPER)[i]);
    *bumpers = (Bumpers){mesh_build(&tinted), mesh_build(&trim), .tracks = mesh_build(&tracks)};
}

void bumpers_free(Bumpers *bumpers) {
    mesh_free(&bumpers->tinted);
    mesh_free(&bumpers->trim);
    mesh_free(&bumpers->tracks);
}

/* Nobody is told of a knock, so it is read from something nearby being jolted away. */
static bool is_struck(const Piece *bumper, vec3s at, const Actors *actors,
                      const DrawContext *context) {
    for (const Actor *actor = actors->all; actor < actors->all + MAX_POSES; actor++) {
        if (!actor->is_present || !actor->is_jolted) continue;
        vec3s away = glms_vec3_sub(actor->foot, at);
        double slack = 0.4 + glms_vec3_norm(actor->velocity) * context->step;
        if (glms_vec3_norm(away) < bumper->radius + actor->radius + slack &&
            glms_vec3_dot(away, actor->jolt) > 0)
            return true;
    }
    return false;
}

void bumpers_draw(Bumpers *bumpers, const Actors *actors, const DrawContext *context) {
    for (uint32_t i = 0; i < arena_count(context->spec, PIECE_BUMPER); i++) {
        const Piece *bumper = &arena_pieces(context->spec, PIECE_BUMPER)[i];
        vec3s at = v3_from_vec(piece_position(bumper, context->render->tick));
        if (is_struck(bumper, at, actors, context)) {
            bumpers->struck_at[i] = context->seconds;
            particles_add(context->particles, (Burst){at, rgb(0xFFF0B8), bumper->radius + 1,
                                                      .began_at = context->seconds});
        }
        double pulse = fmax(1 - (context->seconds - bumpers->struck_at[i]) / PULSE_SECONDS, 0);
        double swell = 0.25 * pulse * sin(3 * PI * (1 - pulse));
        double radius = bumper->radius * (1 + swell);
        mat4s pose = matrix_ts(at, v3(radius, 1 - swell / 2, radius));
        draw_list_add(context->draw_list, (DrawItem){&bumpers->tinted, pose, .glow = pulse,
                                                     .gloss = 0.8, .tint = rgb(bumper->colour)});
        draw_list_add(context->draw_list, (DrawItem){&bumpers->trim, pose, .emission = pulse});
    }
    draw_list_add(context->draw_list,
                  (DrawItem){&bumpers->tracks, glms_mat4_identity(), .casts_no_shadow = true});
}
