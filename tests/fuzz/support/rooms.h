/* Helpers for the fuzz targets that run the unit tests' fake server. */
#pragma once

#include "tests/unit/support/fake_server.h"

/* A full countdown would use up most of the ticks that one fuzz input gets. */
void cut_countdowns_short(void);

/* Checks that every room's seats, owner and counts agree, and that each game can be stored and
 * sent. */
void assert_rooms_are_consistent(void);

/* Call after disconnecting everyone. It lets days pass, and checks that no room or session is left.
 */
void assert_server_empties(void);
