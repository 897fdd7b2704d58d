/* The text for leaderboards that the window and ferryctl share. The describe functions append to
 * the caller's buffer. */
#pragma once

#include "client/core/state/leaderboards.h"
#include "common/scene/score_text.h"

/* "2031-04-05", in UTC. */
void describe_record_date(const Record *record, Buffer *out);

/* "bot, team of 2", or nothing. */
void describe_record_tags(const Record *record, Buffer *out);

/* Each of these is a whole sentence. Only the window uses the unit. */
void describe_your_best(const Leaderboard *board, CostUnit unit, Buffer *out);
void describe_earlier_records(const Leaderboard *board, Buffer *out);
const char *empty_leaderboard_text(const Leaderboard *board);
