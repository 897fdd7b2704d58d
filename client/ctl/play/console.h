/* Plays one room from standard input: a command a line, each answered before the next is read. */
#pragma once

#include "client/ctl/play/format.h"

/* Runs until the input ends, or gives false when the connection does. */
bool console_run(const ClientDef *def, const JoinDef *join, const Format *format, Error *err);
