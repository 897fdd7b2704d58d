/* The text for races that the window and ferryctl share. The describe functions append to the
 * caller's buffer. */
#pragma once

#include "client/core/state/race.h"
#include "common/scene/score_text.h"

/* "1:05.24" */
void describe_race_time(uint32_t ticks, Buffer *out);
/* "2nd" */
void describe_place(uint32_t place, Buffer *out);
/* "Ann is 1st, in 0:21.40 with 11 crossings." A terminal is told the cost as a bare number. */
void describe_standing(const Standing *standing, CostUnit unit, Buffer *out);
/* "cost" or "time", for programs, and a sentence that says how wins are placed. */
const char *race_order_name(const ClientRace *race);
const char *race_order_text(const ClientRace *race, CostUnit unit);
/* Appends a sentence about the phase, and the podium once the round has finished. */
void describe_phase(const ClientRace *race, CostUnit unit, Buffer *out);
