#include "common/classes/mark.h"

bool mark_is_late(const Mark *mark, uint32_t due) {
    return mark->is_solved && (mark->is_after_round || (due > 0 && mark->won_at > due));
}

bool mark_is_better(const Mark *win, const Mark *mark, const Assignment *assignment) {
    uint32_t due = assignment->due, points = mark_points(win, assignment);
    if (!mark->is_solved) return true;
    if (mark_is_late(win, due) != mark_is_late(mark, due)) return mark_is_late(mark, due);
    if (points != mark_points(mark, assignment)) return points > mark_points(mark, assignment);
    if (win->is_assisted != mark->is_assisted) return mark->is_assisted;
    return win->cost < mark->cost;
}

uint32_t mark_points(const Mark *mark, const Assignment *assignment) {
    if (!mark->is_solved || mark->is_after_round || assignment->stage == STAGE_HOMEWORK) return 0;
    uint64_t points = MAX_ROUND_POINTS;
    if (assignment->has_best_cost && mark->cost > assignment->best_cost)
        points = points * assignment->best_cost / mark->cost;
    if (mark->is_assisted) points /= 2;
    return points > 0 ? (uint32_t)points : 1;
}

Message mark_to_message(const Mark *mark) {
    return (Message){MSG_MARK, .mark = {mark->pupil, mark->assignment, mark->attempts, mark->losses,
                                        mark->ticks, mark->is_assisted, mark->is_solved, mark->cost,
                                        mark->won_at, mark->is_after_round}};
}

Mark mark_from_message(const Message *message) {
    return (Mark){message->mark.pupil,      message->mark.assignment, message->mark.attempts,
                  message->mark.losses,     message->mark.ticks,      message->mark.assisted,
                  message->mark.solved,     message->mark.cost,       message->mark.won_at,
                  message->mark.after_round};
}
