#include "server/room/state/games.h"

#include "common/base/work.h"
#include "server/base/limits.h"

#include <stdlib.h>

/* The work of allocating and filling in a new game. */
enum { NEW_GAME_WORK = 10 * 1000 };

/* More would only make a room slow to count as cheap again. */
enum { MAX_EXPECTED_NS = 2 * MAX_STEP_WORK };

/* The new game copies the tuning of `model`, which may be NULL. */
static bool make_game(Room *room, Scene *scene, const Game *model, SavedGame *entry) {
    work_add(NEW_GAME_WORK);
    *entry = (SavedGame){.epoch = ++room->saved.last_epoch};
    if (!game_init(&entry->game, scene, room->saved.practice)) return false;
    /* A sandbox has no result to prove, so it keeps a log only for a client that records. */
    entry->game.is_unlogged = !scene_has_goal(scene) && !room->saved.is_log_requested;
    if (model) game_copy_tuning(&entry->game, model);
    return true;
}

static bool add_game(Room *room, Scene *scene, const Game *model, SavedGameList *games) {
    SavedGame entry;
    if (make_game(room, scene, model, &entry) && LIST_PUSH(*games, entry)) return true;
    saved_game_free(&entry);
    return false;
}

bool games_grow_to(Room *room, uint32_t count) {
    while (room->saved.games.count < count)
        if (!add_game(room, room->saved.scene, &room_game(room, 0)->game, &room->saved.games))
            return false;
    return true;
}

static void reset_live_game(LiveGame *live) {
    free(live->snapshots);
    *live = (LiveGame){0};
}

void games_discard(Room *room, const Scene *next_scene) {
    for (size_t i = 0; i < room->saved.games.count; i++) reset_live_game(&room->live_games[i]);
    saved_games_free(&room->saved.games);
    if (next_scene == room->saved.scene) return;
    room_release_solve_result(room);
    room->has_leaderboard_id = false;
}

/* A room whose scene was heavy in its trial counts as expensive before it has run a tick. */
static void expect_cost(Room *room) {
    uint64_t expected_ns = (uint64_t)room->saved.scene->step_work * room->saved.games.count;
    if (expected_ns > MAX_EXPECTED_NS) expected_ns = MAX_EXPECTED_NS;
    if (expected_ns > room->cost.average_ns) room->cost.average_ns = expected_ns;
}

bool games_start(Room *room, Scene *scene, const Game *model) {
    SavedGameList games = {0};
    while (games.count < room->games_in_use) {
        if (add_game(room, scene, model, &games)) continue;
        saved_games_free(&games);
        return false;
    }
    games_discard(room, scene);
    scene_release(room->saved.scene);
    room->saved.scene = scene_retain(scene);
    room->saved.games = games;
    room->saved.paused = false;
    expect_cost(room);
    return true;
}

bool games_restart(Room *room) {
    Scene *scene = scene_at_revision(room->saved.scene, room->saved.scene->kind->revision);
    bool has_new_rules = scene != room->saved.scene;
    bool restarted = scene && games_start(room, scene, &room_game(room, 0)->game);
    scene_release(scene);
    room->has_new_rules |= restarted && has_new_rules;
    return restarted;
}

/* The old game is not kept, because the room no longer has its rules. */
static bool restart_under_new_rules(Room *room) {
    uint32_t restarts = room_game(room, 0)->restarts;
    if (!games_restart(room)) return false;
    room_game(room, 0)->restarts = restarts + 1;
    games_sync_seats(room);
    return true;
}

bool games_restart_one(Room *room, uint32_t game) {
    const Scene *scene = room->saved.scene;
    if (!room->saved.race && scene->revision < scene->kind->revision)
        return restart_under_new_rules(room);
    SavedGame *entry = room_game(room, game), restarted;
    if (!make_game(room, room->saved.scene, &entry->game, &restarted)) return false;
    /* Restarting twice by mistake must not lose the game that the first restart kept. */
    Game *kept = game_turns(&entry->game) > 0 ? &entry->game : &entry->before_restart;
    restarted.before_restart = *kept;
    restarted.restarts = entry->restarts + 1;
    *kept = (Game){0};
    saved_game_free(entry);
    *entry = restarted;
    reset_live_game(&room->live_games[game]);
    games_sync_seats(room);
    return true;
}

void games_undo_restart(Room *room, uint32_t game) {
    SavedGame *entry = room_game(room, game);
    game_free(&entry->game);
    entry->game = entry->before_restart;
    entry->before_restart = (Game){0};
    entry->epoch = ++room->saved.last_epoch;
    games_sync_seats(room);
}

void games_resume(Room *room) {
    /* Snapshots and streamed logs do not wait for commits, so clients may have seen ticks that were
     * never stored. A new epoch tells them to discard those. */
    bool needs_new_epoch = room->saved.scene->kind->realtime || room->saved.is_log_requested;
    for (size_t i = 0; i < room->saved.games.count; i++) {
        SavedGame *entry = room_game(room, i);
        if (needs_new_epoch) entry->epoch = ++room->saved.last_epoch;
        room->live_games[i].notified_tick = entry->game.tick;
    }
}

static bool is_still_seated(const Room *room, const SavedMember *saved) {
    const Member *member = room_find_member(room, saved->id);
    return member && member->part == PART_PLAYER && member->game == saved->game &&
           member->seat == saved->seat;
}

void games_vacate_left_seats(Room *room) {
    for (size_t i = 0; i < room->saved.members.count; i++) {
        const SavedMember *saved = &room->saved.members.items[i];
        if (saved->part != PART_PLAYER || is_still_seated(room, saved)) continue;
        game_apply(&room_game(room, saved->game)->game, saved->seat, &(Message){.type = MSG_STAND},
                   &(Error){0});
    }
}

uint32_t games_work_left(const Room *room) {
    const RoomCost *cost = &room->cost;
    uint32_t limit = cost->work_limit ? cost->work_limit : WORK_BETWEEN_TICKS;
    return limit > cost->work_used ? limit - (uint32_t)cost->work_used : 0;
}

typedef struct {
    uint32_t limit;
    uint64_t began;
} Attempt;

static Attempt begin_attempt(const Room *room) {
    uint32_t left = games_work_left(room);
    return (Attempt){left < MAX_STEP_WORK ? left : MAX_STEP_WORK, work_count()};
}

static bool end_attempt(Room *room, Attempt attempt, bool succeeded) {
    uint64_t work = work_count() - attempt.began;
    room->cost.work_used += work;
    if (succeeded) return true;
    if (attempt.limit == MAX_STEP_WORK && work > MAX_STEP_WORK)
        room->cost.is_over_step_limit = true;
    else
        room->cost.is_short_of_work = true;
    return false;
}

bool games_try_step(Room *room, uint32_t game, bool *has_changed) {
    if (room->cost.has_unseated_players) games_sync_seats(room);
    if (room->cost.has_unseated_players) return false;
    Attempt attempt = begin_attempt(room);
    return end_attempt(room, attempt,
                       game_try_step(&room_game(room, game)->game, attempt.limit, has_changed));
}

/* After one failure, the other players wait too, so that they are seated in the same order. */
static bool try_sit(Room *room, Game *game, uint32_t seat) {
    if (room->cost.has_unseated_players) return false;
    Attempt attempt = begin_attempt(room);
    room->cost.has_unseated_players =
        !end_attempt(room, attempt, game_try_sit(game, seat, attempt.limit));
    return !room->cost.has_unseated_players;
}

uint64_t games_sync_seats(Room *room) {
    uint64_t taken[MAX_GAMES] = {0}, changed = 0;
    room->cost.has_unseated_players = false;
    for (size_t i = 0; i < room->members.count; i++) {
        const Member *member = room->members.items[i];
        if (member->part == PART_PLAYER) taken[member->game] |= (uint64_t)1 << member->seat;
    }
    for (size_t i = 0; i < room->saved.games.count; i++) {
        Game *game = &room_game(room, i)->game;
        for (uint32_t seat = 0; seat < room->saved.scene->players; seat++) {
            bool is_taken = taken[i] >> seat & 1;
            if (is_taken == game->seated[seat] || (is_taken && !try_sit(room, game, seat)))
                continue;
            if (!is_taken) game_apply(game, seat, &(Message){.type = MSG_STAND}, &(Error){0});
            changed |= (uint64_t)1 << i;
        }
    }
    return changed;
}
