#include "client/core/classes/due_date.h"

#include "common/text/unicode.h"

#include <string.h>
#include <time.h>

enum { SECONDS_PER_DAY = 24 * 3600 };

DateText date_text(uint32_t unix_time) {
    DateText date = {""};
    const struct tm *day = unix_time > 0 ? localtime(&(time_t){unix_time}) : NULL;
    if (day) strftime(date.text, sizeof date.text, "%Y-%m-%d", day);
    return date;
}

/* Returns the last second whose local day is not after that one. It searches with localtime, since
 * a browser's mktime knows no time zone. */
static uint32_t end_of_day(const char *day) {
    uint32_t end = 0;
    for (uint32_t step = 1U << 31; step > 0; step >>= 1)
        if (strcmp(date_text(end + step).text, day) <= 0) end += step;
    return end;
}

bool due_date_parse(const char *typed, uint32_t *due, Error *err) {
    char day[2 * sizeof(DateText)];
    text_copy_folded(day, sizeof day, bytes_of_text(typed));
    *due = end_of_day(day);
    return (*due > 0 && strcmp(date_text(*due).text, day) == 0) ||
           error_set(err, REASON_BAD_COMMAND,
                     "\"%s\" is not a date. Write the year, month and day, as in 2027-01-15.",
                     typed);
}

uint32_t due_date_after(uint32_t now, uint32_t days) {
    uint32_t noon = end_of_day(date_text(now).text) - SECONDS_PER_DAY / 2;
    return end_of_day(date_text(noon + days * SECONDS_PER_DAY).text);
}
