/* The commands of the text format: their help, and a parser that turns a typed line into the JSON
 * command that it stands for. */
#pragma once

#include "client/ctl/play/command.h"

/* Returns a JSON command, which the caller deletes, and adds what is wrong with it to `errors`. For
 * a line such as "board 2 devils" it returns a list of commands, to be run in turn. */
cJSON *text_parse_line(const ClientRoom *room, Bytes line, ErrorList *errors);

/* Prints a line for each command that is of use in the room. */
void text_print_commands(const ClientRoom *room);
