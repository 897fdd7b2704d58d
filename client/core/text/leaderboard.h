/* The text for leaderboards that the window and ferryctl share. The describe functions append to
 * the caller's buffer. */
#pragma once

#include "client/core/state/leaderboards.h"

/* "2031-04-05", in UTC. */
void describe_record_date(const Record *record, Buffer *out);

/* "bot, team of 2", or nothing. */
void describe_record_tags(const Record *record, Buffer *out);

/* Each of these is a whole sentence. The first is only for terminals, and always in English. */
void describe_your_best(const Leaderboard *board, Buffer *out);
void describe_earlier_records(const Leaderboard *board, Buffer *out);
const char *empty_leaderboard_text(const Leaderboard *board);
