#include "common/scene/score_text.h"

#include "common/text/i18n.h"
#include "protocol/protocol.h"

#include <stdio.h>

enum { MAX_PLAIN_SECONDS = 119 };

PRINTF_LIKE(1, 2) static ScoreText formatted(const char *format, ...) {
    ScoreText result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

ScoreText cost_text(CostUnit unit, uint32_t cost) {
    if (unit == UNIT_NONE) return (ScoreText){0};
    return formatted(unit == UNIT_CROSSINGS ? ngettext("%u crossing", "%u crossings", cost)
                     : unit == UNIT_MINUTES ? ngettext("%u minute", "%u minutes", cost)
                                            : ngettext("%u shot", "%u shots", cost),
                     cost);
}

static ScoreText seconds_text(uint32_t seconds) {
    return formatted(ngettext("%u second", "%u seconds", seconds), seconds);
}

ScoreText duration_text(uint32_t ticks) {
    uint32_t seconds = ticks / TICKS_PER_SECOND,
             tenths = ticks % TICKS_PER_SECOND * 10 / TICKS_PER_SECOND;
    if (seconds <= MAX_PLAIN_SECONDS)
        return tenths > 0 ? formatted(_("%u.%u seconds"), seconds, tenths) : seconds_text(seconds);
    ScoreText minutes = cost_text(UNIT_MINUTES, seconds / 60);
    if (seconds % 60 == 0) return minutes;
    return formatted("%s %s", minutes.text, seconds_text(seconds % 60).text);
}

ScoreText result_text(CostUnit unit, uint32_t cost, uint32_t ticks) {
    return unit == UNIT_NONE ? duration_text(ticks) : cost_text(unit, cost);
}

const char *cost_heading(CostUnit unit) {
    return unit == UNIT_CROSSINGS ? _("Crossings")
           : unit == UNIT_MINUTES ? _("Minutes")
           : unit == UNIT_SHOTS   ? _("Shots")
                                  : "";
}
