#include "client/core/classes/gradebook.h"

#include "common/text/csv.h"

#include <stdlib.h>

bool gradebook_has_column(const ClientClass *state, const Assignment *assignment) {
    for (size_t i = 0; assignment->is_withdrawn && i < state->pupils.count; i++)
        if (client_class_mark(state, state->pupils.items[i].id, assignment->id).attempts > 0)
            return true;
    return !assignment->is_withdrawn;
}

uint32_t gradebook_count_solved(const ClientClass *state, uint32_t pupil) {
    uint32_t count = 0;
    for (size_t i = 0; i < state->assignments.count; i++)
        count += client_class_mark(state, pupil, state->assignments.items[i].id).is_solved;
    return count;
}

bool gradebook_is_missing(const Mark *mark, const Assignment *assignment, int64_t now) {
    return !mark->is_solved && !assignment->is_withdrawn &&
           (assignment->stage == STAGE_OVER || (assignment->due > 0 && now > assignment->due));
}

/* ---- Totals ---- */

static LessonTotal total_of(const ClientClass *state, const Pupil *pupil, uint32_t lesson) {
    LessonTotal total = {.pupil = pupil};
    for (size_t i = 0; i < state->assignments.count; i++) {
        const Assignment *assignment = &state->assignments.items[i];
        if (assignment->lesson != lesson || assignment->is_withdrawn) continue;
        Mark mark = client_class_mark(state, pupil->id, assignment->id);
        uint32_t points = mark_points(&mark, assignment);
        total.points += points;
        total.shots += points > 0 && assignment->unit == UNIT_SHOTS ? mark.cost : 0;
        total.ticks += points > 0 ? mark.ticks : 0;
    }
    return total;
}

static int compare_totals(const void *a, const void *b) {
    const LessonTotal *first = a, *second = b;
    if (first->points != second->points) return first->points > second->points ? -1 : 1;
    if (first->shots != second->shots) return first->shots < second->shots ? -1 : 1;
    if (first->ticks != second->ticks) return first->ticks < second->ticks ? -1 : 1;
    return (first->pupil->id > second->pupil->id) - (first->pupil->id < second->pupil->id);
}

bool gradebook_lesson_totals(const ClientClass *state, uint32_t lesson, LessonTotals *totals) {
    totals->count = 0;
    for (size_t i = 0; i < state->pupils.count; i++) {
        const Pupil *pupil = &state->pupils.items[i];
        if (!pupil->is_waiting && !LIST_PUSH(*totals, total_of(state, pupil, lesson))) return false;
    }
    if (totals->count > 0)
        qsort(totals->items, totals->count, sizeof *totals->items, compare_totals);
    for (size_t i = 0; i < totals->count; i++) {
        LessonTotal *total = &totals->items[i];
        bool is_level = i > 0 && total[-1].points == total->points &&
                        total[-1].shots == total->shots && total[-1].ticks == total->ticks;
        total->place = is_level ? total[-1].place : (uint32_t)i + 1;
    }
    return true;
}

/* ---- CSV ---- */

static void write_headings(const Assignment *assignment, Buffer *out) {
    static const char *const fields[] = {"solved",  "cost",     "best_cost", "attempts",
                                         "seconds", "assisted", "late",      "points"};
    Buffer heading = {0};
    for (size_t i = 0; i < COUNT_OF(fields) - (assignment->stage == STAGE_HOMEWORK); i++) {
        buffer_clear(&heading);
        buffer_printf(&heading, "%s #%u %s", assignment->scene, assignment->id, fields[i]);
        buffer_append_byte(out, ',');
        csv_write_text(buffer_text(&heading), out);
    }
    out->failed |= heading.failed;
    buffer_free(&heading);
}

static const char *yes_or_no(bool value) {
    return value ? "yes" : "no";
}

static void write_cells(const Mark *mark, const Assignment *assignment, Buffer *out) {
    buffer_printf(out, ",%s,", yes_or_no(mark->is_solved));
    if (mark->is_solved) buffer_printf(out, "%u", mark->cost);
    buffer_append_byte(out, ',');
    if (assignment->has_best_cost) buffer_printf(out, "%u", assignment->best_cost);
    buffer_printf(out, ",%u,%.2f,%s,%s", mark->attempts, (double)mark->ticks / TICKS_PER_SECOND,
                  yes_or_no(mark->is_assisted), yes_or_no(mark_is_late(mark, assignment->due)));
    if (assignment->stage != STAGE_HOMEWORK)
        buffer_printf(out, ",%u", mark_points(mark, assignment));
}

void gradebook_write_csv(const ClientClass *state, Buffer *out) {
    const AssignmentList *assignments = &state->assignments;
    bool has_column[MAX_ASSIGNMENTS];
    buffer_append_text(out, CSV_START "id,name,solved");
    for (size_t i = 0; i < assignments->count; i++) {
        has_column[i] = gradebook_has_column(state, &assignments->items[i]);
        if (has_column[i]) write_headings(&assignments->items[i], out);
    }
    buffer_append_text(out, "\r\n");
    for (size_t row = 0; row < state->pupils.count; row++) {
        const Pupil *pupil = &state->pupils.items[row];
        if (pupil->is_waiting) continue;
        buffer_printf(out, "%u,", pupil->id);
        csv_write_text(pupil->name, out);
        buffer_printf(out, ",%u", gradebook_count_solved(state, pupil->id));
        for (size_t i = 0; i < assignments->count; i++) {
            Mark mark = client_class_mark(state, pupil->id, assignments->items[i].id);
            if (has_column[i]) write_cells(&mark, &assignments->items[i], out);
        }
        buffer_append_text(out, "\r\n");
    }
}
