#include "client/ctl/play/steer.h"

#include "common/kinds/arena/arena.h"
#include "common/kinds/arena/kind.h"
#include "common/text/unicode.h"

#include <stdlib.h>
#include <string.h>

static bool race_is_in(const RoomView *room, RacePhase phase) {
    return room->mode == MODE_RACE && room->race.phase == phase;
}

bool steer_begin(SteerOrder *order, const Client *client, Steering steering, uint32_t ticks,
                 Refusal *why) {
    const RoomView *room = &client->room;
    Part part = room_view_you(room)->part;
    Status status = room_view_game(room)->status;
    if (part != PART_PLAYER)
        return refuse(why, REASON_SPECTATOR, "You are watching. %s",
                      part == PART_WAITING ? "You are waiting for a seat."
                                           : "Take a seat to play.");
    if (race_is_in(room, PHASE_FINISHED)) return refuse(why, REASON_GAME_OVER, "The race is over.");
    if (status == STATUS_WON && room->mode == MODE_RACE)
        return refuse(why, REASON_GAME_OVER, "You have finished this round.");
    if (status > STATUS_PAUSED)
        return refuse(why, REASON_GAME_OVER, "The game is over. Restart it to play again.");
    /* Keys may be held through the countdown, as they can be in the window. */
    if (race_is_in(room, PHASE_GATHERING) || (race_is_in(room, PHASE_COUNTDOWN) && ticks > 0))
        return refuse(why, REASON_NOT_STARTED, "The race has not started yet.");
    *order = (SteerOrder){STEER_NOT_BEGUN, steering, .ticks = ticks};
    return true;
}

static void make_wish(SteerOrder *order, Pilot *pilot) {
    Steering steering = order->steering;
    Wish wish = {.x = (double)steering.x / AXIS_STEPS,
                 .z = (double)steering.z / AXIS_STEPS,
                 .yaw = steering_yaw(steering),
                 .pitch = steering_pitch(steering),
                 .run = steering.run,
                 .jump = steering.jump};
    order->last_tick = pilot_plan(pilot, wish, order->ticks, system_seconds());
    order->game = pilot->games_followed;
    order->serial = pilot->serial;
    order->phase = STEER_UNDER_WAY;
}

static bool has_taken_effect(const SteerOrder *order, const Pilot *pilot, Status status) {
    if (pilot->games_followed != order->game) return true;
    if (status == STATUS_PAUSED) return pilot->serial != order->serial;
    return pilot_can_steer(pilot) &&
           path_clock_earliest(&pilot->clock, system_seconds()) >= order->last_tick;
}

bool steer_advance(SteerOrder *order, Client *client) {
    Pilot *pilot = &client->pilot;
    if (order->phase == STEER_NONE || !client->in_room) return false;
    Status status = room_view_game(&client->room)->status;
    bool is_moot = status > STATUS_PAUSED || race_is_in(&client->room, PHASE_FINISHED) ||
                   pilot->seat == NO_SEAT || !pilot->scene->kind->steered;
    if (!is_moot && order->phase == STEER_NOT_BEGUN) {
        if (pilot_can_steer(pilot)) make_wish(order, pilot);
        return false;
    }
    if (!is_moot && !has_taken_effect(order, pilot, status)) return false;
    /* What is left of its time must not be played out in the next game. */
    if (order->ticks > 0 && (is_moot || pilot->games_followed != order->game))
        client_wish(client, (Wish){.yaw = steering_yaw(order->steering),
                                   .pitch = steering_pitch(order->steering)});
    order->phase = STEER_NONE;
    return true;
}

void steer_keep_up(Client *client) {
    client->pilot.next_steer_at = 0;
}

static const struct {
    const char *name, *letters;
    int x, z;
} compass[] = {
    {"north", "n", 0, 1},       {"south", "s", 0, -1},       {"east", "e", 1, 0},
    {"west", "w", -1, 0},       {"northeast", "ne", 1, 1},   {"northwest", "nw", -1, 1},
    {"southeast", "se", 1, -1}, {"southwest", "sw", -1, -1},
};

static bool add_direction(const char *word, int *x, int *z) {
    for (size_t i = 0; i < COUNT_OF(compass); i++) {
        if (!text_folds_to(word, compass[i].name) && !text_folds_to(word, compass[i].letters))
            continue;
        *x += compass[i].x;
        *z += compass[i].z;
        return true;
    }
    return false;
}

bool steer_has_legs(const Scene *scene) {
    return scene->kind == &arena_kind &&
           controller_walks(((const ArenaSpec *)scene->spec)->controller);
}

static bool add_gait(const char *word, cJSON *command) {
    static const char *const gaits[] = {"run", "jump"};
    for (size_t i = 0; i < COUNT_OF(gaits); i++) {
        if (!text_folds_to(word, gaits[i])) continue;
        if (!cJSON_HasObjectItem(command, gaits[i])) cJSON_AddTrueToObject(command, gaits[i]);
        return true;
    }
    return false;
}

void steer_json_from_words(const Scene *scene, const char *verb, const char *words,
                           cJSON *command) {
    if (text_folds_to(verb, "stop") && !*words) return;
    bool has_legs = steer_has_legs(scene);
    bool is_understood = text_folds_to(verb, "go") || text_folds_to(verb, "input") ||
                         (has_legs && add_gait(verb, command));
    int x = 0, z = 0;
    for (size_t size; *words; words += size + (words[size] != 0)) {
        size = strcspn(words, " -");
        char word[48], *end;
        text_copy(word, size < sizeof word ? size + 1 : sizeof word, words);
        double seconds = strtod(word, &end);
        if (!*end && seconds > 0 && isfinite(seconds))
            cJSON_AddNumberToObject(command, "ticks",
                                    greater(1, nearest_whole(seconds * TICKS_PER_SECOND)));
        else
            is_understood &= add_direction(word, &x, &z) || (has_legs && add_gait(word, command));
    }
    bool goes_nowhere = x == 0 && z == 0 && !cJSON_HasObjectItem(command, "jump");
    /* An unknown key gets it refused. */
    if (!is_understood || goes_nowhere) cJSON_AddNullToObject(command, "direction");
    cJSON_AddNumberToObject(command, "x", x);
    cJSON_AddNumberToObject(command, "z", z);
}
