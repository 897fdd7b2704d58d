/* Seeded runs of commands, lost connections, and slow and failed commits. */
#include "server/base/limits.h"
#include "server/room/persist/commit.h"
#include "tests/unit/support/fake_server.h"
#include "tests/unit/support/reruns.h"

enum { CLIENTS = 4, STEPS = 1500, RUNS = 40 };

static Message sent[CLIENTS][MAX_COMMANDS];
static size_t successes[UINT8_MAX + 1], storage_errors, rounds_begun;
static RoomMode mode;

static Message random_assist_or_race_action(uint64_t *seed) {
    uint32_t three = random_below(seed, 3), other = random_below(seed, 3);
    const Message actions[] = {
        {.type = MSG_UNDO},
        {.type = three ? MSG_UNDO : MSG_REDO},
        {.type = MSG_HINT},
        {.type = three ? MSG_MAP : MSG_REVIEW},
        {MSG_SHOW, .show = {three == 0}},
        {.type = three ? MSG_START : MSG_FINISH},
        {MSG_TEAM, .team = {1 + random_below(seed, 8), three}},
        {MSG_TEAMS, .teams = {1 + three}},
        {MSG_FOLLOW, .follow = {three}},
        {MSG_ALLOW, .allow = {.hints = 2 - three / 2, .boards = three, .keep = other}},
        {.type = MSG_ASK_RESULTS},
    };
    return actions[random_below(seed, COUNT_OF(actions))];
}

/* A kick is permanent, so kicks are rare. Otherwise the room would soon be empty. */
static Message random_moderation(uint64_t *seed, const Client *client) {
    const ClientRoom *room = &client->room;
    uint32_t roll = random_below(seed, 24);
    uint32_t member =
        room->members.count
            ? room->members.items[random_below(seed, (uint32_t)room->members.count)].id
            : 1;
    return roll == 0   ? (Message){MSG_KICK, .kick = {member}}
           : roll < 12 ? (Message){MSG_HAND_OVER, .hand_over = {member}}
                       : (Message){MSG_LOCK, .lock = {roll < 15}};
}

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
        {MSG_WAIT, .wait = {.ticks = 10 * three}},
        {MSG_SPECTATE, .spectate = {three == 0}},
    };
    return random_below(seed, 3) ? actions[random_below(seed, COUNT_OF(actions))]
                                 : random_assist_or_race_action(seed);
}

static void go_to(Client *client, const char *room) {
    if (mode == MODE_RACE)
        join_race(client, room, "", false);
    else
        join(client, room, false);
}

static uint32_t oldest_unanswered(const Client *client) {
    uint32_t number = 1;
    while (client->answers[number]) number++;
    return number;
}

/* Reconnects and resends unanswered commands, as PROTOCOL.md tells a client to. */
static void reconnect(size_t index) {
    Client *client = fake.clients[index];
    log_in(client);
    go_to(client, "main");
    for (uint32_t number = 1; number <= client->last_command_number; number++) {
        if (client->answers[number]) continue;
        if (client->resumed)
            send_numbered(client, number, sent[index][number]);
        else
            client->answers[number] = 1;
    }
}

static bool owns_an_idle_race(const Client *client) {
    RacePhase phase = client->room.race.phase;
    return mode == MODE_RACE && client->owner == client->id &&
           (phase == PHASE_GATHERING || phase == PHASE_FINISHED);
}

/* Otherwise a random command would interrupt almost every countdown. */
static void cut_countdowns_short(void) {
    for (size_t i = 0; i < fake.server.rooms.count; i++) {
        Race *race = fake.server.rooms.items[i]->saved.race;
        if (race && race->phase == PHASE_COUNTDOWN && race->ticks > 8) race->ticks = 8;
    }
}

static void act(size_t index, uint64_t *seed) {
    Client *client = fake.clients[index];
    uint32_t roll = random_below(seed, 40);
    if (!client->session) {
        if (roll < 10) reconnect(index);
    } else if (roll == 0) {
        disconnect_client(client);
    } else if (roll == 1) {
        send_to_server(client, (Message){.type = MSG_LEAVE});
    } else if (roll == 5 && mode == MODE_COOP) {
        Bytes scene = bytes_of_text(random_below(seed, 2) ? DEFAULT_SCENE : "");
        send_to_server(client, (Message){MSG_JOIN, .join = {.scene = scene, .alone = true}});
    } else if (roll < 5) {
        go_to(client, roll == 2 ? "other" : "main");
    } else if (client->last_command_number + 1 < oldest_unanswered(client) + COMMAND_WINDOW) {
        bool should_start = roll < 25 && owns_an_idle_race(client);
        Message action = should_start ? (Message){.type = MSG_START}
                         : roll >= 38 ? random_moderation(seed, client)
                                      : random_action(seed);
        sent[index][client->last_command_number + 1] = action;
        if (action.type == MSG_CHANGE_SCENE)
            upload(client, "'players':2,'cast':[{'role':'a'},{'role':'b'}],'boat':{'seats':2}");
        command(client, action);
    }
}

/* When no commit is pending, a room's lock and key lists are those that were stored. */
static void check_rules_are_stored(void) {
    for (size_t i = 0; i < fake.server.rooms.count; i++) {
        const Room *room = fake.server.rooms.items[i];
        const SavedRoom *saved = stored_room(room);
        if (room->dirty != ROOM_CLEAN || room_is_committing(room)) continue;
        assert_int_equal(room->saved.permissions.locked, saved && saved->permissions.locked);
        assert_int_equal(room->saved.kicked.count, saved ? saved->kicked.count : 0);
        assert_int_equal(room->saved.admitted.count, saved ? saved->admitted.count : 0);
    }
}

static void check_stored_rooms(void) {
    for (size_t i = 0; i < fake.stored.count; i++) {
        const SavedRoom *saved = stored_room_at(i);
        for (size_t game = 0; game < saved->games.count; game++) {
            const SavedGame *stored = &saved->games.items[game];
            assert_log_leads_to_state(&stored->game, false);
            if (stored->before_restart.scene)
                assert_log_leads_to_state(&stored->before_restart, false);
        }
    }
}

/* Repairs the disk, reconnects everyone, and runs until all pending work has finished. */
static void finish_pending_work(void) {
    fake.disk = DISK_WORKS;
    if (fake.server.commits.is_writing) finish_write(true);
    for (size_t i = 0; i < CLIENTS; i++)
        if (!fake.clients[i]->session) reconnect(i);
    for (size_t i = 0; i < fake.server.rooms.count; i++)
        fake.server.rooms.items[i]->saved.paused = false;
    tick(COUNTDOWN_TICKS + 200);
}

static void check_games(const ClientRoom *view, const Member *member) {
    const Room *room = member->room;
    assert_int_equal(client_room_you(view)->game, member->game);
    for (uint32_t i = 0; i < MAX_GAMES; i++) {
        const ClientGame *seen = i < view->games.count ? &view->games.items[i] : &(ClientGame){0};
        assert_int_equal(client_game_is_visible(seen), room_can_see(room, member, i));
        if (!client_game_is_visible(seen)) continue;
        const SavedGame *entry = room_game(room, i);
        assert_int_equal(seen->epoch, entry->epoch);
        assert_int_equal(seen->assisted, entry->game.assisted);
        assert_int_equal(room->saved.scene->kind->turn_based->turn_count(seen->state),
                         game_turns(&entry->game));
    }
}

static void check_race(const ClientRace *seen, const Race *race) {
    assert_int_equal(seen->phase, race->phase);
    assert_int_equal(seen->round, race->round);
    for (uint32_t i = 0; i < MAX_GAMES; i++) {
        Standing expected = i < race->standing_count ? race->standings[i] : (Standing){0};
        assert_false(standings_differ(&seen->standings[i], &expected));
    }
    rounds_begun += race->round;
}

static void check_ownership(const Room *room) {
    if (!room->saved.permissions.keep) assert_non_null(room->owner);
    for (size_t i = 0; i < room->members.count; i++) {
        const Member *member = room->members.items[i];
        bool is_permanent = keys_equal(&member->session->key, &room->saved.permanent_owner);
        if (is_permanent || room->saved.permissions.keep)
            assert_int_equal(member == room->owner, is_permanent);
    }
}

static void check_client(size_t index) {
    const Client *client = fake.clients[index];
    for (uint32_t number = 1; number <= client->last_command_number; number++) {
        assert_int_equal(client->answers[number], 1);
        successes[sent[index][number].type] += strcmp(client->reasons[number], "ok") == 0;
        storage_errors += strcmp(client->reasons[number], "storage") == 0;
    }
    const Member *member = client->session->member;
    if (!member) return;
    assert_int_equal(client->part, member->part);
    assert_false(kick_list_has(&member->room->saved.kicked, &client->session->key));
    check_ownership(member->room);
    assert_int_equal(client->owner, member->room->owner ? member->room->owner->id : 0);
    assert_memory_equal(&client->room.permissions, &member->room->saved.permissions,
                        sizeof(RoomPermissions));
    assert_string_equal(client->scene, member->room->saved.scene->id);
    check_games(&client->room, member);
    if (member->room->saved.race) check_race(&client->room.race, member->room->saved.race);
    size_t known = 0;
    for (size_t id = 0; id < MAX_IDS; id++) known += client->knows[id];
    assert_int_equal(known, member->room->members.count);
}

static void run(uint64_t seed) {
    fake.settings.seat_hold = 1;
    for (size_t i = 0; i < CLIENTS; i++) go_to(new_client("Ann"), "main");
    tick(1);
    for (int step = 0; step < STEPS; step++) {
        act(random_below(&seed, CLIENTS), &seed);
        uint32_t roll = random_below(&seed, 12);
        fake.disk = roll == 0 ? DISK_FAILS : roll < 3 ? DISK_STALLS : DISK_WORKS;
        if (fake.server.commits.is_writing && roll % 3 == 0) finish_write(random_below(&seed, 2));
        cut_countdowns_short();
        tick(random_below(&seed, 6));
        check_rules_are_stored();
        if (step % 25 == 0) check_stored_rooms();
    }
    finish_pending_work();
    for (size_t i = 0; i < CLIENTS; i++) check_client(i);

    for (size_t i = 0; i < CLIENTS; i++) disconnect_client(fake.clients[i]);
    for (int day = 0; day < 3; day++) {
        for (size_t i = 0; i < fake.server.rooms.count; i++)
            room_retry_commit(fake.server.rooms.items[i]);
        pass_time((uint64_t)KEPT_DAYS * DAY_MS);
        tick(2);
    }
    assert_int_equal(
        fake.server.rooms.count + fake.server.stored.rooms.count + fake.server.sessions.count, 0);
}

static void run_all(RoomMode chosen) {
    mode = chosen;
    memset(successes, 0, sizeof successes);
    storage_errors = 0;
    for (uint64_t seed = 0; seed < RUNS; seed++) {
        run(seed);
        assert_int_equal(fake_server_teardown(NULL) + fake_server_setup(NULL), 0);
    }
    assert_true(successes[MSG_SAY] > 1000 && storage_errors > 1000);
    assert_true(successes[MSG_CROSS] > 10 && successes[MSG_UNDO] > 0 && successes[MSG_HINT] > 10);
    assert_true(successes[MSG_KICK] > 0 && successes[MSG_LOCK] > 10 &&
                successes[MSG_HAND_OVER] > 10);
}

TEST(every_command_gets_one_answer_and_nothing_leaks) {
    run_all(MODE_COOP);
    assert_true(successes[MSG_SHOW] > 10);
}

TEST(in_a_race_every_client_ends_up_with_the_right_state) {
    run_all(MODE_RACE);
    assert_true(rounds_begun > RUNS && successes[MSG_TEAMS] > 10 && successes[MSG_FOLLOW] > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(every_command_gets_one_answer_and_nothing_leaks),
        SERVER_TEST(in_a_race_every_client_ends_up_with_the_right_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
