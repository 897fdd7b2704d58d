/* Fuzzes a room of any kind with valid messages in any order, while connections drop and commits
 * stall or fail. Each command must get one answer, every client must end up with the room's true
 * state, each stored log must lead to its stored state, and nothing may leak. */
#include "tests/fuzz/support/choices.h"
#include "tests/fuzz/support/rooms.h"
#include "tests/fuzz/support/stubs.h"
#include "tests/fuzz/support/target.h"

enum { CLIENTS = 4, MAX_STEPS = 120, MAX_TICKS = 400, MAX_WAIT = 20 };

static struct Run {
    Bytes input;
    Message joining, sent[CLIENTS][MAX_STEPS + 1];
    uint32_t ticks;
} now;

static void run_ticks(uint32_t count) {
    if (now.ticks > MAX_TICKS) count = 1;
    now.ticks += count;
    cut_countdowns_short();
    tick(count);
}

static void reconnect(size_t index) {
    Client *client = fake.clients[index];
    log_in(client);
    /* A client that still has a place asks for that room again, and so gets its full state. */
    Message joining = now.joining;
    const Member *member = client->session->member;
    if (member) joining.join.room = bytes_of_text(member->room->saved.name.text);
    send_to_server(client, joining);
    for (uint32_t number = 1; number <= client->last_command_number; number++) {
        if (client->answers[number] == 0 && client->resumed)
            send_numbered(client, number, now.sent[index][number]);
        else if (client->answers[number] == 0)
            client->answers[number] = 1;
    }
}

static void send_command(size_t index, Message action) {
    Client *client = fake.clients[index];
    for (uint32_t number = 1; number + COMMAND_WINDOW <= client->last_command_number + 1; number++)
        if (client->answers[number] == 0) return;
    if (action.type == MSG_WAIT)
        action.wait = (__typeof__(action.wait)){action.wait.ticks % MAX_WAIT, 0};
    now.sent[index][client->last_command_number + 1] = action;
    command(client, action);
}

/* Sends the inputs for the next few ticks. */
static void send_inputs(Client *client) {
    const Member *member = client->session->member;
    if (!member) return;
    const SavedGame *entry = room_game(member->room, member->game);
    double x = choose_real(&now.input, -1, 1);
    PlayerInput input_value = input_quantize(x, 1 - x * x, 45.0 * choose(&now.input, 8), 0),
                before = {0};
    input_value.jump = choose(&now.input, 2);
    Buffer inputs = {0};
    Stream stream = stream_writer(&inputs);
    for (int i = 0; i < 8; i++, before = input_value) input_stream(&stream, &input_value, before);
    send_to_server(
        client,
        (Message){
            MSG_INPUTS,
            .steer = {
                member->game, entry->epoch, 1, {0}, entry->game.tick + 1, buffer_bytes(&inputs)}});
    buffer_free(&inputs);
}

static Message choose_move(const Client *client) {
    const Scene *scene = client->room.scene;
    Message move = choose_message(&now.input, ROUTE_GAME_ACTION);
    Error err;
    for (int tries = 0; tries < 3 && scene && !scene->kind->check_action(scene->spec, &move, &err);
         tries++)
        move = choose_message(&now.input, ROUTE_GAME_ACTION);
    return move;
}

/* One move wins this scene. Random moves would seldom win any other. */
static void change_to_easy_scene(size_t index) {
    upload(fake.clients[index], "'players':2,'time_limit':3,'cast':[{'role':'a'},{'role':'b'}],"
                                "'boat':{'seats':2}");
    send_command(index, (Message){MSG_CHANGE_SCENE, .change_scene = {{0}}});
}

static void act(size_t index, uint32_t choice_kind) {
    Client *client = fake.clients[index];
    Message joining = now.joining;
    if (!client->session) {
        reconnect(index);
    } else if (choice_kind == 0) {
        disconnect_client(client);
    } else if (choice_kind == 1) {
        send_to_server(client, (Message){.type = MSG_LEAVE});
    } else if (choice_kind == 2) {
        joining.join.room = bytes_of_text(choose(&now.input, 4) ? "main" : "other");
        joining.join.spectate = choose(&now.input, 2);
        send_to_server(client, joining);
    } else if (choice_kind == 3) {
        change_to_easy_scene(index);
    } else if (choice_kind < 6) {
        send_inputs(client);
    } else if (choice_kind == 6) {
        send_command(index, (Message){.type = MSG_START});
    } else if (choice_kind == 7) {
        send_command(index, (Message){MSG_CROSS, .cross = {0, {(const uint8_t *)"\1\1", 2}}});
    } else {
        send_command(index, choice_kind < 10 ? choose_move(client)
                                             : choose_message(&now.input, ROUTE_ROOM_ACTION));
    }
}

static void step(void) {
    uint32_t choice = choose(&now.input, 256), choice_kind = choice / CLIENTS % 32;
    if (choice_kind < 20) {
        act(choice % CLIENTS, choice_kind);
    } else if (choice_kind < 28) {
        run_ticks(choice_kind < 27 ? 1 + choice % 4 : 60);
    } else if (choice_kind < 30) {
        fake.disk = choice % 4 % 3;
    } else if (choice_kind == 30) {
        if (fake.server.commits.is_writing) finish_write(choice % 2);
    } else {
        pass_time(1000);
    }
}

static bool all_are_answered(void) {
    for (size_t i = 0; i < CLIENTS; i++)
        for (uint32_t number = 1; number <= fake.clients[i]->last_command_number; number++)
            if (fake.clients[i]->answers[number] == 0) return false;
    return true;
}

static void finish_pending_work(void) {
    fake.disk = DISK_WORKS;
    if (fake.server.commits.is_writing) finish_write(true);
    for (size_t i = 0; i < CLIENTS; i++)
        if (!fake.clients[i]->session) reconnect(i);
    for (int left = 120 * TICKS_PER_SECOND; left > 0 && !all_are_answered(); left--) {
        for (size_t i = 0; i < fake.server.rooms.count; i++)
            fake.server.rooms.items[i]->saved.paused = false;
        run_ticks(1);
    }
    tick(3);
}

static void assert_client_matches_room(const Client *client) {
    for (uint32_t number = 1; number <= client->last_command_number; number++)
        assert_int_equal(client->answers[number], 1);
    const Member *member = client->session->member;
    if (!member) return;
    const Room *room = member->room;
    const ClientRoom *view = &client->room;
    assert_string_equal(buffer_text(&view->scene->canonical),
                        buffer_text(&room->saved.scene->canonical));
    assert_int_equal(view->members.count, room->members.count);
    assert_int_equal(view->owner, room->owner ? room->owner->id : 0);
    assert_memory_equal(&view->permissions, &room->saved.permissions, sizeof(RoomPermissions));
    assert_int_equal(client_room_you(view)->part, member->part);
    assert_int_equal(client_room_you(view)->game, member->game);
    if (room->saved.race) assert_int_equal(view->race.phase, room->saved.race->phase);
    for (uint32_t game = 0; game < view->games.count; game++)
        assert_int_equal(view->games.items[game].epoch,
                         room_can_see(room, member, game) ? room_game(room, game)->epoch : 0);
}

static void run(Bytes input) {
    assert_int_equal(fake_server_setup(NULL), 0);
    fake.settings.seat_hold = 1;
    const Scene *scene = shipped_scene(choose(&input, 256));
    uint32_t options = choose(&input, 8);
    now.input = input;
    now.ticks = 0;
    now.joining = (Message){
        MSG_JOIN, .join = {bytes_of_text("main"), .create = true, .scene = bytes_of_text(scene->id),
                           .mode = scene_has_goal(scene) ? options % 2 : MODE_COOP,
                           .practice = options == 2, .record = options > 5}};
    for (size_t i = 0; i < CLIENTS; i++) send_to_server(new_client("Ann"), now.joining);
    for (int steps = 0; steps < MAX_STEPS && now.input.size > 0; steps++) step();
    finish_pending_work();
    assert_rooms_are_consistent();
    for (size_t i = 0; i < CLIENTS; i++) assert_client_matches_room(fake.clients[i]);
    for (size_t i = 0; i < fake.stored.count; i++) {
        const SavedRoom *saved = stored_room_at(i);
        for (size_t game = 0; game < saved->games.count && scene_has_goal(saved->scene); game++)
            assert_log_leads_to_state(&saved->games.items[game].game, saved->practice);
    }
    for (size_t i = 0; i < CLIENTS; i++) disconnect_client(fake.clients[i]);
    assert_server_empties();
    fake_server_teardown(NULL);
}

static void seeds(void) {
    for (size_t i = 0; i < shipped_count(); i++)
        add_random_seed((Bytes){(uint8_t[]){(uint8_t)i, (uint8_t)i, 80, 24, 83}, 5}, 100, i);
}

FUZZ_TARGET(room, .run = run, .seeds = seeds, .max_size = 512, .quick_runs = 200)
