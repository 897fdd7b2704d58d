#include "client/core/state/room.h"

#include "client/core/os/os_posix.h"
#include "client/core/text/events.h"
#include "common/codec/snapshot.h"
#include "common/text/i18n.h"
#include "common/text/unicode.h"

#include <stdlib.h>

enum { MOST_PEOPLE = 4096 };

static void free_games(RoomView *room) {
    for (size_t i = 0; i < room->games.count; i++) free(room->games.items[i].state);
    room->games.count = 0;
    counsel_forget(&room->counsel);
    scene_release(room->scene);
    room->scene = NULL;
}

void room_view_free(RoomView *room) {
    free_games(room);
    free(room->games.items);
    free(room->people.items);
    buffer_free(&room->results);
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

void room_view_name_copy(const RoomView *room, uint32_t game, Buffer *out) {
    const Standing *standing = &room->race.standings[game];
    buffer_append_text(out, standing->name);
    for (size_t i = 0; standing->outcome == OUTCOME_NONE && i < room->people.count; i++) {
        const Person *person = &room->people.items[i];
        if (person->part != PART_PLAYER || person->game != game) continue;
        if (person->team)
            buffer_printf(out, _("Team %u"), person->team);
        else
            buffer_append_text(out, person->name);
        return;
    }
}

double room_view_ticks_since(const RoomView *room, const GameView *game, uint64_t now_ms) {
    if (game->status != STATUS_PLAYING || now_ms < game->heard_ms) return 0;
    return (double)(now_ms - game->heard_ms) * room->tick_rate / 1000;
}

static bool refuse_nonsense(const Message *message, Refusal *why) {
    return refuse(why, REASON_MALFORMED,
                  "The server sent something that makes no sense. Its \"%s\" message does not fit "
                  "this room. Tell its host.",
                  message_info(message->type).name);
}

static void set_unseen(const RoomView *room, GameView *game) {
    *game = (GameView){.status = STATUS_PAUSED, .state = game->state, .heard_ms = system_now_ms()};
    room->scene->kind->start(room->scene->spec, game->state);
}

/* A race gains games as racers come. Gives NULL before a scene, or when memory has run out. */
static GameView *game_at(RoomView *room, uint32_t index) {
    while (room->scene && room->games.count <= index) {
        GameView game = {.state = calloc(1, room->scene->kind->state_size)};
        if (game.state) set_unseen(room, &game);
        if (game.state && LIST_PUSH(room->games, game)) continue;
        free(game.state);
        return NULL;
    }
    return room->scene ? &room->games.items[index] : NULL;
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
    return game_at(room, message->scene.games - 1) || refuse_for_memory(why);
}

static uint32_t turns_of(const Scene *scene, const GameView *game) {
    return scene->kind->in_turns ? scene->kind->in_turns->turns(game->state) : 0;
}

static bool is_followed(const RoomView *room, const GameView *game) {
    return room_view_is_whole(room) && game == room_view_game(room);
}

static bool take_state(RoomView *room, const Message *message) {
    GameView *game = game_at(room, message->state.game);
    if (!game) return false;
    uint32_t turns = turns_of(room->scene, game);
    bool has_moved_on = game->epoch != message->state.epoch ||
                        game->undos != message->state.undos ||
                        (game->status > STATUS_PAUSED) != (message->state.status > STATUS_PAUSED);
    *game = (GameView){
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
        .heard_ms = system_now_ms(),
        .states_heard = game->states_heard + 1,
        .poses_tick = game->poses_tick,
        .exact_tick = game->exact_tick,
    };
    Stream view = stream_reader(message->state.view);
    scene_view(room->scene, game->state, &view);
    if (is_followed(room, game) && (has_moved_on || turns != turns_of(room->scene, game)))
        counsel_forget(&room->counsel);
    return stream_ok(&view);
}

static bool take_unseen(RoomView *room, uint32_t index, const Listener *listener) {
    GameView *game = game_at(room, index);
    if (!game) return false;
    set_unseen(room, game);
    if (is_followed(room, game)) counsel_forget(&room->counsel);
    listener_tell(listener, (Event){.type = EVENT_STATE, .number = index});
    return true;
}

static void take_heading(RoomView *room, const Message *message, const Listener *listener) {
    Policy before = room->policy;
    room->policy = (Policy){message->room.chat,   message->room.hints, message->room.undo,
                            message->room.boards, message->room.keep,  message->room.locked};
    room->spectators = message->room.spectators;
    narrate_policy(&before, &room->policy, listener);
    if (room->owner == message->room.owner) return;
    room->owner = message->room.owner;
    narrate_owner(room, listener);
}

static void take_race(RoomView *room, const Message *message, const Listener *listener) {
    if (!race_view_take(&room->race, message, system_now_ms())) return;
    Buffer sentence = {0};
    describe_phase(&room->race, &sentence);
    listener_tell(listener, (Event){EVENT_RACE, .text = buffer_text(&sentence)});
    buffer_free(&sentence);
}

static void take_standing(RoomView *room, const Message *message, const Listener *listener) {
    Standing *standing = &room->race.standings[message->standing.game];
    uint32_t place = standing->place;
    *standing = standing_of_message(message);
    listener_tell(listener, (Event){EVENT_STANDING, .number = message->standing.game});
    if (standing->place != place) narrate_finisher(standing, listener);
}

static bool take_poses(RoomView *room, const Message *message) {
    const Scene *scene = room->scene;
    GameView *game = game_at(room, message->poses.game);
    if (!game || !scene->kind->steered) return false;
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
        .team = message->member.team,
        .away = message->member.away,
        .bot = message->member.bot,
    };
    text_copy(person.name, sizeof person.name, message->member.name);
    size_t index = index_of(room, person.id);
    if (!game_at(room, person.game)) return false;
    bool is_new = index == room->people.count;
    if (is_new && (index == MOST_PEOPLE || !LIST_PUSH(room->people, person))) return false;
    Person before = room->people.items[index];
    room->people.items[index] = person;
    narrate_person(room, is_new ? NULL : &before, &person, listener);
    if (person.id != room->you || person.game == before.game) return true;
    counsel_forget(&room->counsel);
    listener_tell(listener, (Event){.type = EVENT_STATE, .number = person.game});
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

static void take_ranking(RoomView *room, const Message *message, const Listener *listener) {
    Ranking *ranking = &room->ranking;
    *ranking = (Ranking){message->ranking.epoch, .place = message->ranking.place,
                         .cost = message->ranking.cost, .ticks = message->ranking.ticks};
    text_copy(ranking->verdict, sizeof ranking->verdict, message->ranking.verdict);
    text_copy(ranking->replay, sizeof ranking->replay, message->ranking.replay);
    text_copy(ranking->message, sizeof ranking->message, message->ranking.message);
    const Person *you = room_view_person(room, room->you);
    listener_tell(listener, (Event){EVENT_NEWS, .topic = "ranking", .name = you ? you->name : "",
                                    .text = ranking->message});
}

static bool take_counsel(RoomView *room, const Message *message) {
    return room->scene && room->scene->kind->in_turns && counsel_take(&room->counsel, message);
}

bool room_view_apply(RoomView *room, const Message *message, const Listener *listener,
                     Refusal *why) {
    switch (message->type) {
    case MSG_SCENE:
        if (!take_scene(room, message, why)) return false;
        listener_tell(listener, (Event){.type = EVENT_SCENE});
        return true;
    case MSG_STATE:
        if (!take_state(room, message)) return refuse_nonsense(message, why);
        listener_tell(listener, (Event){.type = EVENT_STATE, .number = message->state.game});
        return true;
    case MSG_POSES:
        return take_poses(room, message) || refuse_nonsense(message, why);
    case MSG_RANKING:
        take_ranking(room, message, listener);
        return true;
    case MSG_MEMBER:
        return take_member(room, message, listener) || refuse_nonsense(message, why);
    case MSG_MEMBER_LEFT:
        return take_departure(room, message->member_left.id, listener) ||
               refuse_nonsense(message, why);
    case MSG_ROOM:
        take_heading(room, message, listener);
        return true;
    case MSG_UNSEEN:
        return take_unseen(room, message->unseen.game, listener) || refuse_nonsense(message, why);
    case MSG_RACE:
        take_race(room, message, listener);
        return true;
    case MSG_STANDING:
        take_standing(room, message, listener);
        return true;
    case MSG_ADVICE:
    case MSG_APPRAISAL:
    case MSG_TRAIL:
        return take_counsel(room, message) || refuse_nonsense(message, why);
    case MSG_RESULTS:
        buffer_free(&room->results);
        buffer_append(&room->results, message->results.rows);
        return !room->results.failed || refuse_for_memory(why);
    case MSG_DID:
        if (room->scene) narrate_deed(room, message, listener);
        return true;
    case MSG_CHAT:
        listener_tell(listener,
                      (Event){EVENT_CHAT, .name = message->chat.name, .text = message->chat.text});
        return true;
    default:
        return refuse_nonsense(message, why);
    }
}

const char *room_view_name_in_seat(const RoomView *room, uint32_t seat) {
    for (size_t i = 0; i < room->people.count; i++) {
        const Person *person = &room->people.items[i];
        if (person->part == PART_PLAYER && person->seat == seat &&
            person->game == room_view_you(room)->game)
            return person->name;
    }
    return NULL;
}
