#include "client/window/screens/classes/live/totals.h"

#include "client/core/text/race.h"
#include "client/window/screens/classes/shared/page_text.h"

#include <stdlib.h>

enum { POLL_MS = 3000, STEPS = 3, MAX_STEP_WIDTH = 280, MAX_NAME_LINES = 8 };
enum { MIN_ROW_WIDTH = 240, MAX_ROW_WIDTH = 420, ROW_HEIGHT = 38, ROW_GAP = 4, DISC_SIZE = 28 };

typedef struct {
    double name, place, points; /* the sizes of the texts */
    double base, rise;          /* the lowest step's height, and how much higher the next is */
} PodiumStyle;

static Nickname name_of(const ScreenContext *ctx, const LessonTotal *total) {
    return projected_name(&ctx->session->client.class_state, total->pupil->id);
}

/* ---- The podium ---- */

static TextStyle name_style(Ui *ui, const char *name, PodiumStyle sizes, double width) {
    return fitted_style(ui, name, bold_centred(sizes.name, COLOUR_TEXT), width, MAX_NAME_LINES);
}

static double step_height(const LessonTotal *total, PodiumStyle sizes) {
    return sizes.base + sizes.rise * (STEPS - total->place);
}

static double name_height(ScreenContext *ctx, const LessonTotal *total, PodiumStyle sizes,
                          double width) {
    Nickname name = name_of(ctx, total);
    return ui_measure(ctx->ui, name.text, name_style(ctx->ui, name.text, sizes, width), width)
               .height +
           ROW_GAP;
}

static void draw_step(ScreenContext *ctx, Rect column, const LessonTotal *total,
                      PodiumStyle sizes) {
    Ui *ui = ctx->ui;
    Rect block = rect_cut_bottom(&column, step_height(total, sizes), 0);
    Nickname name = name_of(ctx, total);
    ui_text(ui, rect_cut_bottom(&column, name_height(ctx, total, sizes, column.width), 0),
            name.text, name_style(ui, name.text, sizes, column.width));
    ui_box(ui, block, place_colour(total->place), CORNER_RADIUS);
    block = rect_centred(block, block.width, (sizes.place + sizes.points) * 1.4);
    Rect points = rect_cut_bottom(&block, sizes.points * 1.4, 0);
    Buffer place = {0};
    describe_place(total->place, &place);
    ui_label(ui, block, buffer_text(&place), bold_centred(sizes.place, COLOUR_TEXT));
    buffer_free(&place);
    ui_label(ui, points, FORMAT(ngettext("%u point", "%u points", total->points), total->points),
             (TextStyle){sizes.points, COLOUR_TEXT, .centred = true});
}

/* Returns how many pupils are on the steps. The leader stands in the middle of three. */
static size_t podium(const LessonTotals *totals, ScreenContext *ctx, Rect *rest) {
    PodiumStyle sizes = ui_is_small(ctx->ui)
                            ? (PodiumStyle){TEXT_BODY, TEXT_HEADING, TEXT_SMALL, 56, 12}
                            : (PodiumStyle){TEXT_LARGE, TEXT_LARGE, TEXT_HEADING, 80, 28};
    double width = fmin((rest->width + GAP) / STEPS - GAP, MAX_STEP_WIDTH), height = 0;
    size_t count = 0;
    for (; count < totals->count && count < STEPS; count++) {
        const LessonTotal *total = &totals->items[count];
        height = fmax(height, step_height(total, sizes) + name_height(ctx, total, sizes, width));
    }
    Rect area = rect_centred(rect_cut_top(rest, height, PADDING),
                             (double)count * (width + GAP) - GAP, height);
    for (size_t i = 0; i < count; i++) {
        double column = (double)(count > 1 && i < 2 ? 1 - i : i);
        draw_step(ctx, (Rect){area.x + column * (width + GAP), area.y, width, height},
                  &totals->items[i], sizes);
    }
    return count;
}

/* ---- The list ---- */

static void draw_row(ScreenContext *ctx, Rect row, const LessonTotal *total) {
    Ui *ui = ctx->ui;
    ui_box(ui, row, WHITE, CORNER_RADIUS);
    ui_shape(ui, (Shape2d){row, COLOUR_BORDER, CORNER_RADIUS, .outline = 1});
    row = rect_centred(row, row.width - 2 * GAP, row.height);
    Rect disc = rect_centred(rect_cut_left(&row, DISC_SIZE, GAP), DISC_SIZE, DISC_SIZE);
    ui_box(ui, disc, place_colour(total->place), DISC_SIZE / 2.0);
    ui_label(ui, disc, FORMAT("%u", total->place),
             bold_centred(total->place < 100 ? TEXT_SMALL : TEXT_TINY, COLOUR_TEXT));
    const char *points = FORMAT("%u", total->points);
    TextStyle bold = bold_style(TEXT_BODY, COLOUR_TEXT);
    Rect end = rect_cut_right(&row, ui_measure(ui, points, bold, 0).width + 1, GAP);
    Nickname name = name_of(ctx, total);
    ui_label(ui, row, name.text,
             fitted_style(ui, name.text, plain_style(TEXT_BODY, 1), row.width, 2));
    ui_label(ui, end, points, bold);
}

/* The places run down each column. */
static void list(const LessonTotals *totals, size_t first, ScreenContext *ctx, Rect *rest) {
    size_t count = totals->count - first,
           most = (size_t)fmax((rest->width + GAP) / (MIN_ROW_WIDTH + GAP), 1),
           rows = (count + most - 1) / most;
    if (count == 0) return;
    size_t columns = (count + rows - 1) / rows;
    double width = fmin((rest->width + GAP) / (double)columns - GAP, MAX_ROW_WIDTH);
    Rect area = rect_cut_top(rest, (double)rows * (ROW_HEIGHT + ROW_GAP), 0);
    area = rect_centred(area, (double)columns * (width + GAP) - GAP, area.height);
    for (size_t i = 0; i < count; i++) {
        size_t column = i / rows, row = i % rows;
        Rect box = {area.x + (double)column * (width + GAP),
                    area.y + (double)row * (ROW_HEIGHT + ROW_GAP), width, ROW_HEIGHT};
        if (scroll_is_near_view(ctx->ui, box)) draw_row(ctx, box, &totals->items[first + i]);
    }
}

void totals_page_show(TotalsPage *page, ScreenContext *ctx, Rect area, const Assignment *round) {
    Ui *ui = ctx->ui;
    class_poll(&page->poll, ctx, &(Message){.type = MSG_ASK_MARKS}, POLL_MS);
    if (!page->poll.is_fresh ||
        !gradebook_lesson_totals(&ctx->session->client.class_state, round->lesson, &page->totals)) {
        empty_page(ui, area, ICON_RECORDS, _("Adding up the points…"), "");
        return;
    }
    /* Nobody is shown to the class for having no points. */
    LessonTotals *totals = &page->totals;
    while (totals->count > 0 && totals->items[totals->count - 1].points == 0) totals->count--;
    if (totals->count == 0) {
        empty_page(ui, area, ICON_RECORDS, _("No points yet"),
                   _("Pupils earn points by solving a round in time."));
        return;
    }
    ScrollArea scroll = scroll_begin(ui, scroll_state(ui, "totals"), area);
    double top = scroll_top(&scroll);
    Rect rest = {area.x, top, area.width, 0};
    list(totals, podium(totals, ctx, &rest), ctx, &rest);
    rest.y += ROW_GAP;
    rest.y += ui_text(ui, rest,
                      FORMAT(_("A perfect round earns %d points, or half with help. If the points "
                               "are level, the faster pupil leads."),
                             MAX_ROUND_POINTS),
                      (TextStyle){TEXT_SMALL, COLOUR_DIM, .centred = true, .lines = MAX_LINES});
    scroll_end(ui, &scroll, rest.y - top);
}

void totals_page_free(TotalsPage *page) {
    free(page->totals.items);
    *page = (TotalsPage){0};
}
