#include "common/kinds/crossing/generator/daily.h"

#include "common/kinds/crossing/generator/generator.h"
#include "common/kinds/crossing/generator/id.h"

#include <string.h>

enum { SECONDS_A_DAY = 24 * 3600 };

static uint32_t days_in(uint32_t year, uint32_t month) {
    static const uint32_t days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return days[month - 1] + (month == 2 && is_leap);
}

Date date_at(uint64_t unix_seconds) {
    uint64_t days = unix_seconds / SECONDS_A_DAY;
    uint32_t year = 1970, month = 1;
    while (days >= days_in(year, month)) {
        days -= days_in(year, month);
        year += month / 12;
        month = month % 12 + 1;
    }
    return year * 10000 + month * 100 + (uint32_t)days + 1;
}

Date date_before(Date date, uint32_t days) {
    for (; date && days > 0; days--) {
        uint32_t year = date / 10000, month = date / 100 % 100;
        if (date % 100 > 1)
            date--;
        else if (month > 1)
            date = year * 10000 + (month - 1) * 100 + days_in(year, month - 1);
        else
            date = (year - 1) * 10000 + 1231;
    }
    return date;
}

bool looks_like_daily_id(const char *text) {
    size_t size = strlen(DAILY_ID);
    if (strncmp(text, DAILY_ID, size) != 0) return false;
    return !text[size] || (text[size] == '-' && text[size + 1] >= '0' && text[size + 1] <= '9');
}

Date daily_date(const char *text, Date today) {
    static const char pattern[] = DAILY_ID "-####-##-##";
    if (strcmp(text, DAILY_ID) == 0) return today;
    Date date = 0;
    for (size_t i = 0; i < sizeof pattern; i++) {
        if (pattern[i] == '#' ? text[i] < '0' || text[i] > '9' : text[i] != pattern[i]) return 0;
        if (pattern[i] == '#') date = date * 10 + (uint32_t)(text[i] - '0');
    }
    uint32_t month = date / 100 % 100, day = date % 100;
    return month >= 1 && month <= 12 && day >= 1 && day <= days_in(date / 10000, month) ? date : 0;
}

Scene *daily_scene(Date date, Error *err) {
    /* The seed is above 32 bits, so that no --seed reveals a daily puzzle by chance. */
    uint64_t seed = (uint64_t)date << 32;
    Blueprint blueprint;
    return generate(seed, DIFFICULTY_MEDIUM, &blueprint, err) ? scene_of_blueprint(&blueprint, err)
                                                              : NULL;
}
