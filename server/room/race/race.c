#include "server/room/race/race.h"

#include "common/text/unicode.h"
#include "server/base/log.h"
#include "server/room/members/help.h"
#include "server/room/members/members.h"
#include "server/room/members/people.h"
#include "server/room/race/progress.h"
#include "server/room/race/results.h"
#include "server/room/sync/input_buffer.h"
#include "server/room/sync/notify.h"

#include <stdio.h>

static void enter_phase(Room *room, RacePhase phase, uint32_t ticks) {
    Race *race = room->saved.race;
    room_mark_dirty(room, ROOM_MUST_COMMIT);
    race->phase = phase;
    race->ticks = ticks;
    if (!race_has_entrants(race)) {
        race->standing_count = race->entrant_count = 0;
        progress_reset(room);
    }
    inputs_clear(room);
    members_assign_seats(room);
}

void race_gather(Room *room) {
    /* The scene may have changed. If it has not, the next tick finds its best cost again. */
    room->saved.race->has_best_cost = false;
    room->saved.race->best_cost = 0;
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
    Person *person = people_remember(member);
    if (person) person->has_raced = true;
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
    for (const Entrant *entrant = race->entrants; entrant < race->entrants + race->entrant_count;
         entrant++)
        race->standings[entrant->game].assisted |= help_was_seen(room, &entrant->key);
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

static Standing current_standing(Room *room, uint32_t index) {
    const Race *race = room->saved.race;
    const SavedGame *entry = room_game(room, index);
    Standing standing = race->standings[index];
    Status status = game_status(&entry->game);
    standing.cost = game_score(&entry->game).cost;
    standing.turns = game_turns(&entry->game);
    standing.assisted |= entry->game.assisted;
    standing.restarts = entry->restarts;
    standing.percent = progress_of(room, index, standing.percent);
    bool broke_a_rule = status == STATUS_LOST && game_clock(&entry->game) != CLOCK_EXPIRED;
    standing.outcome = status == STATUS_WON        ? OUTCOME_WON
                       : !has_players(race, index) ? OUTCOME_LEFT
                       : broke_a_rule              ? OUTCOME_LOST
                                                   : OUTCOME_RACING;
    if (status == STATUS_WON) standing.ticks = race->ticks;
    return standing;
}

/* Wins that are level share a place. */
static void place_winners(Standing *standings, uint32_t count, bool is_time_first) {
    for (Standing *winner = standings; winner < standings + count; winner++) {
        if (winner->outcome != OUTCOME_WON) continue;
        winner->place = 1;
        for (const Standing *other = standings; other < standings + count; other++)
            winner->place +=
                other->outcome == OUTCOME_WON && standing_beats(other, winner, is_time_first);
    }
}

static void set_standing(Room *room, uint32_t game, const Standing *standing) {
    if (!standings_differ(standing, &room->saved.race->standings[game])) return;
    room->saved.race->standings[game] = *standing;
    notify_standing(room, game);
}

/* Returns true if anyone can still win. */
static bool update_standings(Room *room, bool is_final) {
    Race *race = room->saved.race;
    Standing current[MAX_GAMES];
    bool can_continue = false, has_new_winner = false;
    for (uint32_t game = 0; game < race->standing_count; game++) {
        Standing *standing = &current[game];
        *standing =
            race->standings[game].place ? race->standings[game] : current_standing(room, game);
        has_new_winner |= standing->outcome == OUTCOME_WON && !standing->place;
        if (is_final && standing->outcome == OUTCOME_RACING) standing->outcome = OUTCOME_UNFINISHED;
        can_continue |= standing->outcome == OUTCOME_RACING || standing->outcome == OUTCOME_LOST;
    }
    if (has_new_winner || is_final)
        place_winners(current, race->standing_count, race->is_time_first);
    /* A new winner is announced before those whom they have moved down. */
    for (uint32_t game = 0; game < race->standing_count; game++)
        if (!race->standings[game].place) set_standing(room, game, &current[game]);
    for (uint32_t game = 0; game < race->standing_count; game++)
        set_standing(room, game, &current[game]);
    return can_continue;
}

void race_end_tick(Room *room) {
    Race *race = room->saved.race;
    progress_tick(room);
    bool is_held = progress_awaits_solver(room);
    if (race->phase == PHASE_COUNTDOWN && !room->saved.paused && !(is_held && race->ticks == 1) &&
        --race->ticks == 0)
        start_round(room);
    if (race->phase == PHASE_RUNNING) {
        uint32_t limit = room->saved.practice ? 0 : room->saved.scene->time_limit;
        bool is_decided = !update_standings(room, false);
        if ((is_decided && !is_held) || (limit && race->ticks >= limit)) race_finish(room);
    }
    /* Clients advance the race's clock themselves, and are corrected once a second. */
    bool is_timed = race->phase == PHASE_COUNTDOWN || race->phase == PHASE_RUNNING;
    if (is_timed && !room->saved.paused && race->ticks > 0 && race->ticks % TICKS_PER_SECOND == 0)
        notify_race(room);
}

bool race_was_finished_by(const Race *race, const PublicKey *key) {
    for (uint32_t i = 0; i < race->entrant_count; i++) {
        const Entrant *entrant = &race->entrants[i];
        if (!keys_equal(&entrant->key, key)) continue;
        Outcome outcome = race->standings[entrant->game].outcome;
        return outcome == OUTCOME_WON || (race->phase == PHASE_FINISHED && !entrant->has_left);
    }
    return false;
}

/* Help counts against one round, unless the racer gave that round up. A winner's was forgotten at
 * the win, and what they have seen since counts against the next round. */
static void forget_help(Room *room) {
    const Race *race = room->saved.race;
    for (uint32_t i = 0; i < race->entrant_count; i++)
        if (race->standings[race->entrants[i].game].outcome != OUTCOME_WON &&
            race_was_finished_by(race, &race->entrants[i].key))
            help_forget(room, &race->entrants[i].key);
}

void race_finish(Room *room) {
    if (room->saved.race->phase != PHASE_RUNNING) return;
    progress_tick(room);
    update_standings(room, true);
    results_add_round(room);
    room->saved.paused = false;
    enter_phase(room, PHASE_FINISHED, room->saved.race->ticks);
    forget_help(room);
    notify_games_changed(room);
    log_rate_limited(LOG_INFO, "room \"%s\": round %u finished", room->saved.name.text,
                     room->saved.race->round);
}
