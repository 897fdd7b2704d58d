#include "client/window/session/auto_land.h"

#include "common/kinds/crossing/kind.h"
#include "common/kinds/crossing/model/state.h"

/* The window of a player who has made no move leaves the landing to the others for this long. A bot
 * that lands its own passengers would otherwise have those commands refused. */
enum { IDLE_PLAYER_WAIT_MS = 3000, RETRY_MS = 1000 };

static bool may_move(const Client *client) {
    if (client->phase != CLIENT_ONLINE || !client->in_room) return false;
    const ClientRoom *room = &client->room;
    const ClientGame *game = client_room_game(room);
    return client_room_you(room)->part == PART_PLAYER &&
           (room->mode != MODE_RACE || room->race.phase == PHASE_RUNNING) &&
           game->status == STATUS_PLAYING && !game->busy && !game->showing;
}

/* The rules count a docked boat's passengers as ashore already, so any order is safe. */
static bool find_landing(const ClientRoom *room, Message *action) {
    if (room->scene->kind != &crossing_kind) return false;
    const CrossingSpec *puzzle = room->scene->spec;
    const CrossingState *crossing = client_room_game(room)->state;
    if (!crossing_all_have_arrived(puzzle, crossing)) return false;
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++) {
        if (crossing->places[figure] < ABOARD) continue;
        *action = (Message){MSG_LAND, .land = {crossing_role_of(puzzle, figure), figure + 1}};
        return true;
    }
    return false;
}

/* An answer may arrive before the state that explains it, so a new command waits for a state. */
static bool is_due(const AutoLand *land, const ClientGame *game, uint64_t now_ms) {
    if (land->played_epoch != game->epoch && now_ms - land->ready_since_ms < IDLE_PLAYER_WAIT_MS)
        return false;
    return now_ms - land->sent_ms >= RETRY_MS ||
           (!land->has_failed && game->states_received != land->states_at_send);
}

void auto_land_poll(AutoLand *land, Client *client, uint64_t now_ms) {
    Message action;
    if (!may_move(client) || !find_landing(&client->room, &action)) {
        land->ready_since_ms = 0;
        return;
    }
    if (!land->ready_since_ms) land->ready_since_ms = now_ms;
    const ClientGame *game = client_room_game(&client->room);
    /* The player's own command goes first, since it may be an undo. */
    if (client->pending_commands.count > 0 || !is_due(land, game, now_ms)) return;
    land->in_flight = client_command(client, &action, &(Error){0});
    land->states_at_send = game->states_received;
    land->sent_ms = now_ms;
    land->has_failed = !land->in_flight;
    auto_land_note_command(land, client, &action);
    server_connection_flush(&client->connection);
}

void auto_land_note_command(AutoLand *land, const Client *client, const Message *action) {
    if (message_info(action->type).route != ROUTE_GAME_ACTION) return;
    land->move_number = client->last_command_number;
    land->move_epoch = client_room_game(&client->room)->epoch;
}

bool auto_land_take_answer(AutoLand *land, const Event *answer) {
    const Error *error = answer->error;
    if (answer->number == land->move_number && !error) land->played_epoch = land->move_epoch;
    if (answer->number != land->in_flight) return false;
    land->in_flight = 0;
    land->has_failed = error && !error_is(error, REASON_BUSY) && !error_is(error, REASON_NOT_HERE);
    return true;
}
