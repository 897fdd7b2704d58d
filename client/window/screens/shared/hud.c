#include "client/window/screens/shared/hud.h"

enum { HURRY_SECONDS = 10, WIDE_BUTTON = 150 };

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

Counter hud_clock(const ScreenContext *ctx, uint32_t *colour) {
    const ClientGame *game = ctx->frame->game;
    bool has_limit = game->clock != CLOCK_NONE;
    double ticks = ticks_on_clock(ctx, has_limit);
    unsigned seconds = (unsigned)(has_limit ? ceil : floor)(ticks / TICKS_PER_SECOND);
    Counter shown = {.name = has_limit ? _("Time left") : _("Time")};
    snprintf(shown.text, sizeof shown.text, "%u:%02u", seconds / 60, seconds % 60);
    *colour = has_limit && seconds <= HURRY_SECONDS && game->status != STATUS_WON ? COLOUR_BAD
                                                                                  : COLOUR_TEXT;
    return shown;
}

static void draw_counter(Ui *ui, Rect box, const Counter *counter, uint32_t colour) {
    ui_text(ui, rect_cut_top(&box, 15, 0), counter->name,
            (TextStyle){TEXT_SMALL, COLOUR_DIM, .centred = true});
    ui_text(ui, box, counter->text, bold_centred(TEXT_LARGE, colour));
}

static double counter_width(Ui *ui, const Counter *shown) {
    TextStyle style = bold_centred(TEXT_LARGE, COLOUR_TEXT);
    return fmax(84, ui_measure(ui, shown->text, style, 0).width + 2 * GAP);
}

Rect score_panel(ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    const ViewHost *host = ctx->host;
    Counter counters[MAX_COUNTERS] = {0};
    size_t count =
        host->view->counters ? host->view->counters(host->self, &host->frame, counters) : 0;
    /* A scene with no goal and no time limit has no clock. */
    bool has_clock = scene_has_goal(host->scene) || host->frame.game->clock != CLOCK_NONE;
    if (!has_clock && count == 0) return (Rect){ui->width - MARGIN, MARGIN - GAP, 0, 0};
    double width = 2 * GAP + (has_clock ? 104 : 0);
    for (size_t i = 0; i < count; i++) width += counter_width(ui, &counters[i]);
    Card card = card_begin(ui, ui->width - MARGIN - width, MARGIN, width, GAP);
    Rect row = card_row(&card, 50);
    uint32_t colour;
    Counter time = hud_clock(ctx, &colour);
    if (has_clock) draw_counter(ui, rect_cut_left(&row, 104, 0), &time, colour);
    for (size_t i = 0; i < count; i++) {
        if (has_clock || i > 0)
            ui_box(ui, (Rect){row.x, row.y + 4, 1, row.height - 6}, COLOUR_BORDER, 0);
        draw_counter(ui, rect_cut_left(&row, counter_width(ui, &counters[i]), 0), &counters[i],
                     COLOUR_TEXT);
    }
    return card_end(ui, &card);
}

Rect open_space_between(const Ui *ui, double left, double top, double right, double bottom) {
    Rect open = rect_grown((Rect){left, top, right - left, bottom - top}, -MARGIN);
    return (Rect){open.x / ui->width, open.y / ui->height, open.width / ui->width,
                  open.height / ui->height};
}

bool room_settings_button(ScreenContext *ctx, Rect box, bool is_narrow) {
    bool says_locked = ctx->room->permissions.locked && box.width >= WIDE_BUTTON;
    return button(ctx->ui, box,
                  (Button){"room", says_locked ? _("Room (locked)") : _("Room"),
                           .key = is_narrow ? 0 : BIND_ROOM}) ||
           ui_command(ctx->ui, BIND_ROOM);
}
