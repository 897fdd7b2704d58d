#include "client/window/screens/shared/hud.h"

#include <string.h>

enum { HURRY_SECONDS = 10 };
enum { COUNTER_GAP = 12, PILL_END = 10, MARK_SIZE = 24 };

const ClientRace *current_race(const ScreenContext *ctx) {
    const ClientRoom *room = ctx->frame->room;
    return room && room->mode == MODE_RACE ? &room->race : NULL;
}

/* The ticks left if there is a limit, and otherwise the ticks played. */
static double ticks_on_clock(const ScreenContext *ctx, bool has_limit) {
    const ViewFrame *frame = ctx->frame;
    const ClientGame *game = frame->game;
    const ClientRace *race = current_race(ctx);
    if (race) {
        double raced = race->phase < PHASE_RUNNING
                           ? 0
                           : client_race_ticks(race, frame->room->tick_rate, platform_now_ms());
        return has_limit ? fmax(ctx->host->scene->time_limit - raced, 0) : raced;
    }
    /* States come every second, so the clock runs on between them, but for only 1.5 s. */
    double since =
        game->ticks_played > 0 || game->busy ? fmin(frame->ticks_since, 1.5 * TICKS_PER_SECOND) : 0;
    if (has_limit) return fmax(game->ticks_left - since, 0);
    return game->ticks_played + (game->ticks_played > 0 ? frame->ticks_since : since);
}

/* The time left if the game has a limit, or else the time played, and the colour to show it in. */
static Counter clock_counter(const ScreenContext *ctx, uint32_t *colour) {
    const ClientGame *game = ctx->frame->game;
    bool has_limit = game->clock != CLOCK_NONE;
    double ticks = ticks_on_clock(ctx, has_limit);
    /* A win is rated by its time rounded up, and the clock must agree with the end card. */
    bool is_rated = game->status == STATUS_WON && !current_race(ctx);
    unsigned seconds = (unsigned)(has_limit || is_rated ? ceil : floor)(ticks / TICKS_PER_SECOND);
    Counter shown = {.name = has_limit ? _("Time left") : _("Time")};
    snprintf(shown.text, sizeof shown.text, "%u:%02u", seconds / 60, seconds % 60);
    *colour = has_limit && seconds <= HURRY_SECONDS && game->status != STATUS_WON ? COLOUR_BAD
                                                                                  : COLOUR_TEXT;
    return shown;
}

/* Time counts only where there is a limit, a race, or a level that is rated by it. */
static bool has_clock(const ScreenContext *ctx) {
    const Scene *scene = ctx->host->scene;
    return ctx->frame->game->clock != CLOCK_NONE || current_race(ctx) ||
           (scene_has_goal(scene) && scene->kind->realtime);
}

static const TextStyle NAME_STYLE = {TEXT_TINY, COLOUR_DIM, .centred = true};

/* It is as wide as if each character were a zero, so that it keeps still while it counts. */
static double counter_width(Ui *ui, const Counter *counter) {
    double digit = ui_measure(ui, "0", bold_style(TEXT_BODY, COLOUR_TEXT), 0).width;
    return ceil(
               fmax(ui_measure(ui, counter->name, NAME_STYLE, 0).width,
                    fmax(ui_measure(ui, counter->text, bold_style(TEXT_BODY, COLOUR_TEXT), 0).width,
                         digit * (double)strlen(counter->text)))) +
           COUNTER_GAP;
}

static void draw_counter(Ui *ui, Rect box, const Counter *counter, uint32_t colour) {
    ui_label(ui, (Rect){box.x, box.y + 5, box.width, 14}, counter->name, NAME_STYLE);
    ui_label(ui, (Rect){box.x, box.y + 20, box.width, 20}, counter->text,
             bold_centred(TEXT_BODY, colour));
}

static void draw_assisted_mark(Ui *ui, Rect box) {
    Rect disc = rect_centred(box, MARK_SIZE, MARK_SIZE);
    ui_box(ui, disc, GOLD, MARK_SIZE / 2.0);
    icon_draw(ui, ICON_HINT, rect_grown(disc, -4), COLOUR_TEXT);
    ui_describe(ui, (Widget){WIDGET_TEXT, disc, .label = _("With help")});
    ui_report_target(ui, "assisted", disc.x + MARK_SIZE / 2.0, disc.y + MARK_SIZE / 2.0);
}

Rect score_pill(ScreenContext *ctx, Rect row, bool has_counters) {
    Ui *ui = ctx->ui;
    const ViewHost *host = ctx->host;
    Counter counters[MAX_COUNTERS + 1] = {0};
    size_t count = has_counters && host->view->counters
                       ? host->view->counters(host->self, &host->frame, counters)
                       : 0;
    size_t clock = count;
    uint32_t clock_colour = COLOUR_TEXT;
    if (has_clock(ctx)) counters[count++] = clock_counter(ctx, &clock_colour);
    if (count == 0) return (Rect){row.x + row.width + GAP, row.y, 0, 0};
    double mark = has_counters && ctx->frame->game->assisted ? MARK_SIZE + GAP / 2.0 : 0;
    double width = 2 * PILL_END + mark;
    for (size_t i = 0; i < count; i++) width += counter_width(ui, &counters[i]);
    Card card = card_begin(ui, row.x + row.width - width, row.y, width, 0);
    Rect rest = rect_centred(card_row(&card, CONTROL_HEIGHT), width - 2 * PILL_END, CONTROL_HEIGHT);
    if (mark > 0) draw_assisted_mark(ui, rect_cut_left(&rest, mark, 0));
    for (size_t i = 0; i < count; i++)
        draw_counter(ui, rect_cut_left(&rest, counter_width(ui, &counters[i]), 0), &counters[i],
                     i == clock ? clock_colour : COLOUR_TEXT);
    return card_end(ui, &card);
}

HiddenWidgets hide_widgets_if(Ui *ui, bool hides) {
    HiddenWidgets hidden = {hides && !ui->is_hidden, ui->pointer_x, ui->focus, ui->tab_order.count};
    if (!hidden.is_hiding) return hidden;
    ui->is_hidden = true;
    ui->pointer_x = -1;
    ui->focus = 0;
    return hidden;
}

void show_widgets_again(Ui *ui, HiddenWidgets hidden) {
    if (!hidden.is_hiding) return;
    ui->is_hidden = false;
    ui->pointer_x = hidden.pointer_x;
    ui->focus = ui->focus ? ui->focus : hidden.focus;
    ui->tab_order.count = hidden.tab_stops;
}

Rect open_space_between(const Ui *ui, double left, double top, double right, double bottom) {
    Rect open = rect_grown((Rect){left, top, right - left, bottom - top}, -GAP);
    open.width = fmax(open.width, CONTROL_HEIGHT);
    open.height = fmax(open.height, CONTROL_HEIGHT);
    return (Rect){open.x / ui->width, open.y / ui->height, open.width / ui->width,
                  open.height / ui->height};
}
