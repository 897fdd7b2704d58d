#include "server/room/race/race.h"

#include "common/text/unicode.h"
#include "server/base/log.h"
#include "server/room/members/members.h"
#include "server/room/race/results.h"
#include "server/room/sync/input_buffer.h"
#include "server/room/sync/notify.h"

#include <stdio.h>

static void enter_phase(Room *room, RacePhase phase, uint32_t ticks) {
    Race *race = room->saved.race;
    room_mark_dirty(room, ROOM_MUST_COMMIT);
    race->phase = phase;
    race->ticks = ticks;
    if (!race_has_entrants(race)) race->standing_count = race->entrant_count = 0;
    inputs_clear(room);
    members_assign_seats(room);
}

void race_gather(Room *room) {
    enter_phase(room, PHASE_GATHERING, 0);
    notify_games_changed(room);
}

void race_count_down(Room *room) {
    enter_phase(room, PHASE_COUNTDOWN, COUNTDOWN_TICKS);
    notify_games_changed(room);
}

void race_sync_game(Room *room, uint32_t game) {
    Game *synced = &room_game(room, game)->game;
    game_apply(synced, 0, &(Message){MSG_CLOCK, .clock = {room->saved.race->ticks}}, &(Error){0});
    if (room->saved.race->standings[game].assisted && !synced->assisted)
        game_apply(synced, 0, &(Message){.type = MSG_ASSIST}, &(Error){0});
}

static void add_entrant(Race *race, const Member *member) {
    Entrant *entrant = &race->entrants[race->entrant_count++];
    *entrant = (Entrant){member->id, member->game, member->seat, .key = member->session->key,
                         .bot = member->session->bot};
    text_copy(entrant->name, sizeof entrant->name, member->name.text);
    Standing *standing = &race->standings[member->game];
    *standing = (Standing){.team = member->team, .outcome = OUTCOME_RACING};
    if (member->team)
        snprintf(standing->name, sizeof standing->name, "Team %u", member->team);
    else
        text_copy(standing->name, sizeof standing->name, member->name.text);
    if (member->game >= race->standing_count) race->standing_count = member->game + 1;
}

static void start_round(Room *room) {
    Race *race = room->saved.race;
    for (size_t i = 0; i < room->members.count; i++)
        if (room->members.items[i]->part == PART_PLAYER) add_entrant(race, room->members.items[i]);
    if (race->entrant_count == 0) {
        race_gather(room);
        return;
    }
    race->round++;
    enter_phase(room, PHASE_RUNNING, 0);
    for (uint32_t game = 0; game < race->standing_count; game++) race_sync_game(room, game);
    notify_games_changed(room);
    for (uint32_t game = 0; game < race->standing_count; game++) notify_standing(room, game);
    log_rate_limited(LOG_INFO, "room \"%s\": round %u began with %u racing", room->saved.name.text,
                     race->round, race->entrant_count);
}

void race_begin_tick(Room *room) {
    if (room->saved.race->phase == PHASE_RUNNING && !room->saved.paused) room->saved.race->ticks++;
}

static bool has_players(const Race *race, uint32_t game) {
    for (uint32_t i = 0; i < race->entrant_count; i++)
        if (race->entrants[i].game == game && !race->entrants[i].has_left) return true;
    return false;
}

static Standing current_standing(const Room *room, uint32_t index) {
    const Race *race = room->saved.race;
    const SavedGame *entry = room_game(room, index);
    Standing standing = race->standings[index];
    Score score = game_score(&entry->game);
    Status status = game_status(&entry->game);
    standing.cost = score.cost;
    standing.turns = game_turns(&entry->game);
    standing.assisted |= entry->game.assisted;
    standing.restarts = entry->restarts;
    if (status != STATUS_LOST && score.percent > standing.percent) standing.percent = score.percent;
    bool broke_a_rule = status == STATUS_LOST && game_clock(&entry->game) != CLOCK_EXPIRED;
    standing.outcome = status == STATUS_WON        ? OUTCOME_WON
                       : !has_players(race, index) ? OUTCOME_LEFT
                       : broke_a_rule              ? OUTCOME_LOST
                                                   : OUTCOME_RACING;
    if (status == STATUS_WON) standing.ticks = race->ticks;
    return standing;
}

/* The earlier win comes first, and within one tick the cheaper one. Ties share a place. */
static uint32_t place_of(const Standing *standings, uint32_t count, const Standing *winner) {
    uint32_t place = 1;
    for (const Standing *other = standings; other < standings + count; other++)
        place += other->outcome == OUTCOME_WON && (other->place > 0 || other->cost < winner->cost);
    return place;
}

/* Returns true if anyone can still win. */
static bool update_standings(Room *room, bool is_final) {
    Race *race = room->saved.race;
    Standing current[MAX_GAMES];
    for (uint32_t game = 0; game < race->standing_count; game++)
        current[game] =
            race->standings[game].place ? race->standings[game] : current_standing(room, game);
    bool can_continue = false;
    for (uint32_t game = 0; game < race->standing_count; game++) {
        Standing standing = current[game];
        if (standing.outcome == OUTCOME_WON && !standing.place)
            standing.place = place_of(current, race->standing_count, &standing);
        if (is_final && standing.outcome == OUTCOME_RACING) standing.outcome = OUTCOME_UNFINISHED;
        can_continue |= standing.outcome == OUTCOME_RACING || standing.outcome == OUTCOME_LOST;
        if (!standings_differ(&standing, &race->standings[game])) continue;
        race->standings[game] = standing;
        notify_standing(room, game);
    }
    return can_continue;
}

void race_end_tick(Room *room) {
    Race *race = room->saved.race;
    if (race->phase == PHASE_COUNTDOWN && !room->saved.paused && --race->ticks == 0)
        start_round(room);
    if (race->phase == PHASE_RUNNING) {
        uint32_t limit = room->saved.practice ? 0 : room->saved.scene->time_limit;
        if (!update_standings(room, false) || (limit && race->ticks >= limit)) race_finish(room);
    }
    /* Clients advance the race's clock themselves, and are corrected once a second. */
    bool is_timed = race->phase == PHASE_COUNTDOWN || race->phase == PHASE_RUNNING;
    if (is_timed && !room->saved.paused && race->ticks > 0 && race->ticks % TICKS_PER_SECOND == 0)
        notify_race(room);
}

void race_finish(Room *room) {
    if (room->saved.race->phase != PHASE_RUNNING) return;
    update_standings(room, true);
    results_add_round(room);
    room->saved.paused = false;
    enter_phase(room, PHASE_FINISHED, room->saved.race->ticks);
    notify_games_changed(room);
    log_rate_limited(LOG_INFO, "room \"%s\": round %u finished", room->saved.name.text,
                     room->saved.race->round);
}
