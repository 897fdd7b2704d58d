/* What the targets that run a lobby add to the unit tests' stage. */
#pragma once

#include "tests/unit/support/fake_server.h"

/* Left to run, a countdown would take up most of an input's ticks. */
void cut_countdowns_short(void);

/* Seats, owners and counts agree in every room, and every game can be stored and sent. */
void assert_rooms_are_consistent(void);

/* Once everyone has been disconnected: lets days pass, after which nothing may be left. */
void assert_server_empties(void);
