#include "client/window/views/arena/walking/labels.h"

#include "client/window/views/arena/hints.h"
#include "client/window/views/arena/occlusion.h"
#include "client/window/views/parts/palette.h"
#include "client/window/views/parts/world_labels.h"
#include "common/text/i18n.h"

#include <stdio.h>

/* In metres. */
static const double OVER_THE_HEAD = 0.12, FURTHEST_HINT = 18, FURTHEST_WEIGHING = 7, SPECK = 0.01;
static const double PAD_HINT_HEIGHT = 2.75, PLATE_HINT_HEIGHT = 1.35;

/* Names show through walls, so that friends can find one another. */
static void name_players(const Playground *ground, const ViewMoment *moment, Tags *tags, Ui *ui) {
    const RoomView *room = moment->room;
    const Person *you = room_view_you(room);
    double height = tuned_values(&moment->picture)->height;
    for (size_t i = 0; i < room->people.count; i++) {
        const Person *person = &room->people.items[i];
        if (person == you || person->part != PART_PLAYER || person->game != you->game) continue;
        const Actor *actor = actor_in_seat(&ground->actors, person->seat);
        if (actor && (ground->eyes.vantage != VANTAGE_EYES || ground->eyes.seat != person->seat))
            tag_pin(tags, ui, moved(actor->foot, 0, height + OVER_THE_HEAD, 0), person->name,
                    seat_hex(person->seat));
    }
}

static void pin_hints(const Playground *ground, const Picture *picture, PieceType type,
                      const bool *done, Tags *tags, Ui *ui) {
    Vec3 eye = ground->eyes.eye;
    for (uint32_t i = 0; i < arena_count(ground->spec, type); i++) {
        const Piece *piece = &arena_pieces(ground->spec, type)[i];
        const char *hint = hint_for(ground->spec, type, piece);
        Vec3 above =
            vec_along(piece->at, VEC_UP, type == PIECE_PAD ? PAD_HINT_HEIGHT : PLATE_HINT_HEIGHT);
        if (hint && !done[i] && vec_distance(eye, above) < FURTHEST_HINT &&
            clear_share(ground->spec, picture, eye, above, SPECK) == 1 &&
            share_clear_of_crates(ground->spec, picture, eye, vec_along(piece->at, VEC_UP, 1),
                                  SPECK) == 1)
            tag_pin(tags, ui, point_of(above), _(hint), 0);
    }
}

/* Of the nearest crate that lies straight ahead, whether or not the view dips to it. */
static void weigh_crate(const Playground *ground, const Picture *picture, Tags *tags, Ui *ui) {
    const ArenaSpec *spec = ground->spec;
    Vec3 eye = ground->eyes.eye, top = VEC_ZERO;
    const Piece *nearest = NULL;
    double least = FURTHEST_WEIGHING + ground->eyes.boom;
    for (size_t i = MAX_MOVERS; i < picture->shown_count; i++) {
        const Piece *body = &arena_pieces(spec, PIECE_BODY)[i - MAX_MOVERS];
        Vec3 at = vec_along(picture->shown[i].pose.position, VEC_UP, body->size.y);
        Vec3 seen = vec_yawed(vec_sub(at, eye), -ground->eyes.yaw);
        if (body->is_crate && seen.z > 0 && fabs(seen.x) < body->radius &&
            vec_length(seen) < least && clear_share(spec, picture, eye, at, SPECK) == 1)
            nearest = body, top = at, least = vec_length(seen);
    }
    if (!nearest) return;
    char text[32];
    snprintf(text, sizeof text, "%g kg", nearest->mass);
    tag_pin(tags, ui, point_of(top), text, 0);
}

static void draw_crosshair(Ui *ui) {
    Rect dot = rect_grown((Rect){ui->width / 2, ui->height / 2, 0, 0}, 2);
    ui->draws_beneath = true;
    ui_box(ui, rect_grown(dot, 1.5), NIGHT & 0xFFFFFF90, 3.5);
    ui_box(ui, dot, WHITE, 2);
    ui->draws_beneath = false;
}

void labels_show(const Playground *ground, const ViewMoment *moment, Ui *ui) {
    const Picture *picture = &moment->picture;
    const Progress *progress = &((const Arena *)picture->after)->progress;
    Tags tags = {.camera = ground->eyes.camera};
    name_players(ground, moment, &tags, ui);
    weigh_crate(ground, picture, &tags, ui);
    pin_hints(ground, picture, PIECE_PAD, progress->pads, &tags, ui);
    pin_hints(ground, picture, PIECE_PLATE, progress->plates, &tags, ui);
    if (ground->eyes.vantage == VANTAGE_EYES) draw_crosshair(ui);
}
