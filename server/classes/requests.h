/* Decides who may make each class request, and starts its job. It owns nothing. */
#pragma once

#include "server/classes/state.h"
#include "server/room/commands/command.h"

/* Handles MSG_CLASS_REQUEST. `refusal` is NULL, or the error with which the lobby refuses it. */
void on_class_request(ClassService *service, Session *session, const Message *request,
                      const Message *action, const Error *refusal);

/* Handles `say` in a class's game, which goes to the whole class. */
bool on_say_in_class(RoomCommand *cmd);
