/* What `sim` prints of one tick. Each appends whole lines to the caller's buffer. */
#pragma once

#include "common/game/game.h"

void report_as_json(Game *game, uint32_t tick, Buffer *out);

extern const char report_csv_header[];

/* A row for each body, or one with no body in a scene that has none. */
void report_as_csv(Game *game, uint32_t tick, Buffer *out);
