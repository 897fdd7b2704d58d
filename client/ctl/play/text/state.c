#include "client/core/text/events.h"
#include "client/ctl/play/state_watcher.h"
#include "client/ctl/play/text/parts.h"

#include <stdio.h>

void describe_tuning(const ClientRoom *room, bool only_tuned, Buffer *out) {
    Tuning tuning = scene_tuning(room->scene, client_room_game(room)->state);
    size_t told = 0;
    for (size_t i = 0; tuning.table && i < tuning.table->count; i++) {
        const Parameter *row = &tuning.table->rows[i];
        if (only_tuned && !tuning_differs(tuning, row)) continue;
        const char *heading = !only_tuned ? "Parameters: " : out->size > 0 ? " Tuned: " : "Tuned: ";
        buffer_printf(out, "%s%s %g", told++ ? ", " : heading, row->name,
                      parameter_get(row, tuning.current));
    }
    if (told > 0) buffer_append_text(out, ".");
}

static void describe_next_steps(const ClientRoom *room, const ClientGame *game, Buffer *out) {
    const ClientMember *owner = client_room_find_member(room, room->owner);
    bool is_race = room->mode == MODE_RACE, plays = client_room_you(room)->part == PART_PLAYER;
    bool in_turns = plays && room->scene->kind->turn_based, is_lost = game->status == STATUS_LOST;
    /* A race's clock is the same for all, so the round has ended with it. */
    if (is_race &&
        (!plays || !is_lost || game->clock == CLOCK_EXPIRED || room->race.phase != PHASE_RUNNING))
        return;
    if (in_turns && is_lost && room->permissions.undo)
        buffer_append_text(out, " Type undo to take that back.");
    if (in_turns && !is_lost) buffer_append_text(out, " Type review to compare it with the best.");
    if (is_race || room->owner == room->you)
        buffer_append_text(out, " Type restart to play again.");
    else if (owner)
        buffer_printf(out, " %s can restart the game.", owner->name);
}

/* Between its rounds, a race's games are paused too. */
static const char *pause_reason(const ClientRoom *room) {
    if (room->mode != MODE_RACE || room->race.phase == PHASE_RUNNING) return "Paused. ";
    return room->race.phase == PHASE_FINISHED ? "The round is over. " : "Not started. ";
}

static void describe_whose(const ClientRoom *room, Buffer *out) {
    const ClientMember *you = client_room_you(room);
    if (room->mode != MODE_RACE || you->part == PART_PLAYER) return;
    Buffer name = {0};
    client_room_game_name(room, you->game, &name);
    if (name.size > 0) buffer_printf(out, "Following %s. ", buffer_text(&name));
    buffer_free(&name);
}

static void describe_game(const ClientRoom *room, Buffer *out) {
    const ClientGame *game = client_room_game(room);
    describe_whose(room, out);
    if (game->status == STATUS_PAUSED) buffer_append_text(out, pause_reason(room));
    if (game->status == STATUS_WON || game->status == STATUS_LOST) {
        buffer_append_text(out, game->status == STATUS_LOST ? "Lost. "
                                : game->assisted            ? "Won, with help. "
                                                            : "Won! ");
        describe_ending(room, game, out);
        describe_next_steps(room, game, out);
    } else {
        room->scene->kind->text->describe_state(room->scene->spec, game->state, out);
        describe_tuning(room, true, out);
    }
}

/* Someone who cannot see the clock hears the state again as it passes each of these. */
static int warnings_passed(const ClientGame *game) {
    static const uint32_t seconds_left[] = {60, 30, 10};
    int passed = 0;
    for (size_t i = 0; i < COUNT_OF(seconds_left); i++)
        passed += game->ticks_left <= seconds_left[i] * TICKS_PER_SECOND;
    return passed;
}

void append_text_state_key(const ClientRoom *room, Buffer *out) {
    const ClientGame *game = client_room_game(room);
    if (!client_game_is_visible(game)) {
        buffer_append_text(out, HIDDEN_BOARDS);
        return;
    }
    /* The news tells of a race's start, pauses and end; and until it starts, every arrival and
     * departure may deal the copies afresh. */
    if (room->mode == MODE_RACE &&
        (game->status == STATUS_PAUSED || room->race.phase != PHASE_RUNNING))
        return;
    if (game->busy && game->status == STATUS_PLAYING && !room->scene->kind->realtime) return;
    if (game->status == STATUS_PAUSED && room->scene->kind->bodies) {
        buffer_printf(out, "%u", game->tick);
        describe_tuning(room, true, out);
    }
    if (game->status == STATUS_PLAYING) describe_game(room, out);
    buffer_printf(out, "%s %d", status_name(game->status), warnings_passed(game));
}

void print_text_state(const ClientRoom *room) {
    const ClientGame *game = client_room_game(room);
    if (!client_game_is_visible(game)) {
        puts(HIDDEN_BOARDS);
        return;
    }
    Buffer out = {0};
    describe_game(room, &out);
    const ClientMember *you = client_room_you(room);
    const RealtimeKind *steered = room->scene->kind->realtime;
    bool goes_on = game->status == STATUS_PLAYING || game->status == STATUS_PAUSED;
    if (steered && goes_on)
        steered->describe(room->scene->spec, game->state,
                          you->part == PART_PLAYER ? you->seat : NO_SEAT, &out);
    if (game->clock != CLOCK_NONE && goes_on) {
        buffer_append_text(&out, " ");
        describe_ticks(game->ticks_left, &out);
        buffer_append_text(&out, game->ticks_played || room->mode == MODE_RACE
                                     ? " left."
                                     : " on the clock, from the first move.");
    }
    print_and_free(&out);
}
