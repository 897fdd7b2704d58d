/* Records in the words that the window and the terminal share. Each appends to the caller's buffer.
 */
#pragma once

#include "client/core/state/leaderboards.h"

/* "2031-04-05", in UTC. */
void describe_record_date(const Record *record, Buffer *out);

/* "bot, team of 2", or nothing. */
void describe_record_tags(const Record *record, Buffer *out);

/* Each is a sentence. */
void describe_your_best(const Leaderboard *board, Buffer *out);
const char *empty_leaderboard_text(const Leaderboard *board);
