#include "client/window/screens/game/game_cards.h"

#include "client/window/screens/game/action_bar.h"
#include "client/window/screens/game/banners.h"
#include "client/window/screens/game/classwork/pupil_controls.h"
#include "client/window/screens/game/classwork/watch_bar.h"
#include "client/window/screens/game/game_menu.h"
#include "client/window/screens/game/notes.h"
#include "client/window/screens/game/race/follow_bar.h"
#include "client/window/screens/game/race/overview.h"
#include "client/window/screens/game/race/sheet.h"
#include "client/window/screens/game/race/standings.h"
#include "client/window/screens/shared/view_panel.h"

enum { STICK_HEIGHT = 120, MAX_MAP_WIDTH = 760, MIN_SCENE_SIZE = 48 };
enum { MIN_END_HEIGHT = 260, MIN_SMALL_END_HEIGHT = 130 };
enum { TIP_HEIGHT = 48, HINT_HEIGHT = 56, NARROW_HINT_HEIGHT = 66 };
enum { MIN_PEOPLE_WIDTH = 180, MIN_NOTE_WIDTH = 200, MIN_NOTE_WIDTH_IN_ROW = 300 };

/* With the rules, the menu and Resume, a Step button would otherwise be a seventh control. */
enum { MAX_PANEL_CONTROLS_WITH_STEP = 2 };

static const double MAP_SHARE = 0.48;

/* The layout of one pass, which each card updates as it takes its place. A small card hangs from
 * the top into the free space, so the scene can go either beneath it or beside it. A card that is a
 * whole column, or as wide as a narrow window, is cut out of the free space. */
typedef struct {
    GameCards *cards;
    GameDialogs *dialogs;
    ScreenContext *ctx;
    Rect bounds;
    Rect row;         /* what is left of the top row */
    Rect bar;         /* the bottom row */
    Rect free;        /* where another card may go */
    Rect left, right; /* the cards that hang from each top corner */
    double overlaid;  /* how far the scene goes on below `free`, under a stick or the pause bar */
    bool is_paused, hides_buttons;
    bool hides_top_left; /* a notice's button would be a solo game's seventh control */
    bool is_crowded;     /* a banner or a sheet leaves no space for tips */
} Layout;

static double right_of(Rect rect) {
    return rect.x + rect.width;
}

static double bottom_of(Rect rect) {
    return rect.y + rect.height;
}

static bool has_area(Rect rect) {
    return rect.width > 0 && rect.height > 0;
}

/* These four return the part of an area that lies on one side of a frame, if that has any area. */

static Rect below(Rect area, Rect frame) {
    if (has_area(frame)) rect_cut_top(&area, fmax(bottom_of(frame) + GAP - area.y, 0), 0);
    return area;
}

static Rect above(Rect area, Rect frame) {
    if (has_area(frame)) area.height = fmin(area.height, frame.y - GAP - area.y);
    return area;
}

static Rect after(Rect area, Rect frame) {
    if (has_area(frame)) rect_cut_left(&area, fmax(right_of(frame) + GAP - area.x, 0), 0);
    return area;
}

static Rect before(Rect area, Rect frame) {
    if (has_area(frame)) area.width = fmin(area.width, frame.x - GAP - area.x);
    return area;
}

static Rect beneath_corners(const Layout *layout) {
    return below(below(layout->free, layout->left), layout->right);
}

static Rect between_corners(const Layout *layout) {
    Rect area = layout->free;
    if (rects_overlap(area, layout->left)) area = after(area, layout->left);
    return rects_overlap(area, layout->right) ? before(area, layout->right) : area;
}

/* Right under the people's buttons, unless the rules leave no space beside them. */
static Rect under_right_corner(const Layout *layout) {
    Rect beside = below(layout->free, layout->right);
    if (rects_overlap(beside, layout->left)) beside = after(beside, layout->left);
    return beside.width >= MIN_NOTE_WIDTH_IN_ROW ? beside : beneath_corners(layout);
}

static void hang_at_right(Layout *layout, Rect frame) {
    if (!has_area(frame)) return;
    layout->right = rect_union(layout->right, frame);
    layout->right.height += layout->right.y - layout->bounds.y;
    layout->right.y = layout->bounds.y;
    layout->right.width = right_of(layout->bounds) - layout->right.x;
}

/* The frame lies along the bottom or along the right of the free space. */
static void cut_out_sheet(Layout *layout, Rect frame) {
    if (!has_area(frame)) return;
    bool is_at_bottom = ui_is_upright(layout->ctx->ui);
    layout->free = is_at_bottom ? above(layout->free, frame) : before(layout->free, frame);
    if (is_at_bottom) layout->overlaid = 0;
}

static Layout layout_begin(GameCards *cards, GameDialogs *dialogs, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    Layout layout = {cards,
                     dialogs,
                     ctx,
                     ui_bounds(ui),
                     .is_paused = game_is_paused_by_owner(dialogs, ctx) &&
                                  (!ctx->room->is_class_game || ctx->frame->may_play),
                     .hides_buttons = mouse_lock_hides_hud(&cards->mouse_lock, ctx),
                     .hides_top_left = ctx->session->notice[0] && session_is_solo(ctx->session)};
    layout.free = layout.bounds;
    layout.row = rect_cut_top(&layout.free, CONTROL_HEIGHT, GAP);
    Rect rest = layout.free;
    layout.bar = rect_cut_bottom(&rest, bar_height(ui), GAP);
    if (race_has_sheet(&cards->race)) return layout;
    bool has_stick = ctx->host->view->read_input && ctx->frame->may_play &&
                     ui->device == DEVICE_TOUCH && ctx->frame->game->status == STATUS_PLAYING;
    if (cards->race.layout == LAYOUT_GAME && action_bar_has_buttons(ctx)) {
        layout.free = rest;
    } else if (has_stick || layout.is_paused) {
        layout.overlaid = (has_stick ? STICK_HEIGHT : layout.bar.height) + GAP;
        layout.free.height -= layout.overlaid;
    }
    return layout;
}

/* The top. */

static void show_menu_and_score(Layout *layout) {
    ScreenContext *ctx = layout->ctx;
    HiddenWidgets hidden = hide_widgets_if(ctx->ui, layout->hides_buttons);
    if (button(ctx->ui, rect_cut_right(&layout->row, CONTROL_HEIGHT, GAP),
               (Button){"menu", _("Menu"), .icon = ICON_MENU, .look = LOOK_ROUND_ICON}))
        game_menu_open(layout->dialogs, ctx->ui);
    show_widgets_again(ctx->ui, hidden);
    if (layout->cards->race.layout == LAYOUT_LINEUP) return;
    bool has_counters = layout->cards->race.layout == LAYOUT_GAME;
    layout->row = before(layout->row, score_pill(ctx, layout->row, has_counters));
}

static void hang_at_left(Layout *layout, Rect frame) {
    if (frame.y < bottom_of(layout->row)) {
        layout->left = frame;
        layout->row = after(layout->row, frame);
    } else {
        layout->free = below(layout->free, frame);
    }
}

/* In a narrow window an open card goes beneath the top row, where it has the whole width. */
static Rect top_left_bounds(const Layout *layout, bool is_open) {
    Rect row = layout->row;
    if (is_open && ui_is_narrow(layout->ctx->ui)) return layout->free;
    return (Rect){row.x, row.y, row.width, bottom_of(layout->free) - row.y};
}

static void show_rules(Layout *layout) {
    GameCards *cards = layout->cards;
    Ui *ui = layout->ctx->ui;
    bool is_small = ui_is_small(ui);
    bool has_lineup = is_small && cards->race.layout == LAYOUT_LINEUP;
    /* The map and a race's sheet or overview need the space. */
    bool is_hidden = layout->hides_top_left || cards->assist.shows_map ||
                     cards->race.layout == LAYOUT_BOARDS ||
                     (is_small && !has_lineup && race_has_sheet(&cards->race));
    bool was_folded = cards->rules.is_folded;
    Rect bounds = top_left_bounds(layout, !was_folded);
    /* A low window has no height to spare for notes, so they get a part of the top row. */
    if (was_folded && ui_is_low(ui) && layout->ctx->host->scene->kind->turn_based)
        bounds.width = fmax(bounds.width - MIN_NOTE_WIDTH_IN_ROW - GAP, CONTROL_HEIGHT);
    if (cards->had_tools && !ui_is_narrow(ui)) bounds.height *= MAP_SHARE;
    HiddenWidgets hidden = hide_widgets_if(ui, is_hidden);
    Rect frame = rules_card(&cards->rules, layout->ctx, bounds, has_lineup);
    show_widgets_again(ui, hidden);
    ui->is_unsettled |= cards->rules.is_folded != was_folded;
    if (!is_hidden) hang_at_left(layout, frame);
}

static void show_map(Layout *layout) {
    Ui *ui = layout->ctx->ui;
    if (!layout->cards->assist.shows_map || layout->hides_top_left) return;
    bool is_upright = ui_is_upright(ui);
    Rect frame = is_upright ? beneath_corners(layout) : top_left_bounds(layout, true);
    if (is_upright || !ui_is_low(ui)) frame.height = round(frame.height * MAP_SHARE);
    if (!is_upright)
        frame.width = fmin(fmin(frame.width, MAX_MAP_WIDTH), round(layout->bounds.width * 0.55));
    hang_at_left(layout, assist_map(&layout->cards->assist, layout->ctx, frame));
}

/* One row has the buttons for the people, for pointing and for a race. The standings go above it
 * while they are a list. */
static void show_people(Layout *layout) {
    GameCards *cards = layout->cards;
    ScreenContext *ctx = layout->ctx;
    Rect bounds = between_corners(layout);
    if (bounds.width < MIN_PEOPLE_WIDTH) bounds = beneath_corners(layout);
    bool is_in_top_row = cards->race.layout == LAYOUT_BOARDS && !ui_is_narrow(ctx->ui);
    if (is_in_top_row) bounds = top_left_bounds(layout, false);
    Rect list = race_standings(&cards->race, ctx, bounds);
    hang_at_right(layout, list);
    bounds = below(bounds, list);

    PeopleFrames people = people_show(&cards->people, ctx, bounds);
    hang_at_right(layout, people.buttons);
    hang_at_right(layout, people.card);
    bounds = before(bounds, people.buttons);
    Rect point = cards->race.layout == LAYOUT_GAME ? markers_button(&cards->markers, ctx, bounds)
                                                   : (Rect){0};
    hang_at_right(layout, point);
    hang_at_right(layout, race_button(&cards->race, ctx, before(bounds, point)));
    hang_at_right(layout, pupil_controls(ctx, before(bounds, point)));
    if (is_in_top_row) layout->row = before(layout->row, layout->right);
}

static void show_banner(Layout *layout) {
    Rect bounds = ui_is_narrow(layout->ctx->ui) ? beneath_corners(layout) : between_corners(layout);
    const ClientRoom *room = layout->ctx->room;
    if ((room->is_class_game || room->knocks.count > 0) && bounds.width < MIN_NOTE_WIDTH_IN_ROW)
        bounds = under_right_corner(layout);
    bounds.height *= 0.6;
    Rect frame = banner_show(layout->ctx, bounds);
    layout->free = below(layout->free, frame);
    layout->is_crowded |= has_area(frame);
}

/* The bottom. */

static void show_action_bar(Layout *layout) {
    GameCards *cards = layout->cards;
    ScreenContext *ctx = layout->ctx;
    HiddenWidgets hidden =
        hide_widgets_if(ctx->ui, layout->hides_buttons || layout->is_paused || cards->end.is_shown);
    action_bar(&cards->assist, ctx, layout->bar, assist_note_has_button(ctx));
    show_widgets_again(ctx->ui, hidden);
    /* The game is not paused, so the server will refuse this step and say why. */
    if (!room_is_paused(ctx) && !current_race(ctx) && ui_command(ctx->ui, BIND_LATER))
        session_command_type(ctx->session, MSG_STEP);
}

static void show_end_card(Layout *layout) {
    GameCards *cards = layout->cards;
    Rect bounds = beneath_corners(layout);
    double bottom = layout->is_paused ? layout->bar.y - GAP : bottom_of(layout->bounds);
    double least = ui_is_small(layout->ctx->ui) ? MIN_SMALL_END_HEIGHT : MIN_END_HEIGHT;
    if (bottom - bounds.y < least) bounds = between_corners(layout);
    bounds.height = bottom - bounds.y;
    Rect frame = end_card_show(&cards->end, &cards->assist, layout->dialogs, layout->ctx, bounds);
    layout->free = above(layout->free, frame);
}

/* The panels and the notes. */

/* A panel that has just appeared gets the space of the rules. */
static void note_panel(Layout *layout, bool *was_shown, bool is_shown) {
    layout->cards->rules.is_folded |= is_shown && !*was_shown;
    layout->ctx->ui->is_unsettled |= is_shown != *was_shown;
    *was_shown = is_shown;
}

static void cut_out_panel(Layout *layout, Rect frame, bool is_at_left) {
    if (!has_area(frame)) return;
    if (ui_is_narrow(layout->ctx->ui)) {
        layout->free = above(layout->free, frame);
        layout->overlaid = 0;
        layout->is_crowded = true;
    } else {
        layout->free = is_at_left ? after(layout->free, frame) : before(layout->free, frame);
    }
}

static void show_tools(Layout *layout) {
    GameCards *cards = layout->cards;
    Ui *ui = layout->ctx->ui;
    Rect bounds = ui_is_narrow(ui) ? beneath_corners(layout) : below(layout->free, layout->left);
    Rect frame = tools_show(&cards->tools, layout->ctx, bounds);
    cut_out_panel(layout, frame, true);
    note_panel(layout, &cards->had_tools, has_area(frame));
}

static void show_view_panel(Layout *layout) {
    GameCards *cards = layout->cards;
    Ui *ui = layout->ctx->ui;
    size_t tab_stops = ui->tab_order.count;
    bool is_hidden = cards->end.is_shown || (ui_is_narrow(ui) && cards->had_tools);
    Rect bounds = ui_is_narrow(ui) ? beneath_corners(layout) : below(layout->free, layout->right);
    if (rects_overlap(bounds, layout->left)) bounds = after(bounds, layout->left);
    HiddenWidgets hidden = hide_widgets_if(ui, is_hidden);
    Rect frame = view_panel(layout->ctx, bounds, true);
    show_widgets_again(ui, hidden);
    if (!ui->is_disabled) cards->panel_controls = ui->tab_order.count - tab_stops;
    if (is_hidden) return;
    cut_out_panel(layout, frame, false);
    note_panel(layout, &cards->had_bottom_panel, has_area(frame) && ui_is_narrow(ui));
}

/* In an upright window a note goes above the bottom row, or beside a stick that has no jump button.
 * Otherwise it goes at the top: in the top row if that has space. */
static NotePlace note_place(const Layout *layout) {
    Rect row = layout->row, bounds = layout->bounds;
    bool is_upright = ui_is_upright(layout->ctx->ui);
    if (is_upright && layout->overlaid > STICK_HEIGHT &&
        !layout->ctx->host->view->uses_mouse_look) {
        Rect strip = rect_cut_bottom(&bounds, STICK_HEIGHT, 0);
        rect_cut_left(&strip, STICK_HEIGHT, GAP);
        return (NotePlace){strip, ANCHOR_BOTTOM};
    }
    if (is_upright) return (NotePlace){layout->free, ANCHOR_BOTTOM};
    bool fits_row = row.width >= MIN_NOTE_WIDTH_IN_ROW && layout->free.y <= bottom_of(row) + GAP;
    Rect area = fits_row ? row : between_corners(layout);
    if (fits_row && has_area(layout->right)) area = before(area, layout->right);
    double middle = bounds.x + bounds.width / 2;
    double half = fmin(middle - area.x, right_of(area) - middle);
    if (2 * half >= MIN_NOTE_WIDTH_IN_ROW + CONTROL_HEIGHT)
        area = (Rect){middle - half, area.y, 2 * half, area.height};
    return (NotePlace){area, ANCHOR_TOP};
}

/* The space for a note is kept clear even while there is none, so that the scene keeps still. */
static void keep_clear(Layout *layout, NotePlace place, Rect hint) {
    const ScreenContext *ctx = layout->ctx;
    if (layout->cards->end.is_shown || layout->overlaid > 0 ||
        (layout->is_crowded && !has_area(hint)))
        return;
    double height = !ctx->host->scene->kind->turn_based ? TIP_HEIGHT
                    : ui_is_narrow(ctx->ui)             ? NARROW_HINT_HEIGHT
                                                        : HINT_HEIGHT;
    height = fmax(height, hint.height);
    layout->free = place.anchor == ANCHOR_TOP
                       ? below(layout->free, rect_cut_top(&place.bounds, height, 0))
                       : above(layout->free, rect_cut_bottom(&place.bounds, height, 0));
}

static void show_note(Layout *layout) {
    GameCards *cards = layout->cards;
    ScreenContext *ctx = layout->ctx;
    Ui *ui = ctx->ui;
    NotePlace place = note_place(layout);
    bool fits = place.bounds.width >= MIN_NOTE_WIDTH;
    ui->section = SECTION_NEWS;
    if (!fits || cards->race.layout != LAYOUT_GAME) {
        if (!ui->is_disabled) error_over_dialog(ctx);
        if (cards->race.layout != LAYOUT_GAME) return;
    }
    bool has_error = fits && has_area(error_note(ctx, place));
    HiddenWidgets hidden = hide_widgets_if(ui, has_error);
    Rect hint = assist_note(&cards->assist, ctx, place);
    show_widgets_again(ui, hidden);
    keep_clear(layout, place, hint);
    if (has_error || has_area(hint) || layout->is_crowded) return;
    if (fits && has_area(tip_note(ui, markers_prompt(&cards->markers, ui), place))) return;
    bool wants_lock =
        ctx->host->view->uses_mouse_look && !ui->lock.is_on && ui->device == DEVICE_KEYBOARD;
    if (fits && !wants_lock && has_area(tip_note(ui, tips_take_text(&cards->tips, ctx), place)))
        return;
    if (cards->end.is_shown) return;
    mouse_lock_prompt(&cards->mouse_lock, ctx, place.bounds.x + place.bounds.width / 2,
                      place.anchor == ANCHOR_TOP ? place.bounds.y + CONTROL_HEIGHT - GAP
                                                 : bottom_of(place.bounds));
}

static Rect open_part(const Layout *layout, Rect area) {
    return open_space_between(layout->ctx->ui, area.x - GAP, area.y - GAP, right_of(area) + GAP,
                              bottom_of(area) + layout->overlaid + GAP);
}

static void show_race_sheet(Layout *layout) {
    Rect bounds =
        ui_is_upright(layout->ctx->ui) ? beneath_corners(layout) : between_corners(layout);
    cut_out_sheet(layout, race_sheet(&layout->cards->race, layout->ctx, bounds));
}

static Rect show_watch_bar(Layout *layout) {
    WatchChoice choice;
    Rect frame = watch_bar(layout->ctx, layout->bounds, &choice);
    if (choice == WATCH_GO_BACK)
        game_dialogs_request_exit(layout->dialogs, layout->ctx, EXIT_LEAVE);
    if (choice == WATCH_SEND_HINT) {
        layout->dialogs->open = DIALOG_HINT;
        layout->dialogs->hint = (HintDialog){0};
        ui_focus(layout->ctx->ui, layout->ctx->ui->device == DEVICE_TOUCH ? NULL : HINT_FIELD_ID);
    }
    return frame;
}

/* A spectator's controls take the place of the bottom row, and the other cards go above them. */
static void cut_out_bar(Layout *layout, Rect frame) {
    Rect bounds = layout->bounds;
    if (!has_area(frame)) return;
    layout->bounds = above(bounds, frame);
    layout->bar.y -= bounds.height - layout->bounds.height;
    layout->free = above(layout->free, layout->is_paused ? layout->bar : frame);
    layout->overlaid = 0;
}

void game_cards_show(GameCards *cards, GameDialogs *dialogs, ScreenContext *ctx) {
    Layout layout = layout_begin(cards, dialogs, ctx);
    show_menu_and_score(&layout);
    cut_out_bar(&layout, show_watch_bar(&layout));
    show_rules(&layout);
    show_race_sheet(&layout);
    cut_out_bar(&layout, race_follow_bar(&cards->race, ctx, layout.bounds));
    show_people(&layout);
    show_map(&layout);
    show_banner(&layout);
    if (cards->race.layout == LAYOUT_GAME) {
        show_action_bar(&layout);
        show_end_card(&layout);
        show_tools(&layout);
        show_view_panel(&layout);
    }
    bool has_step = !ctx->host->scene->kind->turn_based &&
                    (cards->panel_controls <= MAX_PANEL_CONTROLS_WITH_STEP || cards->had_tools);
    if (layout.is_paused && !race_has_sheet(&cards->race))
        pause_bar(ctx, layout.bar, has_step, &cards->step_repeat_ms);
    show_note(&layout);
    people_show_newest(&cards->people, ctx, under_right_corner(&layout));
    ctx->ui->section = SECTION_OTHER;
    if (cards->race.layout == LAYOUT_BOARDS)
        race_overview(&cards->race, ctx, layout.row, beneath_corners(&layout));
    Rect wide = beneath_corners(&layout), tall = between_corners(&layout);
    if (wide.height < MIN_SCENE_SIZE && tall.width >= MIN_SCENE_SIZE) wide = tall;
    ctx->host->open = (OpenSpace){open_part(&layout, wide), open_part(&layout, tall)};
}
