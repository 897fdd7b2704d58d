#include "client/window/screens/game/action_bar.h"

#include "client/window/platform/events.h"
#include "client/window/screens/game/race/race.h"

enum { BAR_HEIGHT = 56, LOW_BAR_HEIGHT = 48, SPACING = 12 };
enum { TURN_BUTTONS_WIDTH = 200, VIEW_BUTTONS_WIDTH = 360 };
enum { FIRST_REPEAT_MS = 350, REPEAT_MS = 40 };

double bar_height(const Ui *ui) {
    return ui_is_low(ui) ? LOW_BAR_HEIGHT : BAR_HEIGHT;
}

/* All the buttons of a turn-based game make moves, which a spectator cannot. */
static bool has_only_moves_of_others(const ScreenContext *ctx) {
    return ctx->host->scene->kind->turn_based && client_room_you(ctx->room)->part != PART_PLAYER;
}

bool action_bar_has_buttons(const ScreenContext *ctx) {
    const View *view = ctx->host->view;
    return view->buttons && !has_only_moves_of_others(ctx) &&
           !(view->read_input && ctx->frame->may_play);
}

static void round_button(AssistState *assist, ScreenContext *ctx, Assist which, Rect box) {
    Ui *ui = ctx->ui;
    Button spec = assist_button(assist, ctx, which);
    LabelWithKey name = label_with_key(ui, spec.label, spec.key);
    spec.look = LOOK_ROUND_ICON;
    spec.tooltip = spec.tooltip ? FORMAT("%s · %s", name.text, spec.tooltip) : name.text;
    if (button(ui, box, spec)) assist_use(assist, ctx, which);
}

static void lit_hint(AssistState *assist, ScreenContext *ctx, Rect box) {
    ui_box(ctx->ui, box, GOLD, box.height / 2);
    icon_draw(ctx->ui, ICON_HINT, rect_centred(box, box.width / 2, box.height / 2), COLOUR_TEXT);
    if (ui_command(ctx->ui, BIND_HINT)) assist_use(assist, ctx, ASSIST_HINT);
}

void action_bar(AssistState *assist, ScreenContext *ctx, Rect row, bool is_hint_lit) {
    const ViewHost *host = ctx->host;
    bool has_undo = assist_is_offered(ctx->room, ASSIST_UNDO),
         has_hint = assist_is_offered(ctx->room, ASSIST_HINT), has_assists = has_undo || has_hint;
    double width = host->scene->kind->turn_based ? TURN_BUTTONS_WIDTH : VIEW_BUTTONS_WIDTH;
    if (has_assists) width += 2 * (row.height + SPACING);
    Rect bar = rect_centred(row, fmin(width, row.width), row.height), hint = {0};
    HiddenWidgets hidden = hide_widgets_if(ctx->ui, has_only_moves_of_others(ctx));
    ctx->ui->section = SECTION_ACTIONS;
    if (has_assists) {
        Rect undo = rect_cut_left(&bar, row.height, SPACING);
        if (has_undo) round_button(assist, ctx, ASSIST_UNDO, undo);
        hint = rect_cut_right(&bar, row.height, SPACING);
    }
    Message action;
    if (host->view->buttons &&
        host->view->buttons(host->self, &host->frame, ctx->ui, &bar, &action))
        session_command(ctx->session, &action);
    if (has_hint && is_hint_lit) lit_hint(assist, ctx, hint);
    if (has_hint && !is_hint_lit) round_button(assist, ctx, ASSIST_HINT, hint);
    ctx->ui->section = SECTION_OTHER;
    show_widgets_again(ctx->ui, hidden);
}

/* Steps repeat on a timer, because a movement key that is pressed later takes over auto-repeat. */
static void step_button(ScreenContext *ctx, Rect box, uint64_t *repeat_ms) {
    Ui *ui = ctx->ui;
    uint64_t now = platform_now_ms();
    bool is_held = ui_held(ui, BIND_LATER), is_key = is_held && ui_event_is(ui, BIND_LATER);
    if (is_key) ui->event.type = 0;
    is_held |= ui_is_hovered(ui, box) && events_left_button_is_down();
    Message step = {.type = MSG_STEP};
    Button spec = {"step", _("One step"), .key = BIND_LATER, .icon = ICON_STEP,
                   .look = LOOK_BARE_ICON};
    if (button(ui, box, spec) || (is_key && !ui->key_repeats)) {
        session_command(ctx->session, &step);
        *repeat_ms = now + FIRST_REPEAT_MS;
    } else if (!is_held) {
        *repeat_ms = 0;
    } else if (*repeat_ms && now >= *repeat_ms && ui->is_draw_only) {
        session_command_latest(ctx->session, ui_id("step"), &step);
        *repeat_ms = now + REPEAT_MS;
    }
}

void pause_bar(ScreenContext *ctx, Rect row, bool has_step_button, uint64_t *repeat_ms) {
    Ui *ui = ctx->ui;
    const ClientMember *owner = client_room_find_member(ctx->room, ctx->room->owner);
    bool owns = ctx->frame->owns_room, can_step = owns && !current_race(ctx);
    const char *text =
        ctx->session->client.class_state.status.is_paused ? _("Paused by your teacher")
        : owns || ctx->room->is_class_game
            ? _("Paused")
            : FORMAT(_("Paused. %s can resume the game."), owner ? owner->name : _("The owner"));
    TextStyle style = owns || ctx->room->is_class_game ? bold_style(TEXT_BODY, COLOUR_TEXT)
                                                       : plain_style(TEXT_SMALL, 2);
    Button resume = {"pause",           _("Resume"),       true,
                     .key = BIND_PAUSE, .icon = ICON_PLAY, .look = LOOK_RAISED};
    double edge = (row.height - CONTROL_HEIGHT) / 2;
    double resume_width = owns ? button_width(ui, resume) + GAP : 0;
    double step_width = can_step && has_step_button ? CONTROL_HEIGHT : 0;
    double around = 2 * (edge + PADDING) + step_width + resume_width;
    double width = ceil(ui_measure(ui, text, style, row.width - around).width) + around;
    Card card = card_begin(ui, row.x + (row.width - width) / 2, row.y, width, edge);
    Rect rest = card_row(&card, CONTROL_HEIGHT);
    ui->section = SECTION_NEWS;
    ui_label(ui, (Rect){rest.x + PADDING, rest.y, row.width - around, rest.height}, text, style);
    ui->section = SECTION_ACTIONS;
    if (owns && button(ui, rect_cut_right(&rest, resume_width, GAP / 2.0), resume))
        session_command_type(ctx->session, MSG_RESUME);
    HiddenWidgets hidden = hide_widgets_if(ui, step_width == 0);
    if (can_step) step_button(ctx, rect_cut_right(&rest, CONTROL_HEIGHT, 0), repeat_ms);
    show_widgets_again(ui, hidden);
    ui->section = SECTION_OTHER;
    card_end(ui, &card);
}
