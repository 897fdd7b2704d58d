/* An `input` command, from its line until it has taken effect. Inputs travel apart from commands
 * and get no answer, so the console then asks for the state, and that answer stands for it.
 * A InputCommand starts as all zeroes and owns nothing. */
#pragma once

#include "client/core/client.h"

typedef struct {
    enum { INPUT_COMMAND_NONE, INPUT_COMMAND_WAITING, INPUT_COMMAND_RUNNING } phase;
    PlayerInput input;
    uint32_t ticks; /* 0 to go on until the next */
    uint32_t game, serial, last_tick;
} InputCommand;

bool input_command_start(InputCommand *command, const Client *client, PlayerInput input,
                         uint32_t ticks, Error *err);

/* Gives true, once, when a command sent now would find the input applied. */
bool input_command_update(InputCommand *command, Client *client);

/* Call with each `step`: steps can come faster than inputs are usually sent. */
void input_command_send_now(Client *client);
