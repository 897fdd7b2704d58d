#include "tests/netsim/network.h"

#include "client/core/predict/smoothing.h"
#include "common/net/enet/transport.h"
#include "tests/unit/support/games.h"

enum { INSTANTS_PER_SECOND = 1200, SETTLING_SECONDS = 2 };

/* ENet's header and command, the counter or reliable sequence, and the authentication tag. */
enum { DATAGRAM_OVERHEAD = 2 + 8 + 4 + 16 };

/* So that nothing passes only because a clock began at 0. */
static const double FIRST_SECOND = 5000;
static const double RESEND_AFTER = 0.25;

const Weather ROUGH = {.delay = 0.075, .jitter = 0.03, .loss = 0.05};
const Weather STEADY = {.delay = 0.075};
const Weather NEAR = {.delay = 0.001};

double airway_seconds(const Airway *airway) {
    return FIRST_SECOND + (double)airway->instant / INSTANTS_PER_SECOND;
}

static void post(Flyer *flyer, Lane *lane, MessageType type, Bytes frame) {
    Dice *dice = &flyer->airway->dice;
    const Weather *weather = &flyer->weather;
    lane->bytes += frame.size + DATAGRAM_OVERHEAD;
    lane->snapshots += type == MSG_SNAPSHOT;
    lane->steers += type == MSG_STEER;
    Parcel parcel = {.due = airway_seconds(flyer->airway) + weather->delay +
                            dice_between(dice, -weather->jitter, weather->jitter)};
    bool is_lost = dice_between(dice, 0, 1) < weather->loss;
    if (type == MSG_SNAPSHOT && flyer->snapshots_to_lose > 0) {
        flyer->snapshots_to_lose--;
        return;
    }
    if (message_info(type).channel == CHANNEL_FAST) {
        if (is_lost) return;
        parcel.number = ++lane->sent;
    } else {
        parcel.due = lane->reliable_until =
            greater(parcel.due + is_lost * RESEND_AFTER, lane->reliable_until);
    }
    buffer_append(&parcel.frame, frame);
    assert_true(LIST_PUSH(lane->parcels, parcel));
}

static void post_frames(Flyer *flyer, Lane *lane, Bytes frames) {
    MessageType type;
    for (Bytes frame; frames.size > 0 && message_split(&frames, &type, &frame);)
        post(flyer, lane, type, frame);
}

static void post_message(Flyer *flyer, Lane *lane, Message message) {
    Buffer frame = {0};
    assert_true(message_write(&frame, &message));
    post_frames(flyer, lane, buffer_bytes(&frame));
    buffer_free(&frame);
}

static void send_down(void *context, Bytes frames) {
    Flyer *flyer = context;
    post_frames(flyer, &flyer->down, frames);
}

static void deliver(Flyer *flyer, Lane *lane, void (*take)(Flyer *flyer, const Message *message)) {
    for (;;) {
        size_t first = 0;
        for (size_t i = 1; i < lane->parcels.count; i++)
            if (lane->parcels.items[i].due < lane->parcels.items[first].due) first = i;
        if (lane->parcels.count == 0 ||
            lane->parcels.items[first].due > airway_seconds(flyer->airway))
            return;
        Parcel parcel = lane->parcels.items[first];
        LIST_REMOVE(lane->parcels, first);
        Message message;
        Bytes frame = buffer_bytes(&parcel.frame);
        assert_true(message_read(&frame, &message));
        bool is_overtaken = parcel.number > 0 && parcel.number < lane->newest_delivered;
        if (parcel.number > lane->newest_delivered) lane->newest_delivered = parcel.number;
        if (!is_overtaken) take(flyer, &message);
        buffer_free(&parcel.frame);
    }
}

static void server_takes(Flyer *flyer, const Message *message) {
    if (message->type == MSG_PING)
        post_message(flyer, &flyer->down, lobby_pong(flyer->session, message));
    else
        assert_true(lobby_handle(&flyer->airway->lobby, flyer->session, message));
}

static void client_takes(Flyer *flyer, const Message *message) {
    double now = airway_seconds(flyer->airway);
    Refusal why;
    if (message->type == MSG_ENTER)
        flyer->room = (RoomView){.you = message->enter.you, .tick_rate = TICKS_PER_SECOND};
    else if (message->type == MSG_READY)
        flyer->is_in = true;
    else if (message->type == MSG_ANSWER)
        assert_string_equal(message->answer.reason, "");
    else if (message_info(message->type).channel == CHANNEL_FAST)
        assert_true(!flyer->is_in || pilot_hear(&flyer->pilot, &flyer->room, message, now));
    else if (message->type != MSG_WELCOME &&
             !room_view_apply(&flyer->room, message, &(Listener){0}, &why))
        fail_msg("%s: %s", message_info(message->type).name, why.message);
    if (flyer->is_in) assert_true(pilot_follow(&flyer->pilot, &flyer->room, now));
}

static void run_frame(Flyer *flyer) {
    double now = airway_seconds(flyer->airway), played = now - flyer->plays_from;
    deliver(flyer, &flyer->down, client_takes);
    if (!flyer->is_in) return;
    Buffer frames = {0};
    assert_true(pilot_update(&flyer->pilot, &flyer->room, now, &frames));
    post_frames(flyer, &flyer->up, buffer_bytes(&frames));
    buffer_free(&frames);
    bool is_playing = played > -1e-6 && flyer->room.scene->kind->steered;
    if (is_playing)
        pilot_wish(&flyer->pilot, observer_wish(&flyer->observer, greater(played, 0)), now);
    flyer->picture = portrait_draw(&flyer->pilot, &flyer->room, now);
    if (is_playing)
        observer_look(&flyer->observer, &flyer->picture, &flyer->pilot.meter.readings,
                      greater(played, 0));
}

void airway_run(Airway *airway, double seconds) {
    for (uint64_t end = airway->instant + (uint64_t)nearest_whole(seconds * INSTANTS_PER_SECOND);
         airway->instant < end;) {
        airway->instant++;
        if (airway->instant % (INSTANTS_PER_SECOND / TICKS_PER_SECOND) == 0) {
            for (size_t i = 0; i < airway->flyer_count; i++)
                deliver(airway->flyers[i], &airway->flyers[i]->up, server_takes);
            lobby_tick(&airway->lobby);
        }
        for (size_t i = 0; i < airway->flyer_count; i++)
            if (airway->instant %
                    (uint64_t)(INSTANTS_PER_SECOND / airway->flyers[i]->frames_per_second) ==
                0)
                run_frame(airway->flyers[i]);
    }
}

void airway_open(Airway *airway, const char *scene, uint64_t seed) {
    *airway = (Airway){.settings = {.uploads = true,
                                    .max_rooms = 1,
                                    .seat_hold = 120,
                                    .tick_rate = TICKS_PER_SECOND},
                       .dice = {seed},
                       .scene_file = requoted(scene)};
    Refusal why;
    assert_true(wire_initialise(&why) && lobby_open(&airway->lobby, &airway->settings, &why));
}

Flyer *airway_join(Airway *airway, Habit habit, Weather weather, int frames_per_second) {
    assert_true(airway->flyer_count < COUNT_OF(airway->flyers));
    Flyer *flyer = airway->flyers[airway->flyer_count++] = malloc(sizeof *flyer);
    *flyer = (Flyer){airway, .weather = weather, .frames_per_second = frames_per_second,
                     .observer = {habit, .seed = airway->flyer_count},
                     .plays_from = airway_seconds(airway) + SETTLING_SECONDS};
    Name name;
    Refusal why;
    assert_true(name_parse(bytes_of_text("Ann"), "", &name, &why));
    PublicKey key = {{(uint8_t)airway->flyer_count}};
    flyer->session = lobby_log_in(&airway->lobby, &key, &(Message){.type = MSG_LOGIN}, &name,
                                  (Outlet){send_down, flyer});
    Bytes scene = buffer_bytes(&airway->scene_file);
    bool is_file = scene.data[0] == '{';
    if (is_file) server_takes(flyer, &(Message){MSG_UPLOAD, .upload = {scene}});
    server_takes(flyer, &(Message){MSG_JOIN, .join = {.room = bytes_of_text("main"),
                                                      .create = true,
                                                      .scene = is_file ? (Bytes){0} : scene}});
    assert_non_null(flyer->session->member);
    return flyer;
}

void airway_command(Flyer *flyer, Message action) {
    Buffer frame = {0};
    assert_true(message_write(&frame, &action));
    post_message(flyer, &flyer->up,
                 (Message){MSG_COMMAND,
                           .command = {++flyer->commands, 0, room_view_game(&flyer->room)->epoch,
                                       buffer_bytes(&frame)}});
    buffer_free(&frame);
}

static void free_lane(Lane *lane) {
    for (size_t i = 0; i < lane->parcels.count; i++) buffer_free(&lane->parcels.items[i].frame);
    free(lane->parcels.items);
}

void airway_close(Airway *airway) {
    lobby_close(&airway->lobby);
    for (size_t i = 0; i < airway->flyer_count; i++) {
        Flyer *flyer = airway->flyers[i];
        free_lane(&flyer->up);
        free_lane(&flyer->down);
        pilot_reset(&flyer->pilot);
        room_view_free(&flyer->room);
        free(flyer->observer.corrections.items);
        free(flyer);
    }
    buffer_free(&airway->scene_file);
}

Game *airway_game(const Airway *airway) {
    return &airway->lobby.rooms.items[0]->games.items[0].game;
}

Pose airway_true_pose(const Airway *airway, size_t index) {
    const Game *game = airway_game(airway);
    return game->scene->kind->steered->pose(game->scene->spec, game->state, index);
}
