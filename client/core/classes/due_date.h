/* Reads and writes a due date, such as 2027-01-15. It ends with that day in this computer's time
 * zone, and travels as the last second that is on time, in Unix time. */
#pragma once

#include "common/base/error.h"

typedef struct {
    char text[16];
} DateText;

bool due_date_parse(const char *typed, uint32_t *due, Error *err);

/* The end of the day that is so many days after the one on which `now` falls. */
uint32_t due_date_after(uint32_t now, uint32_t days);

/* The local day on which a time falls. It is empty for 0. */
DateText date_text(uint32_t unix_time);
