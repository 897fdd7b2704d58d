#include "client/ctl/play/input_command.h"

#include "common/kinds/arena/arena.h"
#include "common/kinds/arena/kind.h"
#include "common/text/unicode.h"

#include <stdlib.h>
#include <string.h>

static bool race_is_in(const ClientRoom *room, RacePhase phase) {
    return room->mode == MODE_RACE && room->race.phase == phase;
}

bool input_command_start(InputCommand *command, const Client *client, PlayerInput steering,
                         uint32_t ticks, Error *err) {
    const ClientRoom *room = &client->room;
    Part part = client_room_you(room)->part;
    Status status = client_room_game(room)->status;
    if (part != PART_PLAYER)
        return error_set(err, REASON_SPECTATOR, "You are watching. %s",
                         part == PART_WAITING ? "You are waiting for a seat."
                                              : "Take a seat to play.");
    if (race_is_in(room, PHASE_FINISHED))
        return error_set(err, REASON_GAME_OVER, "The race is over.");
    if (status == STATUS_WON && room->mode == MODE_RACE)
        return error_set(err, REASON_GAME_OVER, "You have finished this round.");
    if (status > STATUS_PAUSED)
        return error_set(err, REASON_GAME_OVER, "The game is over. Restart it to play again.");
    /* Keys may be held through the countdown, as they can be in the window. */
    if (race_is_in(room, PHASE_GATHERING) || (race_is_in(room, PHASE_COUNTDOWN) && ticks > 0))
        return error_set(err, REASON_NOT_STARTED, "The race has not started yet.");
    *command = (InputCommand){INPUT_COMMAND_WAITING, steering, .ticks = ticks};
    return true;
}

static void schedule_input(InputCommand *command, Netcode *netcode) {
    PlayerInput steering = command->input;
    RawInput raw = {.x = (double)steering.x / AXIS_STEPS,
                    .z = (double)steering.z / AXIS_STEPS,
                    .yaw = input_yaw(steering),
                    .pitch = input_pitch(steering),
                    .run = steering.run,
                    .jump = steering.jump};
    command->last_tick = netcode_schedule_input(netcode, raw, command->ticks, os_now_seconds());
    command->game = netcode->game_serial;
    command->serial = netcode->serial;
    command->phase = INPUT_COMMAND_RUNNING;
}

static bool has_taken_effect(const InputCommand *command, const Netcode *netcode, Status status) {
    if (netcode->game_serial != command->game) return true;
    if (status == STATUS_PAUSED) return netcode->serial != command->serial;
    return netcode_can_send_input(netcode) &&
           clock_sync_earliest_input_tick(&netcode->clock, os_now_seconds()) >= command->last_tick;
}

bool input_command_update(InputCommand *command, Client *client) {
    Netcode *netcode = &client->netcode;
    if (command->phase == INPUT_COMMAND_NONE || !client->in_room) return false;
    Status status = client_room_game(&client->room)->status;
    bool is_moot = status > STATUS_PAUSED || race_is_in(&client->room, PHASE_FINISHED) ||
                   netcode->seat == NO_SEAT || !netcode->scene->kind->realtime;
    if (!is_moot && command->phase == INPUT_COMMAND_WAITING) {
        if (netcode_can_send_input(netcode)) schedule_input(command, netcode);
        return false;
    }
    if (!is_moot && !has_taken_effect(command, netcode, status)) return false;
    /* What is left of its time must not be played out in the next game. */
    if (command->ticks > 0 && (is_moot || netcode->game_serial != command->game))
        client_set_input(client, (RawInput){.yaw = input_yaw(command->input),
                                            .pitch = input_pitch(command->input)});
    command->phase = INPUT_COMMAND_NONE;
    return true;
}

void input_command_send_now(Client *client) {
    client->netcode.next_input_at = 0;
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
        if (!text_matches(word, compass[i].name) && !text_matches(word, compass[i].letters))
            continue;
        *x += compass[i].x;
        *z += compass[i].z;
        return true;
    }
    return false;
}

bool scene_has_walkers(const Scene *scene) {
    return scene->kind == &arena_kind &&
           controller_walks(((const ArenaSpec *)scene->spec)->controller);
}

static bool add_gait(const char *word, cJSON *json) {
    static const char *const gaits[] = {"run", "jump"};
    for (size_t i = 0; i < COUNT_OF(gaits); i++) {
        if (!text_matches(word, gaits[i])) continue;
        if (!cJSON_HasObjectItem(json, gaits[i])) cJSON_AddTrueToObject(json, gaits[i]);
        return true;
    }
    return false;
}

void add_input_fields(const Scene *scene, const char *verb, const char *words, cJSON *json) {
    if (text_matches(verb, "stop") && !*words) return;
    bool has_walkers = scene_has_walkers(scene);
    bool is_understood = text_matches(verb, "go") || text_matches(verb, "input") ||
                         (has_walkers && add_gait(verb, json));
    int x = 0, z = 0;
    for (size_t size; *words; words += size + (words[size] != 0)) {
        size = strcspn(words, " -");
        char word[48], *end;
        text_copy(word, size < sizeof word ? size + 1 : sizeof word, words);
        double seconds = strtod(word, &end);
        if (!*end && seconds > 0 && isfinite(seconds))
            cJSON_AddNumberToObject(json, "ticks",
                                    max_real(1, round_half_up(seconds * TICKS_PER_SECOND)));
        else
            is_understood &= add_direction(word, &x, &z) || (has_walkers && add_gait(word, json));
    }
    bool goes_nowhere = x == 0 && z == 0 && !cJSON_HasObjectItem(json, "jump");
    /* An unknown key gets it refused. */
    if (!is_understood || goes_nowhere) cJSON_AddNullToObject(json, "direction");
    cJSON_AddNumberToObject(json, "x", x);
    cJSON_AddNumberToObject(json, "z", z);
}
