#include "client/window/views/arena/view_state.h"

#include "client/window/views/arena/hints.h"
#include "client/window/views/base/palette.h"
#include "client/window/views/base/world_labels.h"
#include "common/kinds/arena/text.h"

#include <stdio.h>

enum { PICKING_REACH = 24, MAX_HINTS = 6 };

/* In metres: how high a name floats, and how near a player must be for a hint to make way. */
static const double NAME_HEIGHT = 1.55, HINT_CLEARANCE = 1.2;

bool arena_view_buttons(void *self, const ViewFrame *frame, Ui *ui, Rect *bar, Message *action) {
    (void)action;
    ArenaView *view = self;
    OverheadCamera *overhead = &view->overhead;
    bool follows = overhead->followed != NO_SEAT;
    if (frame->may_play) {
        if (button(ui, *bar,
                   (Button){"follow", follows ? _("Whole level") : _("Follow me"),
                            .key = BIND_FOLLOW}))
            overhead_camera_set_mode(overhead, follows ? OVERHEAD_WHOLE_LEVEL : OVERHEAD_FOLLOW,
                                     NO_SEAT);
        return false;
    }
    Button all = {"overview", _("All"), .dimmed = !follows, .key = BIND_OVERVIEW};
    if (button(ui, rect_cut_left(bar, 76, GAP), all))
        overhead_camera_set_mode(overhead, OVERHEAD_WHOLE_LEVEL, NO_SEAT);
    uint32_t next = actors_next_player(&view->actors, overhead->followed);
    if (button(ui, *bar,
               (Button){"follow", follows ? _("Next") : _("Follow"), true, next == NO_SEAT,
                        BIND_FOLLOW}))
        overhead_camera_set_mode(overhead, OVERHEAD_FOLLOW, next);
    return false;
}

bool arena_view_panel(void *self, const ViewFrame *frame, Ui *ui, Card *card, Message *action) {
    (void)action;
    const ArenaView *view = self;
    uint32_t needed = view->spec->needs_players, present = actors_count_players(&view->actors);
    if (needed < 2 || present >= needed || frame->game->status > STATUS_PAUSED) return false;
    char heading[48];
    snprintf(heading, sizeof heading, _("This level takes %u players"), needed);
    card_text(ui, card, heading, (TextStyle){TEXT_BODY, COLOUR_TEXT, .bold = true, .lines = 2});
    card_text(
        ui, card,
        frame->room->mode == MODE_RACE
            ? _("Race it in teams, which the room's owner makes in the line-up.")
            : _("Ask a friend to join this room. To open one to friends, choose “Host for friends” "
                "on the start screen, and then “Invite”."),
        (TextStyle){TEXT_SMALL, COLOUR_DIM, .lines = 6});
    return false;
}

size_t arena_view_counters(void *self, const ViewFrame *frame, Counter *counters) {
    const ArenaView *view = self;
    const ArenaProgress *progress = &((const ArenaState *)frame->render.after)->progress;
    const struct {
        const char *name;
        const bool *flags;
        uint32_t count;
    } goals[] = {{_("Gems"), progress->gems, arena_count(view->spec, PIECE_GEM)},
                 {_("Pads"), progress->pads, arena_count(view->spec, PIECE_PAD)}};
    Counter *next = counters;
    for (size_t i = 0; i < COUNT_OF(goals); i++) {
        if (goals[i].count == 0) continue;
        next->name = goals[i].name;
        snprintf(next->text, sizeof next->text, "%u/%u",
                 (uint32_t)count_true(goals[i].flags, goals[i].count), goals[i].count);
        next++;
    }
    return (size_t)(next - counters);
}

/* Rings the viewer's own tag, and keeps the others off the mover beneath it. */
static void highlight_own_label(Rect tag, vec2s mover, WorldLabels *labels, Ui *ui) {
    ui->draws_beneath = true;
    ui_shape(ui, (Shape2d){rect_grown(tag, 2), WHITE, tag.height / 2 + 2, .outline = 3});
    ui->draws_beneath = false;
    labels->taken[labels->count - 1].height = 1.4 * (mover.y - tag.y);
}

/* Gives how far the pointer is from the player's mover or name. */
static double name_player(const ArenaView *view, const ClientMember *person, bool is_you,
                          WorldLabels *labels, Ui *ui) {
    const Actor *actor = actor_in_seat(&view->actors, person->seat);
    vec2s at, pointer = {{(float)ui->pointer_x, (float)ui->pointer_y}};
    if (!actor || !world_to_screen(&labels->camera, ui, actor_centre(actor), &at)) return INFINITY;
    char id[MAX_WIDGET_ID];
    snprintf(id, sizeof id, "mover %s", person->name);
    ui_report_target(ui, id, at.x, at.y);
    if (is_you && actors_count_players(&view->actors) == 1) return INFINITY;
    Rect tag = world_label_add(labels, ui, v3_offset(actor->foot, 0, NAME_HEIGHT, 0),
                               is_you ? _("You") : person->name, seat_hex(person->seat));
    if (is_you && tag.width > 0) highlight_own_label(tag, at, labels, ui);
    return rect_contains(tag, pointer.x, pointer.y) ? 0 : glms_vec2_distance(pointer, at);
}

/* Gives the seat that is pointed at, or NO_SEAT. The viewer's own name gets the best place. */
static uint32_t name_players(const ArenaView *view, const ClientRoom *room, WorldLabels *labels,
                             Ui *ui) {
    const ClientMember *you = client_room_you(room);
    if (you->part == PART_PLAYER) name_player(view, you, true, labels, ui);
    uint32_t pointed = NO_SEAT;
    double least_gap = PICKING_REACH;
    for (size_t i = 0; i < room->members.count; i++) {
        const ClientMember *person = &room->members.items[i];
        if (person == you || person->part != PART_PLAYER || person->game != you->game) continue;
        double gap = name_player(view, person, false, labels, ui);
        if (gap < least_gap) least_gap = gap, pointed = person->seat;
    }
    return pointed;
}

static bool has_player_near(const Actors *actors, const Piece *piece) {
    for (const Actor *actor = actors->all; actor < actors->all + MAX_MOVERS; actor++)
        if (actor->is_present &&
            vec_distance(vec_from_v3(actor->foot), piece->at) < piece->radius + HINT_CLEARANCE)
            return true;
    return false;
}

static void label_pieces(const ArenaView *view, PieceType type, const bool *done,
                         WorldLabels *labels, Ui *ui) {
    size_t pinned = 0;
    double yaw = view->overhead.orbit.current.yaw;
    for (uint32_t i = 0; i < arena_count(view->spec, type) && pinned < MAX_HINTS; i++) {
        const Piece *piece = &arena_pieces(view->spec, type)[i];
        const char *hint = piece_label(view->spec, type, piece);
        if (!hint || done[i] || has_player_near(&view->actors, piece)) continue;
        Vec3 far_edge = vec_add(piece->at, vec_rotate_y(vec(0, 0, piece->radius), yaw));
        pinned += world_label_add(labels, ui, v3_from_vec(far_edge), _(hint), 0).width > 0;
    }
}

bool arena_view_handle(void *self, const ViewFrame *frame, Ui *ui, Message *action) {
    (void)action;
    ArenaView *view = self;
    const ArenaProgress *progress = &((const ArenaState *)frame->render.after)->progress;
    OrbitCamera *orbit = &view->overhead.orbit;
    WorldLabels labels = {.camera = orbit->camera};
    uint32_t pointed = name_players(view, frame->room, &labels, ui);
    label_pieces(view, PIECE_PAD, progress->pads, &labels, ui);
    label_pieces(view, PIECE_PLATE, progress->plates, &labels, ui);

    /* Movers move, so a click means the one that was under the press. */
    if (!ui->drag.id)
        view->pointed_at =
            frame->may_play || ui->pointer_is_taken || ui->is_disabled ? NO_SEAT : pointed;
    if (view->pointed_at != NO_SEAT) ui->pointer_is_on_target = true;
    if (orbit_camera_handle(orbit, ui) && view->pointed_at != NO_SEAT)
        overhead_camera_set_mode(&view->overhead, OVERHEAD_FOLLOW, view->pointed_at);
    (frame->may_play ? orbit_camera_zoom_keys : orbit_camera_move_keys)(orbit, ui);
    orbit_camera_turn_keys(orbit, ui);
    return false;
}
