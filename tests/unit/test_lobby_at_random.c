/* Seeded runs of commands, lost connections, and slow and failed commits. */
#include "common/replay/rerun.h"
#include "tests/unit/support/stage.h"

enum { CLIENTS = 4, STEPS = 1500, RUNS = 40 };

static Message sent[CLIENTS][MOST_COMMANDS];
static size_t successes, storage_refusals;

static Message random_action(uint64_t *seed) {
    static const uint8_t loads[][2] = {{0, 1}, {0, 2}, {1, 1}};
    static const char *const scenes[] = {"four-priests", "", "none"};
    uint32_t two = random_below(seed, 2), three = random_below(seed, 3);
    const Message actions[] = {
        {MSG_CROSS, .cross = {0, {loads[three], 2}}},
        {MSG_CROSS, .cross = {0, {loads[0], 2}}},
        {MSG_BOARD, .board = {two, 0}},
        {MSG_LAND, .land = {two, 0}},
        {MSG_SAIL, .sail = {0}},
        {.type = three ? MSG_RESUME : MSG_PAUSE},
        {.type = three ? MSG_LOOK : MSG_RESTART},
        {MSG_CHANGE_SCENE, .change_scene = {bytes_of_text(scenes[three])}},
        {MSG_SAY, .say = {bytes_of_text("hello")}},
        {MSG_WAIT, .wait = {10 * three}},
        {MSG_SPECTATE, .spectate = {three == 0}},
    };
    return actions[random_below(seed, COUNT_OF(actions))];
}

static uint32_t oldest_unanswered(const Client *client) {
    uint32_t number = 1;
    while (client->answers[number]) number++;
    return number;
}

/* As PROTOCOL.md tells a client to. */
static void come_back(size_t index) {
    Client *client = stage.clients[index];
    log_in(client);
    join(client, "main", false);
    for (uint32_t number = 1; number <= client->last_number; number++) {
        if (client->answers[number]) continue;
        if (client->resumed)
            send_numbered(client, number, sent[index][number]);
        else
            client->answers[number] = 1;
    }
}

static void act(size_t index, uint64_t *seed) {
    Client *client = stage.clients[index];
    uint32_t roll = random_below(seed, 40);
    if (!client->session) {
        if (roll < 10) come_back(index);
    } else if (roll == 0) {
        drop(client);
    } else if (roll == 1) {
        tell(client, (Message){.type = MSG_LEAVE});
    } else if (roll < 5) {
        join(client, roll == 2 ? "other" : "main", false);
    } else if (client->last_number + 1 < oldest_unanswered(client) + COMMAND_WINDOW) {
        Message action = sent[index][client->last_number + 1] = random_action(seed);
        if (action.type == MSG_CHANGE_SCENE)
            upload(client, "'players':2,'cast':[{'role':'a'},{'role':'b'}],'boat':{'seats':2}");
        command(client, action);
    }
}

static void check_stored_rooms(void) {
    for (size_t i = 0; i < stage.lobby.store.rooms.count; i++) {
        const RoomRecord *record = &stage.lobby.store.rooms.items[i];
        Game saved = game_on(scene_hold(record->scene)), rerun = game_on(scene_hold(record->scene));
        Stream save = stream_reader(buffer_bytes(&record->games.items[0].game.save));
        game_save(&saved, &save);
        Refusal why;
        assert_true(rerun_log(&rerun, buffer_bytes(&record->games.items[0].game.log.bytes),
                              saved.tick, &why));
        assert_int_equal(game_hash(&rerun), game_hash(&saved));
        game_free(&saved);
        game_free(&rerun);
    }
}

/* Brings everyone back to a working disk, and lets all that is under way end. */
static void calm_down(void) {
    stage.disk = DISK_WORKS;
    if (stage.lobby.store.writing.count > 0) finish_write(true);
    for (size_t i = 0; i < CLIENTS; i++)
        if (!stage.clients[i]->session) come_back(i);
    for (size_t i = 0; i < stage.lobby.rooms.count; i++) stage.lobby.rooms.items[i]->paused = false;
    tick(200);
}

static void check_client(const Client *client) {
    for (uint32_t number = 1; number <= client->last_number; number++) {
        assert_int_equal(client->answers[number], 1);
        successes += strcmp(client->reasons[number], "ok") == 0;
        storage_refusals += strcmp(client->reasons[number], "storage") == 0;
    }
    const Member *member = client->session->member;
    if (!member) return;
    assert_int_equal(client->part, member->part);
    assert_int_equal(client->owner, member->room->owner->id);
    assert_string_equal(client->scene, member->room->scene->id);
    assert_int_equal(client->state.state.epoch, member->room->games.items[0].epoch);
    size_t known = 0;
    for (size_t id = 0; id < MOST_IDS; id++) known += client->knows[id];
    assert_int_equal(known, member->room->members.count);
}

static void run(uint64_t seed) {
    stage.settings.seat_hold = 1;
    for (size_t i = 0; i < CLIENTS; i++) enter("Ann", false);
    for (int step = 0; step < STEPS; step++) {
        act(random_below(&seed, CLIENTS), &seed);
        uint32_t roll = random_below(&seed, 12);
        stage.disk = roll == 0 ? DISK_FAILS : roll < 3 ? DISK_STALLS : DISK_WORKS;
        if (stage.lobby.store.writing.count > 0 && roll % 3 == 0)
            finish_write(random_below(&seed, 2));
        tick(random_below(&seed, 6));
        if (step % 25 == 0) check_stored_rooms();
    }
    calm_down();
    for (size_t i = 0; i < CLIENTS; i++) check_client(stage.clients[i]);

    for (size_t i = 0; i < CLIENTS; i++) drop(stage.clients[i]);
    for (int day = 0; day < 3; day++) {
        pass_time(UNFINISHED_ROOM_KEPT_MS);
        tick(1);
    }
    assert_int_equal(stage.lobby.rooms.count + stage.lobby.sessions.count, 0);
}

TEST(every_command_gets_one_answer_and_nothing_is_left_behind) {
    for (uint64_t seed = 0; seed < RUNS; seed++) {
        run(seed);
        assert_int_equal(stage_take_down(NULL) + stage_build(NULL), 0);
    }
    assert_true(successes > 1000 && storage_refusals > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(every_command_gets_one_answer_and_nothing_is_left_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
