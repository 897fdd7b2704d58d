#include "client/window/views/arena/walking_labels.h"

#include "client/window/views/arena/hints.h"
#include "client/window/views/arena/occlusion.h"
#include "client/window/views/base/palette.h"
#include "client/window/views/base/world_labels.h"
#include "common/text/i18n.h"

#include <stdio.h>

/* In metres. */
static const double OVER_THE_HEAD = 0.12, MAX_LABEL_DISTANCE = 18, MAX_MASS_LABEL_DISTANCE = 7,
                    RAY_RADIUS = 0.01;
static const double PAD_HINT_HEIGHT = 2.75, PLATE_HINT_HEIGHT = 1.35;

/* Names show through walls, so that friends can find one another. */
static void name_players(const ArenaView *view, const ViewFrame *frame, WorldLabels *labels,
                         Ui *ui) {
    const ClientRoom *room = frame->room;
    const ClientMember *you = client_room_you(room);
    double height = tuned_values(&frame->render)->height;
    for (size_t i = 0; i < room->members.count; i++) {
        const ClientMember *person = &room->members.items[i];
        if (person == you || person->part != PART_PLAYER || person->game != you->game) continue;
        const Actor *actor = actor_in_seat(&view->actors, person->seat);
        if (actor &&
            (view->walking.mode != WALKING_FIRST_PERSON || view->walking.seat != person->seat))
            world_label_add(labels, ui, v3_offset(actor->foot, 0, height + OVER_THE_HEAD, 0),
                            person->name, seat_hex(person->seat));
    }
}

static void label_pieces(const ArenaView *view, const RenderState *render, PieceType type,
                         const bool *done, WorldLabels *labels, Ui *ui) {
    Vec3 eye = view->walking.eye;
    for (uint32_t i = 0; i < arena_count(view->spec, type); i++) {
        const Piece *piece = &arena_pieces(view->spec, type)[i];
        const char *hint = piece_label(view->spec, type, piece);
        Vec3 above =
            vec_mul_add(piece->at, VEC_UP, type == PIECE_PAD ? PAD_HINT_HEIGHT : PLATE_HINT_HEIGHT);
        if (hint && !done[i] && vec_distance(eye, above) < MAX_LABEL_DISTANCE &&
            sweep_level_and_doors(view->spec, render, eye, above, RAY_RADIUS) == 1 &&
            sweep_crates(view->spec, render, eye, vec_mul_add(piece->at, VEC_UP, 1), RAY_RADIUS) ==
                1)
            world_label_add(labels, ui, v3_from_vec(above), _(hint), 0);
    }
}

/* Of the nearest crate that lies straight ahead, whether or not the view dips to it. */
static void label_crate_mass(const ArenaView *view, const RenderState *render, WorldLabels *labels,
                             Ui *ui) {
    const ArenaSpec *spec = view->spec;
    Vec3 eye = view->walking.eye, top = VEC_ZERO;
    const Piece *nearest = NULL;
    double least = MAX_MASS_LABEL_DISTANCE + view->walking.boom;
    for (size_t i = MAX_MOVERS; i < render->pose_count; i++) {
        const Piece *body = &arena_pieces(spec, PIECE_BODY)[i - MAX_MOVERS];
        Vec3 at = vec_mul_add(render->poses[i].pose.position, VEC_UP, body->size.y);
        Vec3 seen = vec_rotate_y(vec_sub(at, eye), -view->walking.yaw);
        if (body->is_crate && seen.z > 0 && fabs(seen.x) < body->radius &&
            vec_length(seen) < least &&
            sweep_level_and_doors(spec, render, eye, at, RAY_RADIUS) == 1)
            nearest = body, top = at, least = vec_length(seen);
    }
    if (!nearest) return;
    char text[32];
    snprintf(text, sizeof text, "%g kg", nearest->mass);
    world_label_add(labels, ui, v3_from_vec(top), text, 0);
}

static void draw_crosshair(Ui *ui) {
    Rect dot = rect_grown((Rect){ui->width / 2, ui->height / 2, 0, 0}, 2);
    ui->draws_beneath = true;
    ui_box(ui, rect_grown(dot, 1.5), COLOUR_DARK & 0xFFFFFF90, 3.5);
    ui_box(ui, dot, WHITE, 2);
    ui->draws_beneath = false;
}

void walking_labels_show(const ArenaView *view, const ViewFrame *frame, Ui *ui) {
    const RenderState *render = &frame->render;
    const ArenaProgress *progress = &((const ArenaState *)render->after)->progress;
    WorldLabels labels = {.camera = view->walking.camera};
    name_players(view, frame, &labels, ui);
    label_crate_mass(view, render, &labels, ui);
    label_pieces(view, render, PIECE_PAD, progress->pads, &labels, ui);
    label_pieces(view, render, PIECE_PLATE, progress->plates, &labels, ui);
    if (view->walking.mode == WALKING_FIRST_PERSON) draw_crosshair(ui);
}
