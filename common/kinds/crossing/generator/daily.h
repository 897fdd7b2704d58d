/* The puzzle of the day, which depends on nothing but the date in UTC. */
#pragma once

#include "common/scene/scene.h"

#define DAILY_ID "daily"
#define DAILY_TITLE "Puzzle of the Day"

/* 20310405 is the fifth of April 2031. 0 is no date. */
typedef uint32_t Date;

Date date_at(uint64_t unix_seconds);
Date date_before(Date date, uint32_t days);

/* Each takes text as text_fold leaves it. `daily` names today, and `daily-2031-04-05` that day. */
bool looks_like_daily_id(const char *text);
Date daily_date(const char *text, Date today);

/* It searches, for some milliseconds. The caller releases the scene. */
Scene *daily_scene(Date date, Error *err);
