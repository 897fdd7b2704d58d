/* The main loop of `ferryctl play`. It reads one command from each line of standard input, and
 * prints its answer before it reads the next. */
#pragma once

#include "client/ctl/play/attendance.h"

/* Runs until the input ends. Returns false if the connection or the room ends first. With
 * a class's code in `def` it uses `pupil`, and otherwise `join`. */
bool console_run(const ClientDef *def, const JoinDef *join, const AttendanceDef *pupil,
                 const Format *format, Error *err);
