#include "client/window/screens/classes/gradebook/table.h"

#include "client/core/classes/gradebook.h"
#include "client/window/screens/classes/gradebook/cell.h"
#include "client/window/screens/classes/shared/assignment_chooser.h"
#include "client/window/screens/classes/shared/page_text.h"
#include "client/window/session/class_session.h"

enum { NAME_WIDTH = 200, SMALL_NAME_WIDTH = 104, MAX_CELL_WIDTH = 200, SIDE = 5 };
enum { MAX_TITLE_LINES = 3, SOLVED_HEIGHT = 16 };
enum { NARROW_ROW_HEIGHT = 68 }; /* A name may take three lines there. */

/* What one pass works with. */
typedef struct {
    MarkTable *table;
    ScreenContext *ctx;
    const ClientClass *state;
    double name_width, cell_width;
} Layout;

/* ---- The columns ---- */

void mark_table_find_columns(MarkTable *table, const ClientClass *state) {
    bool was_at_end = table->first + table->visible >= table->column_count;
    table->column_count = 0;
    for (size_t i = 0; i < state->assignments.count; i++)
        if (gradebook_has_column(state, &state->assignments.items[i]))
            table->columns[table->column_count++] = state->assignments.items[i].id;
    if (was_at_end) table->first = table->column_count;
}

static double min_name_width(const Ui *ui) {
    return ui_is_narrow(ui) ? SMALL_NAME_WIDTH : ui_is_low(ui) ? NAME_WIDTH * 0.75 : NAME_WIDTH;
}

void mark_table_fit(MarkTable *table, const Ui *ui, double width) {
    size_t visible = (size_t)fmin(fmax((width - min_name_width(ui)) / MARK_CELL_WIDTH, 1),
                                  (double)table->column_count);
    if (table->first + table->visible >= table->column_count) table->first = table->column_count;
    table->visible = visible;
    mark_table_scroll(table, 0);
}

void mark_table_scroll(MarkTable *table, long columns) {
    long first = (long)table->first + columns, last = (long)(table->column_count - table->visible);
    table->first = (size_t)(first < 0 ? 0 : first > last ? last : first);
}

/* `index` counts the columns that are in view. Returns NULL if the assignment has gone. */
static const Assignment *column_at(const Layout *layout, size_t index) {
    const MarkTable *table = layout->table;
    return assignment_list_find(&layout->state->assignments, table->columns[table->first + index]);
}

/* ---- The headings ---- */

/* Returns its height, and draws it unless the box has no height. */
static double heading(Ui *ui, Rect box, const Assignment *assignment) {
    AssignmentLabel title = assignment_label(assignment), note = assignment_note(assignment);
    TextStyle bold = {TEXT_TINY, COLOUR_TEXT, true, .lines = MAX_TITLE_LINES},
              dim = dim_style(TEXT_TINY, 2);
    double width = box.width - 2 * SIDE, height = ui_measure(ui, title.text, bold, width).height +
                                                  ui_measure(ui, note.text, dim, width).height;
    if (box.height <= 0) return height;
    Rect rest = {box.x + SIDE, box.y + box.height - height, width, height};
    rest.y += ui_text(ui, rest, title.text, bold);
    ui_text(ui, rest, note.text, dim);
    return height;
}

static void headings(const Layout *layout, Rect *area) {
    Ui *ui = layout->ctx->ui;
    double height = 0;
    for (size_t i = 0; i < layout->table->visible; i++)
        if (column_at(layout, i))
            height = fmax(height,
                          heading(ui, (Rect){.width = layout->cell_width}, column_at(layout, i)));
    Rect row = rect_cut_top(area, height, GAP / 2.0);
    rect_cut_left(&row, layout->name_width, 0);
    for (size_t i = 0; i < layout->table->visible; i++) {
        Rect box = rect_cut_left(&row, layout->cell_width, 0);
        if (column_at(layout, i)) heading(ui, box, column_at(layout, i));
    }
    ui_box(ui, rect_cut_top(area, 1, 0), COLOUR_BORDER, 0);
}

/* ---- The rows ---- */

static TextStyle name_style(const Layout *layout, const Pupil *pupil) {
    return fitted_style(layout->ctx->ui, pupil->name, bold_style(TEXT_SMALL, COLOUR_TEXT),
                        layout->name_width - SIDE, ui_is_narrow(layout->ctx->ui) ? 3 : 2);
}

static void draw_name(const Layout *layout, Rect box, const Pupil *pupil) {
    Ui *ui = layout->ctx->ui;
    TextStyle style = name_style(layout, pupil);
    box.width -= SIDE;
    box = rect_centred(box, box.width,
                       ui_measure(ui, pupil->name, style, box.width).height + SOLVED_HEIGHT);
    box.y += ui_text(ui, box, pupil->name, style);
    ui_text(ui, box, FORMAT(_("%u solved"), gradebook_count_solved(layout->state, pupil->id)),
            dim_style(TEXT_TINY, 1));
}

static void open_replay(const Layout *layout, uint32_t pupil, uint32_t assignment) {
    if (client_class_mark(layout->state, pupil, assignment).attempts > 0)
        session_open_class_replay(layout->ctx->session, pupil, assignment);
    else
        overlays_toast(layout->ctx->overlays, _("There is no replay yet."));
}

/* The focus can leave the columns that are in view. Returns by how many columns they must move. */
static long follow_arrows(const Layout *layout, uint32_t pupil, size_t index) {
    Ui *ui = layout->ctx->ui;
    const MarkTable *table = layout->table;
    size_t column = table->first + index;
    bool goes_left = index == 0 && column > 0 && ui_key(ui, KEY_LEFT),
         goes_right = index + 1 == table->visible && column + 1 < table->column_count &&
                      ui_key(ui, KEY_RIGHT);
    if (!goes_left && !goes_right) return 0;
    ui_focus(ui, FORMAT("mark %u %u", pupil, table->columns[goes_left ? column - 1 : column + 1]));
    return goes_left ? -1 : 1;
}

static long show_row(const Layout *layout, Rect row, const Pupil *pupil) {
    long moved = 0;
    draw_name(layout, rect_cut_left(&row, layout->name_width, 0), pupil);
    for (size_t i = 0; i < layout->table->visible; i++) {
        Rect box = rect_cut_left(&row, layout->cell_width, 0);
        const Assignment *assignment = column_at(layout, i);
        if (!assignment) continue;
        const char *id = FORMAT("mark %u %u", pupil->id, assignment->id);
        if (mark_cell(layout->ctx, box, id, pupil, assignment))
            open_replay(layout, pupil->id, assignment->id);
        if (ui_has_focus(layout->ctx->ui, id)) moved += follow_arrows(layout, pupil->id, i);
    }
    return moved;
}

/* By a sideways drag, or by the wheel with Shift. */
static long scrolled_sideways(const Layout *layout, Rect area) {
    Ui *ui = layout->ctx->ui;
    MarkTable *table = layout->table;
    PointerDrag drag = ui_drag(ui, "mark columns", area);
    table->dragged = drag.is_held ? table->dragged - drag.dx : 0;
    double step = layout->cell_width / 2, columns = trunc(table->dragged / step);
    table->dragged -= columns * step;
    return (long)columns + (ui_has_shift(ui) ? ui_scrolled(ui, area) : 0);
}

void mark_table_show(MarkTable *table, ScreenContext *ctx, Rect area) {
    Ui *ui = ctx->ui;
    double name_width = min_name_width(ui);
    Layout layout = {table, ctx, &ctx->session->client.class_state, name_width,
                     fmin((area.width - name_width) / (double)table->visible, MAX_CELL_WIDTH)};
    area.width = name_width + layout.cell_width * (double)table->visible;
    headings(&layout, &area);
    ScrollArea scroll = scroll_begin(ui, scroll_state(ui, "marks"), area);
    double top = scroll_top(&scroll);
    Rect rest = {area.x, top, area.width, 0};
    long moved = 0;
    for (size_t i = 0; i < layout.state->pupils.count; i++) {
        const Pupil *pupil = &layout.state->pupils.items[i];
        if (pupil->is_waiting) continue;
        Rect row = rect_cut_top(&rest, ui_is_narrow(ui) ? NARROW_ROW_HEIGHT : MARK_CELL_HEIGHT, 1);
        if (!scroll_is_near_view(ui, row)) continue;
        moved += show_row(&layout, row, pupil);
        ui_box(ui, (Rect){row.x, row.y + row.height, row.width, 1}, COLOUR_BUTTON, 0);
    }
    moved += scrolled_sideways(&layout, area);
    scroll_end(ui, &scroll, rest.y - top);
    mark_table_scroll(table, moved);
    ui->is_unsettled |= moved != 0;
}
