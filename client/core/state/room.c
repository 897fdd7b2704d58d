#include "client/core/state/room.h"

#include "client/core/os/os_posix.h"
#include "common/codec/snapshot.h"
#include "common/text/i18n.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_CLIENT_MEMBERS = 4096 };

static void free_games(ClientRoom *room) {
    for (size_t i = 0; i < room->games.count; i++) free(room->games.items[i].state);
    room->games.count = 0;
    client_hints_clear(&room->hints);
    scene_release(room->scene);
    room->scene = NULL;
}

void client_room_free(ClientRoom *room) {
    free_games(room);
    free(room->games.items);
    free(room->members.items);
    buffer_free(&room->results);
    buffer_free(&room->kicks);
    *room = (ClientRoom){0};
}

static size_t index_of(const ClientRoom *room, uint32_t id) {
    size_t i = 0;
    while (i < room->members.count && room->members.items[i].id != id) i++;
    return i;
}

size_t client_room_player_count(const ClientRoom *room) {
    size_t count = 0;
    for (size_t i = 0; i < room->members.count; i++)
        count += room->members.items[i].part == PART_PLAYER;
    return count;
}

const ClientMember *client_room_find_member(const ClientRoom *room, uint32_t id) {
    size_t i = index_of(room, id);
    return i < room->members.count ? &room->members.items[i] : NULL;
}

bool client_room_is_complete(const ClientRoom *room) {
    return room->games.count > 0 && client_room_you(room);
}

const ClientMember *client_room_you(const ClientRoom *room) {
    return client_room_find_member(room, room->you);
}

const ClientGame *client_room_game(const ClientRoom *room) {
    uint32_t game = client_room_you(room)->game;
    return &room->games.items[game < room->games.count ? game : 0];
}

void client_room_game_name(const ClientRoom *room, uint32_t game, Buffer *out) {
    const Standing *standing = &room->race.standings[game];
    buffer_append_text(out, standing->name);
    for (size_t i = 0; standing->outcome == OUTCOME_NONE && i < room->members.count; i++) {
        const ClientMember *member = &room->members.items[i];
        if (member->part != PART_PLAYER || member->game != game) continue;
        if (member->team)
            buffer_printf(out, _("Team %u"), member->team);
        else
            buffer_append_text(out, member->name);
        return;
    }
}

double client_room_ticks_since(const ClientRoom *room, const ClientGame *game, uint64_t now_ms) {
    if (game->status != STATUS_PLAYING || now_ms < game->received_ms) return 0;
    return (double)(now_ms - game->received_ms) * room->tick_rate / 1000;
}

static bool error_malformed(const Message *message, Error *err) {
    return error_set(
        err, REASON_MALFORMED,
        "The server sent something that makes no sense. Its \"%s\" message does not fit "
        "this room. Tell its host.",
        message_info(message->type).name);
}

static void hide_game(const ClientRoom *room, ClientGame *game) {
    *game = (ClientGame){.status = STATUS_PAUSED, .state = game->state, .received_ms = os_now_ms()};
    room->scene->kind->init_state(room->scene->spec, game->state);
}

/* A race gains games as players join. Returns NULL before the scene arrives, or when out of
 * memory. */
static ClientGame *game_at(ClientRoom *room, uint32_t index) {
    while (room->scene && room->games.count <= index) {
        ClientGame game = {.state = calloc(1, room->scene->kind->state_size)};
        if (game.state) hide_game(room, &game);
        if (game.state && LIST_PUSH(room->games, game)) continue;
        free(game.state);
        return NULL;
    }
    return room->scene ? &room->games.items[index] : NULL;
}

static bool on_scene(ClientRoom *room, const Message *message, Error *err) {
    ErrorList errors = {0};
    Scene *scene = scene_parse(message->scene.file, SCENE_FROM_SERVER, &errors);
    char reason[MAX_SENTENCE];
    error_list_first(&errors, reason, sizeof reason);
    buffer_free(&errors.lines);
    if (!scene)
        return error_set(err, REASON_BAD_SCENE,
                         "This Ferry cannot show the room's scene; upgrade it. (%s)", reason);
    free_games(room);
    /* Under newer rules than this program has, the room is still shown, but is not predicted. */
    room->revision = message->scene.revision;
    room->scene = scene_at_revision(scene, room->revision < scene->revision ? room->revision
                                                                            : scene->revision);
    scene_release(scene);
    if (!room->scene) return error_out_of_memory(err);
    if (!room->scene->kind->check_playable(room->scene->spec, err)) return false;
    return game_at(room, message->scene.games - 1) || error_out_of_memory(err);
}

static uint32_t turn_count(const Scene *scene, const ClientGame *game) {
    return scene->kind->turn_based ? scene->kind->turn_based->turn_count(game->state) : 0;
}

static bool is_followed(const ClientRoom *room, const ClientGame *game) {
    return client_room_is_complete(room) && game == client_room_game(room);
}

static bool on_state(ClientRoom *room, const Message *message) {
    ClientGame *game = game_at(room, message->state.game);
    if (!game) return false;
    uint32_t turns = turn_count(room->scene, game);
    bool has_changed = game->epoch != message->state.epoch || game->undos != message->state.undos ||
                       (game->status > STATUS_PAUSED) != (message->state.status > STATUS_PAUSED);
    *game = (ClientGame){
        .epoch = message->state.epoch,
        .tick = message->state.tick,
        .status = message->state.status,
        .busy = message->state.busy,
        .clock = message->state.clock,
        .ticks_left = message->state.ticks_left,
        .ticks_played = message->state.ticks_played,
        .undos = message->state.undos,
        .redos = message->state.redos,
        .assisted = message->state.assisted,
        .showing = message->state.showing,
        .state = game->state,
        .received_ms = os_now_ms(),
        .states_received = game->states_received + 1,
        .poses_tick = game->poses_tick,
        .exact_poses_tick = game->exact_poses_tick,
    };
    Stream view = stream_reader(message->state.view);
    scene_stream_view(room->scene, game->state, &view);
    if (is_followed(room, game) && (has_changed || turns != turn_count(room->scene, game)))
        client_hints_clear(&room->hints);
    return stream_ok(&view);
}

static bool on_game_hidden(ClientRoom *room, uint32_t index) {
    ClientGame *game = game_at(room, index);
    if (!game) return false;
    hide_game(room, game);
    if (is_followed(room, game)) client_hints_clear(&room->hints);
    return true;
}

static void on_room_info(ClientRoom *room, const Message *message, RoomChange *change) {
    change->old_permissions = room->permissions;
    change->has_new_owner = room->owner != message->room.owner;
    room->permissions =
        (RoomPermissions){message->room.chat,   message->room.hints, message->room.undo,
                          message->room.boards, message->room.keep,  message->room.locked};
    room->spectators = message->room.spectators;
    room->owner = message->room.owner;
    if (room->owner != room->you) room->knocks.count = 0;
}

static void on_standing(ClientRoom *room, const Message *message, RoomChange *change) {
    Standing *standing = &room->race.standings[message->standing.game];
    change->old_place = standing->place;
    *standing = standing_from_message(message);
    /* The server names teams in English. */
    if (standing->team)
        snprintf(standing->name, sizeof standing->name, _("Team %u"), standing->team);
}

static bool on_poses(ClientRoom *room, const Message *message) {
    const Scene *scene = room->scene;
    ClientGame *game = game_at(room, message->poses.game);
    if (!game || !scene->kind->realtime) return false;
    Stream exact = stream_reader(message->poses.exact);
    for (size_t i = 0; i < scene->kind->realtime->pose_count(scene->spec); i++) {
        Pose pose = {0};
        pose_stream(&exact, &pose);
        scene->kind->realtime->set_pose(scene->spec, game->state, i, &pose);
    }
    game->poses_tick = game->exact_poses_tick = message->poses.tick;
    game->awaits_state = true;
    return stream_ok(&exact);
}

static bool on_member(ClientRoom *room, const Message *message, RoomChange *change) {
    ClientMember member = {
        .id = message->member.id,
        .part = message->member.part,
        .seat = message->member.seat,
        .game = message->member.game,
        .team = message->member.team,
        .away = message->member.away,
        .bot = message->member.bot,
    };
    text_copy(member.name, sizeof member.name, message->member.name);
    size_t index = index_of(room, member.id);
    if (!game_at(room, member.game)) return false;
    bool is_new = index == room->members.count;
    if (is_new && (index == MAX_CLIENT_MEMBERS || !LIST_PUSH(room->members, member))) return false;
    ClientMember *stored = &room->members.items[index];
    if (!is_new) change->old_member = *stored;
    change->has_switched_game = member.id == room->you && member.game != stored->game;
    if (change->has_switched_game) client_hints_clear(&room->hints);
    *stored = member;
    return true;
}

static bool on_member_left(ClientRoom *room, uint32_t id, RoomChange *change) {
    size_t index = index_of(room, id);
    if (id == room->you) return false;
    if (index == room->members.count) return true;
    change->old_member = room->members.items[index];
    LIST_REMOVE(room->members, index);
    return true;
}

static void on_ranking(Ranking *ranking, const Message *message) {
    *ranking = (Ranking){message->ranking.epoch, .place = message->ranking.place,
                         .cost = message->ranking.cost, .ticks = message->ranking.ticks,
                         .is_held = message->ranking.held};
    text_copy(ranking->verdict, sizeof ranking->verdict, message->ranking.verdict);
    text_copy(ranking->replay, sizeof ranking->replay, message->ranking.replay);
    text_copy(ranking->message, sizeof ranking->message, message->ranking.message);
}

static bool on_hint_message(ClientRoom *room, const Message *message) {
    return room->scene && room->scene->kind->turn_based &&
           client_hints_apply(&room->hints, message);
}

bool client_room_apply(ClientRoom *room, const Message *message, RoomChange *change, Error *err) {
    *change = (RoomChange){0};
    switch (message->type) {
    case MSG_SCENE:
        room->markers.count = 0;
        return on_scene(room, message, err);
    case MSG_STATE:
        return on_state(room, message) || error_malformed(message, err);
    case MSG_POSES:
        return on_poses(room, message) || error_malformed(message, err);
    case MSG_RANKING:
        on_ranking(&room->ranking, message);
        return true;
    case MSG_MEMBER:
        return on_member(room, message, change) || error_malformed(message, err);
    case MSG_MEMBER_LEFT:
        return on_member_left(room, message->member_left.id, change) ||
               error_malformed(message, err);
    case MSG_ROOM:
        on_room_info(room, message, change);
        return true;
    case MSG_GAME_HIDDEN:
        return on_game_hidden(room, message->unseen.game) || error_malformed(message, err);
    case MSG_RACE:
        change->has_new_order = room->race.is_cost_first != message->race.cost_first;
        change->has_new_phase = client_race_apply(&room->race, message, os_now_ms());
        return true;
    case MSG_STANDING:
        on_standing(room, message, change);
        return true;
    case MSG_HINT_REPLY:
    case MSG_REVIEW_REPLY:
    case MSG_MAP_REPLY:
        return on_hint_message(room, message) || error_malformed(message, err);
    case MSG_RESULTS:
        buffer_free(&room->results);
        buffer_append(&room->results, message->results.rows);
        room->next_results_page = message->results.next;
        return !room->results.failed || error_out_of_memory(err);
    case MSG_KICKS:
        buffer_clear(&room->kicks);
        buffer_append(&room->kicks, message->kicks.rows);
        return !room->kicks.failed || error_out_of_memory(err);
    case MSG_KNOCK:
        change->has_new_knock = client_knocks_apply(&room->knocks, message);
        return true;
    case MSG_MARKER:
        client_markers_add(&room->markers, message, os_now_ms());
        return room->scene || error_malformed(message, err);
    case MSG_ACTION_EVENT:
    case MSG_CHAT:
        return true;
    default:
        return error_malformed(message, err);
    }
}

const char *client_room_name_in_seat(const ClientRoom *room, uint32_t seat) {
    for (size_t i = 0; i < room->members.count; i++) {
        const ClientMember *member = &room->members.items[i];
        if (member->part == PART_PLAYER && member->seat == seat &&
            member->game == client_room_you(room)->game)
            return member->name;
    }
    return NULL;
}
