#include "client/window/views/arena/bumpers.h"

#include "client/window/views/arena/decals.h"

static const double PULSE_SECONDS = 0.35;

static void add_track(Model *model, const Piece *bumper) {
    mat4s flat = glms_translate_make(v3(0, COAT / 2, 0));
    vec3s from = point_of(bumper->at), to = point_of(bumper->to);
    mark_line(model, flat, from, to, 0.34, rgb(0x778C93));
    mark_line(model, raised(flat, COAT / 2), from, to, 0.13, rgb(0x36444C));
}

/* As on a pinball table. It has a radius of 1, and its heights are in metres. */
void bumpers_build(Bumpers *bumpers, const ArenaSpec *spec) {
    Model coat = {0}, trim = {0}, tracks = {0};
    vec3s pale = rgb(0xFFFBF0);
    model_cone(&trim, placed(v3(0, 0.08, 0), v3(1, 0.08, 1)), 0.9, rgb(0x46565F));
    model_cone(&trim, placed(v3(0, 0.55, 0), v3(0.72, 0.4, 0.72)), 1, pale);
    model_ring(&coat, placed(v3(0, 0.45, 0), v3(0.82, 0.65, 0.82)), 0.22, 1, cube_of(0.85));
    model_cone(&coat, placed(v3(0, 1.02, 0), v3(0.98, 0.1, 0.98)), 0.8, cube_of(1));
    mat4s top = glms_translate_make(v3(0, 1.12 + COAT, 0));
    mark_ring(&trim, top, 0.42, 0.58, ROUND, pale);
    mark_ring(&trim, top, 0, 0.22, ROUND / 2, pale);
    for (uint32_t i = 0; i < arena_count(spec, PIECE_BUMPER); i++)
        if (piece_swings(&arena_pieces(spec, PIECE_BUMPER)[i]))
            add_track(&tracks, &arena_pieces(spec, PIECE_BUMPER)[i]);
    *bumpers = (Bumpers){mesh_from(&coat), mesh_from(&trim), .tracks = mesh_from(&tracks)};
}

void bumpers_free(Bumpers *bumpers) {
    mesh_free(&bumpers->coat);
    mesh_free(&bumpers->trim);
    mesh_free(&bumpers->tracks);
}

/* Nobody is told of a knock, so it is read from something nearby being jolted away. */
static bool is_struck(const Piece *bumper, vec3s at, const Actors *actors, const Frame *frame) {
    for (const Actor *actor = actors->all; actor < actors->all + MAX_POSES; actor++) {
        if (!actor->is_present || !actor->is_jolted) continue;
        vec3s away = glms_vec3_sub(actor->foot, at);
        double slack = 0.4 + glms_vec3_norm(actor->velocity) * frame->step;
        if (glms_vec3_norm(away) < bumper->radius + actor->radius + slack &&
            glms_vec3_dot(away, actor->jolt) > 0)
            return true;
    }
    return false;
}

void bumpers_compose(Bumpers *bumpers, const Actors *actors, const Frame *frame) {
    for (uint32_t i = 0; i < arena_count(frame->spec, PIECE_BUMPER); i++) {
        const Piece *bumper = &arena_pieces(frame->spec, PIECE_BUMPER)[i];
        vec3s at = point_of(piece_position(bumper, frame->picture->tick));
        if (is_struck(bumper, at, actors, frame)) {
            bumpers->struck_at[i] = frame->seconds;
            bursts_add(frame->bursts,
                       (Burst){at, rgb(0xFFF0B8), bumper->radius + 1, .began_at = frame->seconds});
        }
        double pulse = fmax(1 - (frame->seconds - bumpers->struck_at[i]) / PULSE_SECONDS, 0);
        double swell = 0.25 * pulse * sin(3 * PI * (1 - pulse));
        double radius = bumper->radius * (1 + swell);
        mat4s pose = placed(at, v3(radius, 1 - swell / 2, radius));
        stage_add(frame->stage, (Prop){&bumpers->coat, pose, .glow = pulse, .gloss = 0.8,
                                       .tint = rgb(bumper->colour)});
        stage_add(frame->stage, (Prop){&bumpers->trim, pose, .self_lit = pulse});
    }
    stage_add(frame->stage,
              (Prop){&bumpers->tracks, glms_mat4_identity(), .casts_no_shadow = true});
}
