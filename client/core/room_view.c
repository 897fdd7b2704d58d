#include "client/core/room_view.h"

#include "client/core/narration.h"
#include "client/core/system.h"
#include "common/codec/snapshot.h"
#include "common/text/unicode.h"

#include <stdlib.h>

enum { MOST_PEOPLE = 4096 };

static void free_games(RoomView *room) {
    for (size_t i = 0; i < room->games.count; i++) free(room->games.items[i].state);
    room->games.count = 0;
    scene_release(room->scene);
    room->scene = NULL;
}

void room_view_free(RoomView *room) {
    free_games(room);
    free(room->games.items);
    free(room->people.items);
    *room = (RoomView){0};
}

static size_t index_of(const RoomView *room, uint32_t id) {
    size_t i = 0;
    while (i < room->people.count && room->people.items[i].id != id) i++;
    return i;
}

const Person *room_view_person(const RoomView *room, uint32_t id) {
    size_t i = index_of(room, id);
    return i < room->people.count ? &room->people.items[i] : NULL;
}

bool room_view_is_whole(const RoomView *room) {
    return room->games.count > 0 && room_view_you(room);
}

const Person *room_view_you(const RoomView *room) {
    return room_view_person(room, room->you);
}

const GameView *room_view_game(const RoomView *room) {
    uint32_t game = room_view_you(room)->game;
    return &room->games.items[game < room->games.count ? game : 0];
}

double room_view_ticks_since(const RoomView *room, const GameView *game, uint64_t now_ms) {
    if (game->status != STATUS_PLAYING || now_ms < game->heard_ms) return 0;
    return (double)(now_ms - game->heard_ms) * room->tick_rate / 1000;
}

static bool refuse_nonsense(Refusal *why) {
    return refuse(why, REASON_MALFORMED, "The server sent something that makes no sense.");
}

static bool take_scene(RoomView *room, const Message *message, Refusal *why) {
    Faults faults = {0};
    Scene *scene = scene_parse(message->scene.file, SCENE_FROM_SERVER, &faults);
    char fault[MAX_SENTENCE];
    faults_first(&faults, fault, sizeof fault);
    buffer_free(&faults.lines);
    if (!scene)
        return refuse(why, REASON_BAD_SCENE,
                      "This Ferry cannot show the room's scene; upgrade it. (%s)", fault);
    free_games(room);
    room->scene = scene;
    room->revision = message->scene.revision;
    if (!scene->kind->playable(scene->spec, why)) return false;
    while (room->games.count < message->scene.games) {
        GameView game = {.state = calloc(1, scene->kind->state_size), .heard_ms = system_now_ms()};
        if (!game.state || !LIST_PUSH(room->games, game)) {
            free(game.state);
            return refuse_for_memory(why);
        }
        scene->kind->start(scene->spec, game.state);
    }
    return true;
}

static bool take_state(RoomView *room, const Message *message) {
    if (message->state.game >= room->games.count) return false;
    GameView *game = &room->games.items[message->state.game];
    *game = (GameView){
        .epoch = message->state.epoch,
        .tick = message->state.tick,
        .status = message->state.status,
        .busy = message->state.busy,
        .clock = message->state.clock,
        .ticks_left = message->state.ticks_left,
        .ticks_played = message->state.ticks_played,
        .state = game->state,
        .heard_ms = system_now_ms(),
        .states_heard = game->states_heard + 1,
        .poses_tick = game->poses_tick,
        .exact_tick = game->exact_tick,
    };
    Stream view = stream_reader(message->state.view);
    scene_view(room->scene, game->state, &view);
    return stream_ok(&view);
}

static bool take_poses(RoomView *room, const Message *message) {
    const Scene *scene = room->scene;
    if (message->poses.game >= room->games.count || !scene->kind->steered) return false;
    GameView *game = &room->games.items[message->poses.game];
    Stream exact = stream_reader(message->poses.exact);
    for (size_t i = 0; i < scene->kind->steered->pose_count(scene->spec); i++) {
        Pose pose = {0};
        pose_stream(&exact, &pose);
        scene->kind->steered->set_pose(scene->spec, game->state, i, &pose);
    }
    game->poses_tick = game->exact_tick = message->poses.tick;
    game->awaits_state = true;
    return stream_ok(&exact);
}

static bool take_member(RoomView *room, const Message *message, const Listener *listener) {
    Person person = {
        .id = message->member.id,
        .part = message->member.part,
        .seat = message->member.seat,
        .game = message->member.game,
        .away = message->member.away,
        .bot = message->member.bot,
    };
    text_copy(person.name, sizeof person.name, message->member.name);
    size_t index = index_of(room, person.id);
    bool is_new = index == room->people.count;
    if (is_new && (index == MOST_PEOPLE || !LIST_PUSH(room->people, person))) return false;
    Person before = room->people.items[index];
    room->people.items[index] = person;
    narrate_person(room, is_new ? NULL : &before, &person, listener);
    return true;
}

static bool take_departure(RoomView *room, uint32_t id, const Listener *listener) {
    size_t index = index_of(room, id);
    if (id == room->you) return false;
    if (index == room->people.count) return true;
    Person gone = room->people.items[index];
    LIST_REMOVE(room->people, index);
    narrate_person(room, &gone, NULL, listener);
    return true;
}

bool room_view_apply(RoomView *room, const Message *message, const Listener *listener,
                     Refusal *why) {
    switch (message->type) {
    case MSG_SCENE:
        if (!take_scene(room, message, why)) return false;
        listener_tell(listener, (Event){.type = EVENT_SCENE});
        return true;
    case MSG_STATE:
        if (!take_state(room, message)) return refuse_nonsense(why);
        listener_tell(listener, (Event){.type = EVENT_STATE, .number = message->state.game});
        return true;
    case MSG_POSES:
        return take_poses(room, message) || refuse_nonsense(why);
    case MSG_NOTICE:
        listener_tell(listener,
                      (Event){EVENT_NEWS, .topic = "notice", .name = message->notice.reason,
                              .text = message->notice.message});
        return true;
    case MSG_MEMBER:
        return (room->scene && take_member(room, message, listener)) || refuse_nonsense(why);
    case MSG_MEMBER_LEFT:
        return take_departure(room, message->member_left.id, listener) || refuse_nonsense(why);
    case MSG_ROOM:
        room->spectators = message->room.spectators;
        if (room->owner == message->room.owner) return true;
        room->owner = message->room.owner;
        narrate_owner(room, listener);
        return true;
    case MSG_DID:
        if (room->scene) narrate_deed(room, message, listener);
        return true;
    case MSG_CHAT:
        listener_tell(listener,
                      (Event){EVENT_CHAT, .name = message->chat.name, .text = message->chat.text});
        return true;
    default:
        return refuse_nonsense(why);
    }
}
