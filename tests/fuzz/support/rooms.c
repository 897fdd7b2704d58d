#include "tests/fuzz/support/rooms.h"

#include "server/base/limits.h"
#include "server/room/persist/commit.h"
#include "tests/fuzz/support/properties.h"

void cut_countdowns_short(void) {
    for (size_t i = 0; i < fake.server.rooms.count; i++) {
        Race *race = fake.server.rooms.items[i]->saved.race;
        if (race && race->phase == PHASE_COUNTDOWN && race->ticks > 4) race->ticks = 4;
    }
}

static void assert_members_agree(const Room *room) {
    uint64_t taken[MAX_GAMES] = {0};
    size_t present = 0;
    bool owner_is_in = !room->owner;
    assert_true(!room->saved.is_alone || room->members.count <= 1);
    for (size_t i = 0; i < room->members.count; i++) {
        const Member *member = room->members.items[i];
        assert_true(member->room == room && member->session->member == member);
        assert_true(member->game < room->saved.games.count);
        present += !member->away;
        owner_is_in |= member == room->owner;
        if (member->part != PART_PLAYER) continue;
        assert_true(member->seat < room->saved.scene->players);
        assert_false(taken[member->game] >> member->seat & 1);
        taken[member->game] |= (uint64_t)1 << member->seat;
    }
    assert_int_equal(room->present_count, present);
    assert_true(owner_is_in);
}

void assert_rooms_are_consistent(void) {
    size_t listed = 0;
    for (size_t i = 0; i < fake.server.rooms.count; i++) {
        Room *room = fake.server.rooms.items[i];
        listed += !room->saved.is_alone;
        assert_members_agree(room);
        for (size_t game = 0; game < room->saved.games.count; game++)
            assert_game_round_trips(&room_game(room, game)->game);
    }
    assert_in_range(listed, 0, fake.settings.max_rooms);
}

void assert_server_empties(void) {
    for (int day = 0; day < 4; day++) {
        for (size_t i = 0; i < fake.server.rooms.count; i++)
            room_retry_commit(fake.server.rooms.items[i]);
        pass_time((uint64_t)KEPT_DAYS * DAY_MS);
        tick(2);
    }
    assert_int_equal(fake.server.rooms.count + fake.server.stored.rooms.count, 0);
    assert_int_equal(fake.server.sessions.count, 0);
}
