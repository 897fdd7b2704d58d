/* The commands of the text format: their help, and a parser that turns a typed line into the JSON
 * command that it stands for. */
#pragma once

#include "client/ctl/play/command.h"

/* Returns a JSON command, which the caller deletes, and adds what is wrong with it to `errors`. */
cJSON *text_parse_line(const ClientRoom *room, Bytes line, ErrorList *errors);

/* Prints a line for each command that is of use in the room. */
void text_print_commands(const ClientRoom *room);
