#include "client/window/screens/classes/live/live_view.h"

#include "client/core/classes/live_order.h"
#include "client/window/screens/classes/live/help_pupil_dialog.h"
#include "client/window/screens/classes/live/rounds.h"
#include "client/window/screens/classes/live/tile.h"
#include "client/window/screens/classes/live/toolbar.h"
#include "client/window/screens/classes/live/totals.h"
#include "client/window/screens/classes/shared/page_text.h"
#include "client/window/screens/game/dialogs/confirmation.h"
#include "client/window/screens/game/people/chat.h"
#include "client/window/screens/shared/board_grid.h"

#include <stdlib.h>

/* The tiles keep their places for HOLD_MS after the teacher has pointed at them or moved among
 * them.
 */
enum { POLL_MS = 1000, HOLD_MS = 3000, CHAT_WIDTH = 480, CHAT_HEADING = 100 };

typedef enum {
    DIALOG_NONE,
    DIALOG_CHOOSER,
    DIALOG_PUPIL,
    DIALOG_ROUND,
    DIALOG_ROUND_CHOOSER,
    DIALOG_END_ROUND,
    DIALOG_CHAT
} LiveDialog;

struct LiveView {
    uint32_t chosen; /* the assignment that the teacher has chosen to look at, or 0 */
    uint32_t polled; /* the assignment that is being asked about, or 0 */
    ClassPoll poll;
    AssignmentScenes scenes;

    LiveOrder order;
    uint64_t held_until_ms;
    UiPoint last_pointer;
    uint64_t last_focus;

    bool has_seen_status; /* The next two are from the last pass. */
    uint32_t round;
    bool is_round_running;
    bool shows_totals;
    TotalsPage totals;

    AssignmentChooser chooser;
    HelpPupilDialog help_pupil_dialog;
    RoundDialog round_dialog;
    bool asks_to_end, shows_chat;
    Chat chat;
};

LiveView *live_view_create(void) {
    return calloc(1, sizeof(LiveView));
}

void live_view_destroy(LiveView *page) {
    if (!page) return;
    assignment_scenes_free(&page->scenes);
    totals_page_free(&page->totals);
    free(page);
}

static const ClientClass *class_of(const ScreenContext *ctx) {
    return &ctx->session->client.class_state;
}

/* Returns NULL before the first round. */
static const Assignment *latest_round(const ClientClass *state) {
    return assignment_list_find(&state->assignments, state->status.round);
}

/* ---- What is shown ---- */

/* A round that begins brings up the boards, and one that ends the totals. A page that opens between
 * two rounds of a lesson has the totals too. */
static void follow_rounds(LiveView *page, const ClientClass *state) {
    const ClassStatus *status = &state->status;
    const Assignment *round = latest_round(state);
    if (!page->has_seen_status) {
        page->shows_totals =
            round && !status->is_round_running && round_place(state, round).planned > 0;
    } else if (page->round != status->round || page->is_round_running != status->is_round_running) {
        page->shows_totals = !status->is_round_running;
        page->chosen = 0;
        page->asks_to_end = false;
        class_poll_restart(&page->totals.poll);
    }
    page->shows_totals &= round != NULL;
    page->has_seen_status = true;
    page->round = status->round;
    page->is_round_running = status->is_round_running;
}

static void poll_live(LiveView *page, ScreenContext *ctx) {
    uint32_t wanted = page->chosen ? page->chosen : page->is_round_running ? page->round : 0;
    if (wanted != page->polled) {
        class_poll_restart(&page->poll);
        page->order.count = 0;
    }
    page->polled = wanted;
    class_poll(&page->poll, ctx, &(Message){MSG_ASK_LIVE, .ask_live = {wanted}}, POLL_MS);
}

static void describe_class(const LiveView *page, const LivePupils *live, Buffer *out) {
    uint32_t done = 0, hands = 0;
    for (size_t i = 0; i < live->count; i++) {
        const LivePupil *pupil = &live->items[i];
        done += page->polled ? pupil->is_solved : pupil->presence == PRESENCE_PLAYING;
        hands += pupil->has_raised_hand;
    }
    buffer_printf(out, page->polled ? _("%u of %zu solved") : _("%u of %zu playing"), done,
                  live->count);
    if (hands > 0)
        buffer_printf(out, " · %s", FORMAT(ngettext("%u hand up", "%u hands up", hands), hands));
}

static LiveTool toolbar(const LiveView *page, ScreenContext *ctx, Rect *area) {
    const ClientClass *state = class_of(ctx);
    const Assignment *assignment = assignment_list_find(&state->assignments, page->polled),
                     *round = latest_round(state);
    LiveToolbarDef def = {assignment ? translate_scene_text(assignment->title) : _("Playing now"),
                          .shows_totals = page->shows_totals,
                          .has_unread_chat = chat_has_unread(&page->chat, ctx->session)};
    Buffer note = {0};
    if (page->shows_totals) {
        RoundPlace place = round_place(state, round);
        def.title =
            place.planned > 0 || page->is_round_running ? _("Totals so far") : _("Final totals");
        buffer_printf(&note, _("Round %u of %u"), place.number, place.count);
    } else if (page->poll.is_fresh && state->live.count > 0) {
        describe_class(page, &state->live, &note);
    }
    def.note = buffer_text(&note);
    LiveTool pressed = live_toolbar(ctx, area, def);
    buffer_free(&note);
    return pressed;
}

/* Adds a line at the bottom of the area. Returns true if it has a button, and that is pressed. */
static bool banner(Ui *ui, Rect *area, const char *text, Button spec) {
    TextStyle style = {ui_is_small(ui) ? TEXT_SMALL : TEXT_BODY, COLOUR_TEXT, .lines = MAX_LINES};
    double end = spec.id ? button_width(ui, spec) : 0, width = area->width - end - 2 * PADDING,
           height = ui_measure(ui, text, style, width).height + GAP;
    Rect box = rect_cut_bottom(area, spec.id ? fmax(height, CONTROL_HEIGHT) : height, GAP);
    ui_box(ui, box, COLOUR_CHOSEN, CORNER_RADIUS);
    ui->section = SECTION_NEWS;
    ui_label(ui, (Rect){box.x + PADDING, box.y, width, box.height}, text, style);
    ui->section = SECTION_OTHER;
    return spec.id &&
           button(ui, rect_centred(rect_cut_right(&box, end, 0), end, CONTROL_HEIGHT), spec);
}

static void set_paused(ScreenContext *ctx, bool is_paused) {
    session_class_request(ctx->session, &(Message){MSG_PAUSE_CLASS, .pause_class = {is_paused}});
}

/* On a projector the two banners share a line, which leaves room for a whole class. */
static void banners(ScreenContext *ctx, Rect *area) {
    const ClientClass *state = class_of(ctx);
    const ClassStatus *status = &state->status;
    bool share_line = status->shown_pupil && status->is_paused && !ui_is_upright(ctx->ui);
    Rect left = *area, right = share_line ? rect_cut_right(&left, area->width * 0.4, GAP) : left;
    if (status->shown_pupil && banner(ctx->ui, &left,
                                      FORMAT(_("The class is watching %s."),
                                             projected_name(state, status->shown_pupil).text),
                                      (Button){"stop showing", _("Stop showing"), .primary = true}))
        session_class_request(ctx->session, &(Message){.type = MSG_SHOW_WORK});
    if (!share_line) right = left;
    if (status->is_paused && banner(ctx->ui, &right, _("Everyone is paused."),
                                    (Button){"resume class", _("Resume"), .primary = true}))
        set_paused(ctx, false);
    area->height = fmin(left.height, right.height);
    if (state->assignments.count == 0 && state->live.count > 0)
        banner(ctx->ui, area, _("There is nothing to play yet. Make a lesson under “Lessons”."),
               (Button){0});
}

/* ---- The tiles ---- */

static bool are_tiles_held(LiveView *page, const Ui *ui, Rect area) {
    bool has_moved = ui->pointer_x != page->last_pointer.x || ui->pointer_y != page->last_pointer.y;
    if ((ui_is_hovered(ui, area) && has_moved) || (ui_is_held(ui) && ui->device == DEVICE_TOUCH) ||
        (ui->focus && ui->focus != page->last_focus))
        page->held_until_ms = platform_now_ms() + HOLD_MS;
    page->last_pointer = (UiPoint){ui->pointer_x, ui->pointer_y};
    page->last_focus = ui->focus;
    return platform_now_ms() < page->held_until_ms;
}

static void tiles(LiveView *page, ScreenContext *ctx, Rect area) {
    Ui *ui = ctx->ui;
    const ClientClass *state = class_of(ctx);
    if (pupil_list_count(&state->pupils, false) == 0) {
        no_pupils_page(ui, area, state);
        return;
    }
    if (!page->poll.is_fresh || state->live.count == 0) return;
    live_order_update(&page->order, &state->live, are_tiles_held(page, ui, area));
    BoardGrid grid = board_grid_choose(area, page->order.count, true);
    ScrollArea scroll = scroll_begin(ui, scroll_state(ui, "live tiles"), area);
    double left = area.x + (area.width - board_grid_width(&grid, (double)grid.columns)) / 2;
    for (size_t i = 0; i < page->order.count; i++) {
        const LivePupil *pupil = page->order.rows[i];
        Rect box = board_grid_box(&grid, left, scroll_top(&scroll), i);
        if (!live_tile(ctx, &page->scenes, box, pupil)) continue;
        page->help_pupil_dialog = (HelpPupilDialog){.pupil = pupil->pupil};
        session_set_error(ctx->session, NULL);
    }
    scroll_end(ui, &scroll, board_grid_height(&grid));
}

/* ---- The controls and their dialogs ---- */

static void add_minute(ScreenContext *ctx) {
    const ClassStatus *status = &class_of(ctx)->status;
    uint32_t seconds = class_status_seconds_left(status, platform_now_ms()) + 60;
    if (seconds > MAX_ROUND_SECONDS) seconds = MAX_ROUND_SECONDS;
    session_class_request(ctx->session,
                          &(Message){MSG_START_ROUND, .start_round = {status->round, seconds}});
}

static void use_tool(LiveView *page, ScreenContext *ctx, LiveTool tool) {
    const ClientClass *state = class_of(ctx);
    if (tool == TOOL_CHOOSE) page->chooser.is_open = true;
    if (tool == TOOL_NEXT_ROUND) page->round_dialog.round = rounds_next(state)->id;
    if (tool == TOOL_ADD_MINUTE) add_minute(ctx);
    if (tool == TOOL_END_ROUND) page->asks_to_end = true;
    if (tool == TOOL_PAUSE) set_paused(ctx, !state->status.is_paused);
    if (tool == TOOL_TOTALS) page->shows_totals ^= true;
    if (tool == TOOL_CHAT) page->shows_chat = true;
}

static bool can_be_played(const ClientClass *state, const Assignment *assignment) {
    (void)state;
    return assignment_is_open(assignment);
}

static void choose_assignment(LiveView *page, ScreenContext *ctx) {
    AssignmentChooserDef def = {_("What do you want to see?"),
                                page->is_round_running ? _("The running round") : _("Playing now"),
                                can_be_played};
    if (assignment_chooser_show(&page->chooser, ctx, def, &page->chosen))
        page->shows_totals = false;
}

static void ask_to_end(LiveView *page, ScreenContext *ctx) {
    Answer answer = confirmation_dialog(
        ctx->ui, (Question){_("End the round now?"),
                            _("Pupils can still solve it later, but it earns them no points."),
                            _("End round")});
    if (answer == ANSWER_YES)
        session_class_request(ctx->session, &(Message){.type = MSG_END_ROUND});
    page->asks_to_end = answer == ANSWER_NONE;
}

static void chat_dialog(LiveView *page, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    Card card = dialog_begin(ui, (DialogDef){_("Chat"), CHAT_WIDTH, .has_fixed_rows = true});
    chat_rows(&page->chat, ctx, &card, ui_bounds(ui).height - CHAT_HEADING);
    page->shows_chat = !dialog_end(ui, &card);
}

static LiveDialog open_dialog(const LiveView *page) {
    return page->chooser.is_open                ? DIALOG_CHOOSER
           : page->help_pupil_dialog.pupil      ? DIALOG_PUPIL
           : page->round_dialog.chooser.is_open ? DIALOG_ROUND_CHOOSER
           : page->round_dialog.round           ? DIALOG_ROUND
           : page->asks_to_end                  ? DIALOG_END_ROUND
           : page->shows_chat                   ? DIALOG_CHAT
                                                : DIALOG_NONE;
}

static void show_dialog(LiveView *page, ScreenContext *ctx) {
    LiveDialog dialog = open_dialog(page);
    if (dialog == DIALOG_CHOOSER) choose_assignment(page, ctx);
    if (dialog == DIALOG_PUPIL)
        help_pupil_dialog_show(&page->help_pupil_dialog, ctx, &page->scenes);
    if (dialog == DIALOG_ROUND || dialog == DIALOG_ROUND_CHOOSER)
        round_dialog_show(&page->round_dialog, ctx);
    if (dialog == DIALOG_END_ROUND) ask_to_end(page, ctx);
    if (dialog == DIALOG_CHAT) chat_dialog(page, ctx);
}

void live_view_show(LiveView *page, ScreenContext *ctx, Rect area) {
    const ClientClass *state = class_of(ctx);
    if (!state->has_overview) return;
    follow_rounds(page, state);
    poll_live(page, ctx);
    ctx->ui->is_disabled |= open_dialog(page) != DIALOG_NONE;
    LiveTool tool = toolbar(page, ctx, &area);
    banners(ctx, &area);
    if (page->shows_totals)
        totals_page_show(&page->totals, ctx, area, latest_round(state));
    else
        tiles(page, ctx, area);
    use_tool(page, ctx, tool);
    if (!overlays_are_open(ctx->overlays)) show_dialog(page, ctx);
}

unsigned live_view_page(const LiveView *page) {
    return open_dialog(page) << 1 | page->shows_totals;
}
