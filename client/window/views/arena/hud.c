#include "client/window/views/arena/view_state.h"

#include "client/window/views/arena/hints.h"
#include "client/window/views/parts/palette.h"
#include "client/window/views/parts/world_labels.h"
#include "common/kinds/arena/text.h"

#include <stdio.h>

enum { PICKING_REACH = 24, MOST_HINTS = 6 };

/* In metres: how high a name floats, and how near a player must be for a hint to make way. */
static const double NAME_HEIGHT = 1.55, HINT_CLEARANCE = 1.2;

bool playground_buttons(void *self, const ViewMoment *moment, Ui *ui, Rect *bar, Message *action) {
    (void)action;
    Playground *ground = self;
    Overhead *overhead = &ground->overhead;
    bool follows = overhead->followed != NO_SEAT;
    if (moment->may_play) {
        if (button(ui, *bar,
                   (Button){"follow", follows ? _("Whole level") : _("Follow me"),
                            .key = BIND_FOLLOW}))
            overhead_choose(overhead, follows ? SHOT_WHOLE_LEVEL : SHOT_FOLLOWING, NO_SEAT);
        return false;
    }
    Button all = {"overview", _("All"), .dimmed = !follows, .key = BIND_OVERVIEW};
    if (button(ui, rect_cut_left(bar, 76, GAP), all))
        overhead_choose(overhead, SHOT_WHOLE_LEVEL, NO_SEAT);
    uint32_t next = actors_next_player(&ground->actors, overhead->followed);
    if (button(ui, *bar,
               (Button){"follow", follows ? _("Next") : _("Follow"), true, next == NO_SEAT,
                        BIND_FOLLOW}))
        overhead_choose(overhead, SHOT_FOLLOWING, next);
    return false;
}

bool playground_panel(void *self, const ViewMoment *moment, Ui *ui, Card *card, Message *action) {
    (void)action;
    const Playground *ground = self;
    uint32_t needed = ground->spec->needs_players, present = actors_count_players(&ground->actors);
    if (needed < 2 || present >= needed || moment->game->status > STATUS_PAUSED) return false;
    char heading[48];
    snprintf(heading, sizeof heading, _("This level takes %u players"), needed);
    card_text(ui, card, heading, (Style){TEXT_BODY, INK, .bold = true, .lines = 2});
    card_text(
        ui, card,
        moment->room->mode == MODE_RACE
            ? _("Race it in teams, which the room's owner makes in the line-up.")
            : _("Ask a friend to join this room. To open one to friends, choose “Host for friends” "
                "on the start screen, and then “Invite”."),
        (Style){TEXT_SMALL, INK_SOFT, .lines = 6});
    return false;
}

size_t playground_counters(void *self, const ViewMoment *moment, Counter *counters) {
    const Playground *ground = self;
    const Progress *progress = &((const Arena *)moment->picture.after)->progress;
    const struct {
        const char *name;
        const bool *flags;
        uint32_t count;
    } goals[] = {{_("Gems"), progress->gems, arena_count(ground->spec, PIECE_GEM)},
                 {_("Pads"), progress->pads, arena_count(ground->spec, PIECE_PAD)}};
    Counter *next = counters;
    for (size_t i = 0; i < COUNT_OF(goals); i++) {
        if (goals[i].count == 0) continue;
        next->name = goals[i].name;
        snprintf(next->text, sizeof next->text, "%u/%u",
                 (uint32_t)count_set(goals[i].flags, goals[i].count), goals[i].count);
        next++;
    }
    return (size_t)(next - counters);
}

/* Rings the viewer's own tag, and keeps the others off the mover beneath it. */
static void single_out(Rect tag, vec2s mover, Tags *tags, Ui *ui) {
    ui->draws_beneath = true;
    ui_shape(ui, (Shape2d){rect_grown(tag, 2), WHITE, tag.height / 2 + 2, .outline = 3});
    ui->draws_beneath = false;
    tags->taken[tags->count - 1].height = 1.4 * (mover.y - tag.y);
}

/* Gives how far the pointer is from the player's mover or name. */
static double name_player(const Playground *ground, const Person *person, bool is_you, Tags *tags,
                          Ui *ui) {
    const Actor *actor = actor_in_seat(&ground->actors, person->seat);
    vec2s at, pointer = {{(float)ui->pointer_x, (float)ui->pointer_y}};
    if (!actor || !point_on_screen(&tags->camera, ui, actor_centre(actor), &at)) return INFINITY;
    char id[LONGEST_WIDGET_ID];
    snprintf(id, sizeof id, "mover %s", person->name);
    ui_report_target(ui, id, at.x, at.y);
    if (is_you && actors_count_players(&ground->actors) == 1) return INFINITY;
    Rect tag = tag_pin(tags, ui, moved(actor->foot, 0, NAME_HEIGHT, 0),
                       is_you ? _("You") : person->name, seat_hex(person->seat));
    if (is_you && tag.width > 0) single_out(tag, at, tags, ui);
    return rect_holds(tag, pointer.x, pointer.y) ? 0 : glms_vec2_distance(pointer, at);
}

/* Gives the seat that is pointed at, or NO_SEAT. The viewer's own name gets the best place. */
static uint32_t name_players(const Playground *ground, const RoomView *room, Tags *tags, Ui *ui) {
    const Person *you = room_view_you(room);
    if (you->part == PART_PLAYER) name_player(ground, you, true, tags, ui);
    uint32_t pointed = NO_SEAT;
    double least_gap = PICKING_REACH;
    for (size_t i = 0; i < room->people.count; i++) {
        const Person *person = &room->people.items[i];
        if (person == you || person->part != PART_PLAYER || person->game != you->game) continue;
        double gap = name_player(ground, person, false, tags, ui);
        if (gap < least_gap) least_gap = gap, pointed = person->seat;
    }
    return pointed;
}

static bool has_player_near(const Actors *actors, const Piece *piece) {
    for (const Actor *actor = actors->all; actor < actors->all + MAX_MOVERS; actor++)
        if (actor->is_present &&
            vec_distance(vec_of(actor->foot), piece->at) < piece->radius + HINT_CLEARANCE)
            return true;
    return false;
}

static void pin_hints(const Playground *ground, PieceType type, const bool *done, Tags *tags,
                      Ui *ui) {
    size_t pinned = 0;
    double yaw = ground->overhead.orbit.shown.yaw;
    for (uint32_t i = 0; i < arena_count(ground->spec, type) && pinned < MOST_HINTS; i++) {
        const Piece *piece = &arena_pieces(ground->spec, type)[i];
        const char *hint = hint_for(ground->spec, type, piece);
        if (!hint || done[i] || has_player_near(&ground->actors, piece)) continue;
        Vec3 far_edge = vec_add(piece->at, vec_yawed(vec(0, 0, piece->radius), yaw));
        pinned += tag_pin(tags, ui, point_of(far_edge), _(hint), 0).width > 0;
    }
}

bool playground_handle(void *self, const ViewMoment *moment, Ui *ui, Message *action) {
    (void)action;
    Playground *ground = self;
    const Progress *progress = &((const Arena *)moment->picture.after)->progress;
    OrbitCamera *orbit = &ground->overhead.orbit;
    Tags tags = {.camera = orbit->camera};
    uint32_t pointed = name_players(ground, moment->room, &tags, ui);
    pin_hints(ground, PIECE_PAD, progress->pads, &tags, ui);
    pin_hints(ground, PIECE_PLATE, progress->plates, &tags, ui);

    /* Movers move, so a click means the one that was under the press. */
    if (!ui->grip.id)
        ground->pointed_at =
            moment->may_play || ui->pointer_is_taken || ui->is_inert ? NO_SEAT : pointed;
    if (ground->pointed_at != NO_SEAT) ui->pointer_is_on_target = true;
    if (orbit_camera_handle(orbit, ui) && ground->pointed_at != NO_SEAT)
        overhead_choose(&ground->overhead, SHOT_FOLLOWING, ground->pointed_at);
    (moment->may_play ? orbit_camera_zoom : orbit_camera_steer)(orbit, ui);
    orbit_camera_swing(orbit, ui);
    return false;
}
