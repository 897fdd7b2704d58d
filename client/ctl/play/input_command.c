#include "client/ctl/play/input_command.h"

static bool race_is_in(const ClientRoom *room, RacePhase phase) {
    return room->mode == MODE_RACE && room->race.phase == phase;
}

bool input_command_start(InputCommand *command, const Client *client, PlayerInput input,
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
        return error_set_reason(err, REASON_NOT_STARTED);
    *command = (InputCommand){INPUT_COMMAND_WAITING, input, .ticks = ticks};
    return true;
}

static void schedule_input(InputCommand *command, Netcode *netcode) {
    PlayerInput input = command->input;
    RawInput raw = {.x = (double)input.x / AXIS_STEPS,
                    .z = (double)input.z / AXIS_STEPS,
                    .yaw = input_yaw(input),
                    .pitch = input_pitch(input),
                    .run = input.run,
                    .jump = input.jump};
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
    if (command->phase == INPUT_COMMAND_NONE) return false;
    /* The end of a class's round takes the pupil out of the game. */
    if (!client->in_room) {
        command->phase = INPUT_COMMAND_NONE;
        return true;
    }
    Status status = client_room_game(&client->room)->status;
    bool is_over = status > STATUS_PAUSED || race_is_in(&client->room, PHASE_FINISHED) ||
                   netcode->seat == NO_SEAT || !netcode->scene->kind->realtime;
    if (!is_over && command->phase == INPUT_COMMAND_WAITING) {
        if (netcode_can_send_input(netcode)) schedule_input(command, netcode);
        return false;
    }
    if (!is_over && !has_taken_effect(command, netcode, status)) return false;
    /* The rest of a timed input must not carry over to the next game. */
    if (command->ticks > 0 && (is_over || netcode->game_serial != command->game))
        client_set_input(client, (RawInput){.yaw = input_yaw(command->input),
                                            .pitch = input_pitch(command->input)});
    command->phase = INPUT_COMMAND_NONE;
    return true;
}

void input_command_send_now(Client *client) {
    client->netcode.next_input_at = 0;
}
