/* Runs an `input` command until it has taken effect. Inputs travel on their own channel and get no
 * answer, so the console then asks for the state and prints that answer instead. An InputCommand
 * starts zeroed and owns no memory. */
#pragma once

#include "client/core/client.h"

typedef struct {
    enum { INPUT_COMMAND_NONE, INPUT_COMMAND_WAITING, INPUT_COMMAND_RUNNING } phase;
    PlayerInput input;
    uint32_t ticks; /* 0 means until the next input */
    uint32_t game, serial, last_tick;
} InputCommand;

bool input_command_start(InputCommand *command, const Client *client, PlayerInput input,
                         uint32_t ticks, Error *err);

/* Returns true once, as soon as a command sent now would find the input applied. */
bool input_command_update(InputCommand *command, Client *client);

/* Call this with each `step`, because steps can come faster than inputs are usually sent. */
void input_command_send_now(Client *client);
