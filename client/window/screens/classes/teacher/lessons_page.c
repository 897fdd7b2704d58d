#include "client/window/screens/classes/teacher/lessons_page.h"

#include "client/core/classes/due_date.h"
#include "client/window/screens/classes/teacher/due_date_field.h"
#include "client/window/screens/classes/teacher/parts.h"
#include "client/window/session/class_session.h"

enum { WIDTH = 760, ROW_HEIGHT = 60, NARROW_ROW_HEIGHT = 76 };

static const AssignmentList *all_assignments(const ScreenContext *ctx) {
    return &ctx->session->client.class_state.assignments;
}

void lessons_page_free(LessonsPage *page) {
    lesson_draft_free(&page->draft);
}

/* ---- One assignment ---- */

static const char *stage_text(const Assignment *assignment) {
    if (assignment->is_withdrawn) return _("Withdrawn");
    if (assignment->stage == STAGE_PLANNED) return _("Not started");
    if (assignment->stage == STAGE_RUNNING) return _("Running now");
    return assignment->stage == STAGE_OVER ? C_("a round", "Finished") : NULL;
}

static void append_details(const Assignment *assignment, Buffer *out) {
    const char *stage = stage_text(assignment);
    if (stage) buffer_printf(out, "%s · ", stage);
    if (assignment->stage != STAGE_HOMEWORK)
        buffer_append_text(out, duration_text(assignment->seconds * TICKS_PER_SECOND).text);
    else if (assignment->due)
        buffer_printf(out, _("Due %s"), date_text(assignment->due).text);
    else
        buffer_append_text(out, _("No due date"));
    if (assignment->has_best_cost && assignment->unit != UNIT_NONE)
        buffer_printf(
            out, " · %s",
            FORMAT(_("Best: %s"), cost_text(assignment->unit, assignment->best_cost).text));
}

static void start_round(LessonsPage *page, ScreenContext *ctx, const Assignment *round) {
    uint32_t number =
        request_once(ctx, &(Message){MSG_START_ROUND, .start_round.assignment = round->id});
    if (number) page->start_request = number;
}

/* ---- Its dialog ---- */

static void open_dialog(LessonsPage *page, ScreenContext *ctx, const Assignment *assignment) {
    page->assignment = assignment->id;
    page->is_due_for_lesson = false;
    page->change_request = 0;
    field_set(&page->due, date_text(assignment->due).text);
    session_set_error(ctx->session, NULL);
    ui_focus(ctx->ui, NULL);
}

/* Someone who uses the keyboard keeps their place in a long list. */
static void close_dialog(LessonsPage *page, Ui *ui) {
    if (page->assignment && !ui->pointer_moved_last)
        ui_focus(ui, FORMAT("assignment %u", page->assignment));
    page->assignment = 0;
}

static size_t lesson_size(const AssignmentList *all, uint32_t lesson) {
    size_t size = 0;
    for (size_t i = 0; i < all->count; i++) size += all->items[i].lesson == lesson;
    return size;
}

/* A day that has passed is allowed, since it decides which work counts as late. */
static void save_due_date(LessonsPage *page, ScreenContext *ctx, const Assignment *chosen) {
    const AssignmentList *all = all_assignments(ctx);
    uint32_t due;
    if (page->change_request || !due_date_field_read(ctx, &page->due, true, &due)) return;
    session_set_error(ctx->session, NULL);
    for (size_t i = 0; i < all->count; i++) {
        const Assignment *each = &all->items[i];
        if (each == chosen || (page->is_due_for_lesson && each->lesson == chosen->lesson))
            page->change_request = session_class_request(
                ctx->session, &(Message){MSG_SET_DUE, .set_due = {each->id, due}});
    }
}

static void homework_rows(LessonsPage *page, ScreenContext *ctx, Card *card,
                          const Assignment *assignment) {
    Ui *ui = ctx->ui;
    bool saves = due_date_rows(ui, card, &page->due);
    if (lesson_size(all_assignments(ctx), assignment->lesson) > 1)
        checkbox(ui, card_row(card, CONTROL_HEIGHT), "whole lesson", _("For the whole lesson"),
                 &page->is_due_for_lesson);
    saves |= button(ui, card_row(card, CONTROL_HEIGHT),
                    (Button){"save due date", _("Save the date"), .primary = true});
    if (saves) save_due_date(page, ctx, assignment);
}

static void round_rows(LessonsPage *page, ScreenContext *ctx, Card *card, const Assignment *round) {
    if (round->stage == STAGE_RUNNING) return;
    if (ctx->session->client.class_state.status.is_round_running)
        card_text(ctx->ui, card, _("Starting it ends the round that is running."),
                  plain_style(TEXT_BODY, MAX_LINES));
    const char *label = round->stage == STAGE_OVER ? _("Run it again") : _("Start the round");
    if (button(ctx->ui, card_row(card, CONTROL_HEIGHT),
               (Button){"start round", label, true, .icon = ICON_PLAY}))
        start_round(page, ctx, round);
}

static void withdrawal_rows(LessonsPage *page, ScreenContext *ctx, Card *card,
                            const Assignment *assignment) {
    bool withdraws = !assignment->is_withdrawn;
    Button spec = withdraws ? (Button){"withdraw", .label = _("Withdraw")}
                            : (Button){"restore", _("Restore"), .primary = true};
    if (button(ctx->ui, card_row(card, CONTROL_HEIGHT), spec) && !page->change_request)
        page->change_request =
            request_once(ctx, &(Message){MSG_WITHDRAW, .withdraw = {assignment->id, withdraws}});
    card_text(ctx->ui, card, _("Pupils do not see a withdrawn puzzle. Its marks are kept."),
              dim_style(TEXT_SMALL, MAX_LINES));
}

static void show_dialog(LessonsPage *page, ScreenContext *ctx, const Assignment *assignment) {
    Ui *ui = ctx->ui;
    Card card = dialog_begin(
        ui, (DialogDef){translate_scene_text(assignment->title), .width = DIALOG_WIDTH});
    menu_error(ctx, &card);
    Buffer details = {0};
    append_details(assignment, &details);
    card_text(ui, &card, buffer_text(&details), dim_style(TEXT_BODY, MAX_LINES));
    buffer_free(&details);
    card_row(&card, 0);
    if (!assignment->is_withdrawn)
        (assignment->stage == STAGE_HOMEWORK ? homework_rows : round_rows)(page, ctx, &card,
                                                                           assignment);
    withdrawal_rows(page, ctx, &card, assignment);
    if (dialog_end(ui, &card)) close_dialog(page, ui);
}

/* ---- The list ---- */

/* While a round runs, another is started only from its dialog, which says that this ends it. */
static void assignment_row(LessonsPage *page, ScreenContext *ctx, Rect box,
                           const Assignment *assignment) {
    Ui *ui = ctx->ui;
    const char *title = translate_scene_text(assignment->title);
    Button start = {FORMAT("start %u", assignment->id), _("Start"), true,
                    .spoken = FORMAT(_("Start %s"), title)};
    bool can_start = assignment->stage == STAGE_PLANNED && !assignment->is_withdrawn &&
                     !ctx->session->client.class_state.status.is_round_running;
    Buffer details = {0};
    append_details(assignment, &details);
    ListRow row = {FORMAT("assignment %u", assignment->id), title, buffer_text(&details),
                   assignment->is_withdrawn             ? COLOUR_BAD
                   : assignment->stage == STAGE_RUNNING ? COLOUR_GOOD
                                                        : 0,
                   can_start ? button_width(ui, start) + GAP : 0};
    Rect end;
    if (list_row(ui, box, row, &end)) open_dialog(page, ctx, assignment);
    if (can_start && button(ui, end, start)) start_round(page, ctx, assignment);
    buffer_free(&details);
}

/* A lesson's assignments follow each other. This adds the lesson that ends before `end`, and
 * returns the index of its first assignment. */
static size_t lesson_rows(LessonsPage *page, ScreenContext *ctx, Card *card, size_t end) {
    const Assignment *all = all_assignments(ctx)->items, *last = &all[end - 1];
    size_t first = end - 1;
    while (first > 0 && all[first - 1].lesson == last->lesson) first--;
    card_row(card, 0);
    section_heading(ctx->ui, card,
                    last->stage == STAGE_HOMEWORK
                        ? FORMAT(_("Lesson %u: homework"), last->lesson)
                        : FORMAT(_("Lesson %u: live rounds"), last->lesson));
    for (size_t i = first; i < end; i++) {
        Rect box = rect_cut_top(&card->rest, ui_is_narrow(ctx->ui) ? NARROW_ROW_HEIGHT : ROW_HEIGHT,
                                GAP / 2.0);
        if (scroll_is_near_view(ctx->ui, box)) assignment_row(page, ctx, box, &all[i]);
    }
    return first;
}

static void show_list(LessonsPage *page, ScreenContext *ctx, Rect area) {
    Ui *ui = ctx->ui;
    size_t count = all_assignments(ctx)->count;
    bool has_draft = page->draft.scenes.count > 0;
    Card card = scrolling_rows_begin(ui, "lessons", column_of(area, WIDTH));
    if (row_button(ui, &card,
                   (Button){"new lesson", has_draft ? _("Finish the new lesson") : _("New lesson"),
                            true, .icon = ICON_PLUS}))
        lesson_draft_open(&page->draft, ctx);
    if (count == 0 && !has_draft) lesson_draft_offer_ready(&page->draft, ctx, &card);
    for (size_t end = count; end > 0;) end = lesson_rows(page, ctx, &card, end);
    if (count == 0) {
        card_row(&card, 0);
        menu_empty_row(ui, &card,
                       _("A lesson is a list of puzzles. Set it as homework, or run it live, one "
                         "round at a time."));
    }
    scrolling_rows_end(ui, &card);
}

bool lessons_page_poll(LessonsPage *page, const ScreenContext *ctx) {
    lesson_draft_poll(&page->draft, ctx);
    bool has_started = request_has_succeeded(ctx, &page->start_request);
    if (request_has_succeeded(ctx, &page->change_request) || has_started)
        close_dialog(page, ctx->ui);
    return has_started;
}

void lessons_page_show(LessonsPage *page, ScreenContext *ctx, Rect area) {
    if (page->draft.is_open) {
        page->assignment = 0;
        lesson_draft_show(&page->draft, ctx, area);
        return;
    }
    show_list(page, ctx, area);
    const Assignment *chosen = assignment_list_find(all_assignments(ctx), page->assignment);
    if (chosen) show_dialog(page, ctx, chosen);
}

unsigned lessons_page_number(const LessonsPage *page) {
    return (unsigned)page->draft.has_shifted << 2 | (unsigned)page->draft.is_open << 1 |
           (page->assignment != 0);
}
