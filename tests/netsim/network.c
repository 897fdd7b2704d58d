#include "tests/netsim/network.h"

#include "common/net/transport.h"
#include "server/lobby/dispatch.h"
#include "tests/unit/support/games.h"

enum { INSTANTS_PER_SECOND = 1200, SETTLING_SECONDS = 2 };

/* ENet's header and command, the counter or reliable sequence, and the authentication tag. */
enum { DATAGRAM_OVERHEAD = 2 + 8 + 4 + 16 };

/* Time does not start at 0, so that no test depends on that. */
static const double FIRST_SECOND = 5000;
static const double RESEND_AFTER = 0.25;

const NetConditions LOSSY = {.delay = 0.075, .jitter = 0.03, .loss = 0.05};
const NetConditions STEADY = {.delay = 0.075};
const NetConditions LOCAL = {.delay = 0.001};

double sim_network_seconds(const SimNetwork *network) {
    return FIRST_SECOND + (double)network->instant / INSTANTS_PER_SECOND;
}

static void send_frame(SimClient *client, SimPath *path, MessageType type, Bytes frame) {
    Rng *rng = &client->network->rng;
    const NetConditions *conditions = &client->conditions;
    path->bytes += frame.size + DATAGRAM_OVERHEAD;
    path->snapshots += type == MSG_SNAPSHOT;
    path->input_packets += type == MSG_INPUTS;
    SimPacket packet = {.due = sim_network_seconds(client->network) + conditions->delay +
                               rng_between(rng, -conditions->jitter, conditions->jitter)};
    bool is_lost = rng_between(rng, 0, 1) < conditions->loss;
    if (type == MSG_SNAPSHOT && client->snapshots_to_lose > 0) {
        client->snapshots_to_lose--;
        return;
    }
    if (message_info(type).channel == CHANNEL_FAST) {
        if (is_lost) return;
        packet.number = ++path->sent;
    } else {
        packet.due = path->reliable_until =
            max_real(packet.due + is_lost * RESEND_AFTER, path->reliable_until);
    }
    buffer_append(&packet.frame, frame);
    assert_true(LIST_PUSH(path->packets, packet));
}

static void send_frames(SimClient *client, SimPath *path, Bytes frames) {
    MessageType type;
    for (Bytes frame; frames.size > 0 && message_split(&frames, &type, &frame);)
        send_frame(client, path, type, frame);
}

static void send_message(SimClient *client, SimPath *path, Message message) {
    Buffer frame = {0};
    assert_true(message_write(&frame, &message));
    send_frames(client, path, buffer_bytes(&frame));
    buffer_free(&frame);
}

static void send_down(void *context, Bytes frames) {
    SimClient *client = context;
    send_frames(client, &client->down, frames);
}

static void deliver(SimClient *client, SimPath *path,
                    void (*receive)(SimClient *client, const Message *message)) {
    for (;;) {
        size_t first = 0;
        for (size_t i = 1; i < path->packets.count; i++)
            if (path->packets.items[i].due < path->packets.items[first].due) first = i;
        if (path->packets.count == 0 ||
            path->packets.items[first].due > sim_network_seconds(client->network))
            return;
        SimPacket packet = path->packets.items[first];
        LIST_REMOVE(path->packets, first);
        Message message;
        Bytes frame = buffer_bytes(&packet.frame);
        assert_true(message_read(&frame, &message));
        bool is_overtaken = packet.number > 0 && packet.number < path->newest_delivered;
        if (packet.number > path->newest_delivered) path->newest_delivered = packet.number;
        if (!is_overtaken) receive(client, &message);
        buffer_free(&packet.frame);
    }
}

static void server_receive(SimClient *client, const Message *message) {
    if (message->type == MSG_PING)
        send_message(client, &client->down, dispatch_make_pong(client->session, message));
    else
        assert_true(dispatch_message(&client->network->server, client->session, message));
}

static void client_receive(SimClient *client, const Message *message) {
    double now = sim_network_seconds(client->network);
    Error err;
    if (message->type == MSG_ENTER)
        client->room = (ClientRoom){.you = message->enter.you, .tick_rate = TICKS_PER_SECOND};
    else if (message->type == MSG_READY)
        client->is_in = true;
    else if (message->type == MSG_ANSWER)
        assert_string_equal(message->answer.reason, "");
    else if (message_info(message->type).channel == CHANNEL_FAST)
        assert_true(!client->is_in ||
                    netcode_receive(&client->netcode, &client->room, message, now));
    else if (message->type != MSG_WELCOME &&
             !client_room_apply(&client->room, message, &(RoomChange){0}, &err))
        fail_msg("%s: %s", message_info(message->type).name, err.message);
    if (client->is_in) assert_true(netcode_sync_room(&client->netcode, &client->room, now));
}

static void update_netcode(SimClient *client) {
    Buffer frames = {0};
    assert_true(netcode_update(&client->netcode, &client->room,
                               sim_network_seconds(client->network), &frames));
    send_frames(client, &client->up, buffer_bytes(&frames));
    buffer_free(&frames);
}

void sim_network_set_input(SimClient *client, RawInput raw) {
    if (netcode_set_input(&client->netcode, raw, sim_network_seconds(client->network)))
        update_netcode(client);
}

static void run_frame(SimClient *client) {
    double now = sim_network_seconds(client->network), played = now - client->plays_from;
    deliver(client, &client->down, client_receive);
    if (!client->is_in) return;
    update_netcode(client);
    bool is_playing = played > -1e-6 && client->room.scene->kind->realtime;
    if (is_playing)
        sim_network_set_input(client, observer_input(&client->observer, max_real(played, 0)));
    client->render = netcode_sample(&client->netcode, &client->room, now);
    if (is_playing)
        observer_measure(&client->observer, &client->render, &client->netcode.meter.stats,
                         max_real(played, 0));
}

void sim_network_run(SimNetwork *network, double seconds) {
    for (uint64_t end = network->instant + (uint64_t)round_half_up(seconds * INSTANTS_PER_SECOND);
         network->instant < end;) {
        network->instant++;
        if (network->instant % (INSTANTS_PER_SECOND / TICKS_PER_SECOND) == 0) {
            for (size_t i = 0; i < network->client_count; i++)
                deliver(network->clients[i], &network->clients[i]->up, server_receive);
            server_tick(&network->server);
        }
        for (size_t i = 0; i < network->client_count; i++)
            if (network->instant %
                    (uint64_t)(INSTANTS_PER_SECOND / network->clients[i]->frames_per_second) ==
                0)
                run_frame(network->clients[i]);
    }
}

void sim_network_init(SimNetwork *network, const char *scene, uint64_t seed) {
    *network = (SimNetwork){.settings = {.uploads = true,
                                         .max_rooms = 1,
                                         .max_stored = 1024,
                                         .seat_hold = 120,
                                         .tick_rate = TICKS_PER_SECOND},
                            .rng = {seed},
                            .scene_file = with_double_quotes(scene)};
    Error err;
    assert_true(net_init(&err) && server_init(&network->server, &network->settings, &err));
}

SimClient *sim_network_join(SimNetwork *network, PlayStyle style, NetConditions conditions,
                            int frames_per_second) {
    assert_true(network->client_count < COUNT_OF(network->clients));
    SimClient *client = network->clients[network->client_count++] = malloc(sizeof *client);
    *client = (SimClient){network, .conditions = conditions, .frames_per_second = frames_per_second,
                          .observer = {style, .seed = network->client_count},
                          .plays_from = sim_network_seconds(network) + SETTLING_SECONDS};
    Name name;
    Error err;
    assert_true(name_parse(bytes_of_text("Ann"), "", &name, &err));
    PublicKey key = {{(uint8_t)network->client_count}};
    client->session = server_log_in(&network->server, &key, &(Message){.type = MSG_LOGIN}, &name,
                                    (Sender){send_down, client});
    Bytes scene = buffer_bytes(&network->scene_file);
    bool is_file = scene.data[0] == '{';
    if (is_file) server_receive(client, &(Message){MSG_UPLOAD, .upload = {scene}});
    server_receive(client, &(Message){MSG_JOIN, .join = {.room = bytes_of_text("main"),
                                                         .create = true,
                                                         .scene = is_file ? (Bytes){0} : scene}});
    assert_non_null(client->session->member);
    return client;
}

void sim_network_command(SimClient *client, Message action) {
    Buffer frame = {0};
    assert_true(message_write(&frame, &action));
    send_message(client, &client->up,
                 (Message){MSG_COMMAND, .command = {++client->commands, 0,
                                                    client_room_game(&client->room)->epoch,
                                                    buffer_bytes(&frame)}});
    buffer_free(&frame);
}

static void free_path(SimPath *path) {
    for (size_t i = 0; i < path->packets.count; i++) buffer_free(&path->packets.items[i].frame);
    free(path->packets.items);
}

void sim_network_free(SimNetwork *network) {
    server_free(&network->server);
    for (size_t i = 0; i < network->client_count; i++) {
        SimClient *client = network->clients[i];
        free_path(&client->up);
        free_path(&client->down);
        netcode_reset(&client->netcode);
        client_room_free(&client->room);
        free(client->observer.corrections.items);
        free(client);
    }
    buffer_free(&network->scene_file);
}

Game *sim_network_game(const SimNetwork *network) {
    return &network->server.rooms.items[0]->saved.games.items[0].game;
}

Pose sim_network_server_pose(const SimNetwork *network, size_t index) {
    const Game *game = sim_network_game(network);
    return game->scene->kind->realtime->pose(game->scene->spec, game->state, index);
}
