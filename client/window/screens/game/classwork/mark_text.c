#include "client/window/screens/game/classwork/mark_text.h"

#include "client/window/platform/platform.h"
#include "common/text/i18n.h"

#include <stdio.h>

void describe_mark(const Mark *mark, const Assignment *assignment, Buffer *out) {
    buffer_append_text(out, result_text(assignment->unit, mark->cost, mark->ticks).text);
    if (mark->is_assisted) buffer_printf(out, " · %s", _("with help"));
    if (mark_is_late(mark, assignment->due)) buffer_printf(out, " · %s", _("late"));
    if (assignment->stage != STAGE_HOMEWORK)
        buffer_printf(out, " · %s", points_text(mark_points(mark, assignment)).text);
}

ScoreText points_text(uint32_t points) {
    ScoreText shown;
    snprintf(shown.text, sizeof shown.text, ngettext("%u point", "%u points", points), points);
    return shown;
}

ScoreText round_time_text(const ClassStatus *status) {
    uint32_t seconds = class_status_seconds_left(status, platform_now_ms());
    ScoreText shown;
    snprintf(shown.text, sizeof shown.text, "%u:%02u", seconds / 60, seconds % 60);
    return shown;
}
