#include "client/window/screens/classes/gradebook/gradebook_view.h"

#include "client/core/classes/gradebook.h"
#include "client/core/os/os_posix.h"
#include "client/window/platform/files.h"
#include "client/window/screens/classes/gradebook/table.h"
#include "client/window/screens/classes/shared/assignment_chooser.h"
#include "client/window/screens/classes/shared/class_poll.h"
#include "client/window/screens/classes/shared/page_text.h"
#include "common/base/utf8.h"

#include <stdlib.h>

enum { POLL_MS = 4000, MIN_ADVICE_WIDTH = 280 };

struct GradebookView {
    ClassPoll poll;
    MarkTable table;
    uint32_t answers; /* These two are from when the table's columns were found. */
    size_t assignment_count;
    AssignmentChooser chooser;
    bool is_exporting; /* It waits for fresh marks. */
};

GradebookView *gradebook_view_create(void) {
    return calloc(1, sizeof(GradebookView));
}

void gradebook_view_destroy(GradebookView *page) {
    free(page);
}

static void save_csv(ClientSession *session) {
    Buffer path = {0}, file = {0};
    Error err;
    gradebook_write_csv(&session->client.class_state, &file);
    if ((!file.failed || error_out_of_memory(&err)) &&
        files_new_user_path(USER_DOCUMENTS, "ferry-marks", "csv", &path, &err) &&
        os_save_file(buffer_text(&path), buffer_bytes(&file), &err))
        text_copy(session->notice, sizeof session->notice,
                  FORMAT(_("Saved as %s"), buffer_text(&path)));
    else
        session_set_error(session, &err);
    buffer_free(&path);
    buffer_free(&file);
}

static void refresh(GradebookView *page, ScreenContext *ctx) {
    const ClientClass *state = &ctx->session->client.class_state;
    class_poll(&page->poll, ctx, &(Message){.type = MSG_ASK_MARKS}, POLL_MS);
    if (page->answers != page->poll.answers || page->assignment_count != state->assignments.count)
        mark_table_find_columns(&page->table, state);
    page->answers = page->poll.answers;
    page->assignment_count = state->assignments.count;
    if (page->is_exporting && page->poll.is_fresh) save_csv(ctx->session);
    page->is_exporting &= !page->poll.is_fresh && !page->poll.has_failed;
}

/* Cuts the buttons that move among the columns off the left of the row. */
static void column_buttons(GradebookView *page, Ui *ui, Rect *row) {
    MarkTable *table = &page->table;
    size_t end = table->first + table->visible;
    Button earlier = {"earlier marks", _("Earlier"), .dimmed = table->first == 0, .icon = ICON_BACK,
                      .look = LOOK_BARE_ICON},
           later = {"later marks", _("Later"), .dimmed = end == table->column_count,
                    .icon = ICON_FORWARD, .look = LOOK_BARE_ICON},
           find = {"find marks",
                   FORMAT(_("%zu–%zu of %zu"), table->first + 1, end, table->column_count),
                   .look = LOOK_QUIET, .tooltip = _("Go to an assignment")};
    /* Its width is that of its longest label, so that the arrows stay where they are. */
    size_t count = table->column_count;
    double width =
        button_width(ui, (Button){.label = FORMAT(_("%zu–%zu of %zu"), count, count, count)});
    if (button(ui, rect_cut_left(row, CONTROL_HEIGHT, 0), earlier))
        mark_table_scroll(table, -(long)table->visible);
    if (button(ui, rect_cut_left(row, fmin(width, row->width - CONTROL_HEIGHT), 0), find))
        page->chooser.is_open = true;
    if (button(ui, rect_cut_left(row, CONTROL_HEIGHT, GAP), later))
        mark_table_scroll(table, (long)table->visible);
}

static void toolbar(GradebookView *page, ScreenContext *ctx, Rect row) {
    Ui *ui = ctx->ui;
    Button save = {"export marks", _("Export"), .dimmed = page->is_exporting, .icon = ICON_LIST,
                   .tooltip = _("Save a CSV file for a spreadsheet")};
    Rect end = rect_cut_right(&row, button_width(ui, save), GAP / 2.0);
    if (page->table.visible < page->table.column_count) column_buttons(page, ui, &row);
    if (row.width >= MIN_ADVICE_WIDTH)
        ui_label(ui, row, _("Choose a mark to see its replay."), dim_style(TEXT_SMALL, 2));
    if (!button(ui, end, save)) return;
    page->is_exporting = true;
    ctx->session->notice[0] = 0;
    class_poll_restart(&page->poll);
}

static void find_column(GradebookView *page, ScreenContext *ctx) {
    MarkTable *table = &page->table;
    AssignmentChooserDef def = {_("Go to an assignment"), .offers = gradebook_has_column};
    uint32_t chosen = 0;
    if (!assignment_chooser_show(&page->chooser, ctx, def, &chosen)) return;
    for (size_t i = 0; i < table->column_count; i++)
        if (table->columns[i] == chosen) mark_table_scroll(table, (long)i - (long)table->first);
}

void gradebook_view_show(GradebookView *page, ScreenContext *ctx, Rect area) {
    Ui *ui = ctx->ui;
    const ClientClass *state = &ctx->session->client.class_state;
    if (!state->has_overview) return;
    refresh(page, ctx);
    ui->is_disabled |= page->chooser.is_open;
    if (page->poll.answers == 0) {
        empty_page(ui, area, ICON_LIST, _("Fetching the marks…"), "");
    } else if (pupil_list_count(&state->pupils, false) == 0) {
        no_pupils_page(ui, area, state);
    } else if (page->table.column_count == 0) {
        empty_page(ui, area, ICON_LIST, _("No marks yet"),
                   _("Set homework or plan some rounds under “Lessons”."));
    } else {
        mark_table_fit(&page->table, ui, area.width);
        toolbar(page, ctx, rect_cut_top(&area, CONTROL_HEIGHT, GAP / 2.0));
        mark_table_show(&page->table, ctx, area);
    }
    if (!overlays_are_open(ctx->overlays)) find_column(page, ctx);
}

unsigned gradebook_view_page(const GradebookView *page) {
    return page->chooser.is_open;
}
