#include "client/window/screens/classes/pupil/assignment_rows.h"

#include "client/core/classes/due_date.h"
#include "client/window/screens/game/classwork/mark_text.h"

bool total_points(const ClientClass *state, uint32_t *total) {
    bool has_rounds = false;
    *total = 0;
    for (size_t i = 0; i < state->assignments.count; i++) {
        const Assignment *assignment = &state->assignments.items[i];
        Mark mark = client_class_mark(state, state->status.you, assignment->id);
        has_rounds |= assignment->stage != STAGE_HOMEWORK;
        *total += mark_points(&mark, assignment);
    }
    return has_rounds;
}

static void describe_work(const Mark *mark, const Assignment *assignment, Buffer *out) {
    if (mark->is_solved) {
        buffer_printf(out, "%s · ", C_("mark", "Solved"));
        describe_mark(mark, assignment, out);
    } else {
        buffer_append_text(out, mark->attempts > 0 ? _("Not solved yet") : _("Not begun"));
    }
}

static void describe_deadline(const Mark *mark, const Assignment *assignment, Buffer *out) {
    if (assignment->stage == STAGE_RUNNING)
        buffer_append_text(out, _("This round is on now."));
    else if (assignment->stage == STAGE_OVER && !mark->is_solved)
        buffer_append_text(out, _("Its round is over, but you can still play it."));
    else if (assignment->stage == STAGE_HOMEWORK && assignment->due)
        buffer_printf(out, _("Due %s"), date_text(assignment->due).text);
}

static bool assignment_row(Ui *ui, Card *card, const ClientClass *state,
                           const Assignment *assignment) {
    Mark mark = client_class_mark(state, state->status.you, assignment->id);
    const char *title = translate_scene_text(assignment->title);
    Button play = {FORMAT("assignment %u", assignment->id),
                   mark.is_solved ? C_("assignment", "Again") : C_("start screen", "Play"),
                   .spoken = FORMAT(_("Play %s"), title),
                   .icon = mark.is_solved ? ICON_CHECK : ICON_NONE,
                   .look = mark.is_solved ? LOOK_QUIET : LOOK_PLAIN};
    Buffer work = {0}, deadline = {0};
    describe_work(&mark, assignment, &work);
    describe_deadline(&mark, assignment, &deadline);
    Rect box = menu_row(ui, card, (RowText){title, buffer_text(&work), buffer_text(&deadline)},
                        button_width(ui, play));
    buffer_free(&work);
    buffer_free(&deadline);
    return button(ui, box, play);
}

static void lesson_heading(Ui *ui, Card *card, const Assignment *first) {
    card_text(ui, card,
              FORMAT(first->stage == STAGE_HOMEWORK ? _("Lesson %u · homework")
                                                    : _("Lesson %u · live rounds"),
                     first->lesson),
              heading_style(TEXT_SMALL, COLOUR_DIM));
}

uint32_t assignment_rows(Ui *ui, Card *card, const ClientClass *state) {
    const Assignment *items = state->assignments.items;
    size_t count = state->assignments.count, shown = 0;
    uint32_t pressed = 0;
    for (size_t end = count, first; end > 0; end = first) {
        first = end - 1;
        while (first > 0 && items[first - 1].lesson == items[first].lesson) first--;
        lesson_heading(ui, card, &items[first]);
        for (size_t i = first; i < end; i++) {
            if (menu_skip_rows(ui, card, shown++, count)) return pressed;
            if (assignment_row(ui, card, state, &items[i])) pressed = items[i].id;
        }
    }
    if (count == 0) menu_empty_row(ui, card, _("Nothing to play yet. Wait for your teacher."));
    return pressed;
}
