/* The puzzle of the day, which depends only on the date in UTC, and the date arithmetic for it. */
#pragma once

#include "common/base/date.h"
#include "common/scene/scene.h"

#define DAILY_ID "daily"
#define DAILY_TITLE "Puzzle of the Day"

Date date_at(uint64_t unix_seconds);
Date date_before(Date date, uint32_t days);

/* Both take text from text_fold. `daily` names today, and `daily-2031-04-05` names that day. */
bool looks_like_daily_id(const char *text);
Date daily_date(const char *text, Date today);

/* This runs a search that takes some milliseconds. The caller releases the scene. */
Scene *daily_scene(Date date, Error *err);
