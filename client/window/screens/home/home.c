#include "client/window/screens/home/home.h"

#include "client/window/screens/shared/menu.h"
#include "common/catalog/catalog.h"
#include "common/kinds/crossing/generator/daily.h"
#include "common/kinds/crossing/generator/generator.h"
#include "common/text/unicode.h"

#include <inttypes.h>

enum { HOME_WIDTH = 400, LOW_HOME_WIDTH = 344, PLAY_HEIGHT = 64, PLAY_ICON = 28, STAR_SIZE = 24 };
enum { PUZZLE_HEIGHT = 52 };

/* What the main button starts. */
typedef struct {
    const char *scene, *title;
    bool is_unfinished;
} NextGame;

/* `scene` is played if the unfinished game no longer waits on the server. */
static NextGame next_game(ScreenContext *ctx) {
    const UnfinishedGame *unfinished = &ctx->progress->known.unfinished;
    bool is_unfinished = unfinished->title[0];
    if (is_unfinished && unfinished->scene[0])
        return (NextGame){unfinished->scene, translate_scene_text(unfinished->title), true};
    const Scene *scene = scene_picker_next_unsolved(ctx->picker);
    const char *title = is_unfinished ? translate_scene_text(unfinished->title)
                        : scene       ? translate_scene_text(scene->title)
                                      : _("A new hard puzzle");
    return (NextGame){scene ? scene->id : difficulty_names[DIFFICULTY_HARD], title, is_unfinished};
}

static HomeChoice play(const char *scene, bool resumes) {
    HomeChoice choice = {HOME_PLAY, .resumes = resumes};
    text_copy(choice.scene.name, sizeof choice.scene.name, scene);
    return choice;
}

static void star_total(Ui *ui, Rect row, const SolvedList *solved) {
    size_t stars = 0;
    for (size_t i = 0; i < solved->count; i++) stars += (size_t)solved->items[i].stars;
    Rect area = row;
    ui->section = SECTION_SCENE;
    label_at_right(ui, &row, GAP / 2.0, FORMAT("%zu", stars),
                   bold_style(TEXT_HEADING, COLOUR_TEXT));
    ui->section = SECTION_OTHER;
    Rect star = rect_centred(rect_cut_right(&row, STAR_SIZE, 0), STAR_SIZE, STAR_SIZE);
    ui_shape(ui, (Shape2d){star, GOLD, .form = FORM_STAR});
    rect_cut_left(&area, row.width, 0);
    ui_describe(ui, (Widget){WIDGET_TEXT, area,
                             .label = FORMAT(ngettext("%zu star", "%zu stars", stars), stars)});
}

static void title_rows(ScreenContext *ctx, Card *card) {
    Ui *ui = ctx->ui;
    const SolvedList *solved = &ctx->progress->known.solved;
    TextStyle style = heading_style(TEXT_TITLE, COLOUR_ACCENT);
    Rect row = rect_cut_top(&card->rest, ui_measure(ui, "Ferry", style, 0).height, 0);
    ui_text(ui, row, "Ferry", style);
    if (solved->count > 0) star_total(ui, row, solved);
    size_t count = solved->count;
    if (!ui_is_low(ui))
        card_text(ui, card,
                  count > 0
                      ? FORMAT(ngettext("%zu puzzle solved", "%zu puzzles solved", count), count)
                      : _("Puzzles to solve alone or together"),
                  dim_style(TEXT_BODY, 2));
    rect_cut_top(&card->rest, 0, ui_is_low(ui) ? GAP / 2.0 : GAP * 1.5);
}

static bool play_button(Ui *ui, Card *card, const char *label, const char *title) {
    TextStyle large = bold_style(TEXT_HEADING, WHITE),
              small = {TEXT_SMALL, WHITE, .lines = MAX_LINES};
    double indent = PADDING + PLAY_ICON + GAP * 1.5, width = card->rest.width - indent - GAP;
    double words =
        ui_measure(ui, label, large, 0).height + ui_measure(ui, title, small, width).height;
    Rect box = card_row(card, fmax(PLAY_HEIGHT + (ui_is_low(ui) ? 0 : GAP), words + GAP));
    bool is_hovered = ui_is_hovered(ui, box) && ui->device != DEVICE_TOUCH;
    ui_box(ui, box, is_hovered ? COLOUR_ACCENT_HOVER : COLOUR_ACCENT, CORNER_RADIUS);
    icon_draw(ui, ICON_PLAY, (Rect){box.x + PADDING, box.y, PLAY_ICON, box.height}, WHITE);
    Rect text = {box.x + indent, box.y + (box.height - words) / 2, width, words};
    text.y += ui_text(ui, text, label, large);
    ui_text(ui, text, title, small);
    return control_is_pressed(
        ui, (Widget){WIDGET_BUTTON, box, HOME_PLAY_ID, .label = FORMAT("%s: %s", label, title)});
}

static HomeChoice solo_rows(ScreenContext *ctx, Card *card) {
    Ui *ui = ctx->ui;
    HomeChoice choice = {0};
    NextGame next = next_game(ctx);
    bool is_new = !next.is_unfinished && ctx->progress->known.solved.count == 0;
    if (play_button(ui, card, is_new ? C_("start screen", "Play") : _("Continue"), next.title))
        choice = play(next.scene, next.is_unfinished);
    Rect row = card_row(card, ui_is_low(ui) ? CONTROL_HEIGHT : PUZZLE_HEIGHT);
    bool is_done = progress_stars(ctx->progress, DAILY_ID) > 0;
    Button daily = {"daily", _("Daily puzzle"),
                    .spoken = is_done ? _("Daily puzzle, solved") : NULL,
                    .icon = is_done ? ICON_CHECK : ICON_CALENDAR};
    if (button(ui, rect_cut_left(&row, (row.width - GAP) / 2, GAP), daily))
        choice = play(DAILY_ID, false);
    if (button(ui, row,
               (Button){"classic", .label = translate_scene_text(ctx->host->backdrop->title)}))
        choice = play(DEFAULT_SCENE, false);
    return choice;
}

static HomeAction together_row(Ui *ui, Card *card) {
    Rect row = card_row(card, ui_is_low(ui) ? CONTROL_HEIGHT : PUZZLE_HEIGHT);
    if (platform_is_browser())
        return button(ui, row, (Button){"join", _("Join or invite friends"), .icon = ICON_PEOPLE})
                   ? HOME_JOIN
                   : HOME_NOTHING;
    bool joins = button(ui, rect_cut_left(&row, (row.width - GAP) / 2, GAP),
                        (Button){"join", _("Join"), .icon = ICON_PEOPLE});
    bool hosts = button(ui, row, (Button){"host", _("Host"), .icon = ICON_HOME});
    return joins ? HOME_JOIN : hosts ? HOME_HOST : HOME_NOTHING;
}

static void maker_button(ScreenContext *ctx, Rect box, ButtonLook look) {
    if (!button(ctx->ui, box,
                (Button){"make", _("Make a puzzle"), .icon = ICON_PENCIL, .look = look}))
        return;
    session_set_error(ctx->session, NULL);
    ctx->shows_maker = true;
}

/* Returns true if the user wants to teach. */
static bool last_row(ScreenContext *ctx, Card *card) {
    Rect row = rect_cut_top(&card->rest, CONTROL_HEIGHT, GAP / 2.0);
    Button gallery = {"scenes", _("All puzzles"), .icon = ICON_BOARDS, .look = LOOK_QUIET};
    if (button(ctx->ui, rect_cut_left(&row, (row.width - GAP) / 2, GAP), gallery) &&
        !scene_picker_open(ctx->picker, ""))
        scene_picker_close(ctx->picker);
    return button(ctx->ui, row, (Button){"teach", _("Teach a class"), .look = LOOK_QUIET});
}

static bool corner_button(Ui *ui, Rect *row, Button spec) {
    spec.look = LOOK_ROUND_ICON;
    return button(ui, rect_cut_left(row, CONTROL_HEIGHT, GAP), spec);
}

static void corner_buttons(ScreenContext *ctx, const PersonalBests *bests) {
    Ui *ui = ctx->ui;
    bool has_records = bests->count > 0, can_quit = !platform_is_browser();
    Rect bounds = ui_bounds(ui), top = rect_cut_top(&bounds, CONTROL_HEIGHT, 0);
    Rect row = rect_cut_right(&top, (2 + has_records + can_quit) * (CONTROL_HEIGHT + GAP) - GAP, 0);
    /* A low window's card has no room for this. */
    if (ui_is_low(ui))
        maker_button(ctx, (Rect){row.x - CONTROL_HEIGHT - GAP, row.y, CONTROL_HEIGHT, row.height},
                     LOOK_ROUND_ICON);
    if (has_records &&
        corner_button(ui, &row,
                      (Button){"records", _("Records"), .key = BIND_RECORDS, .icon = ICON_RECORDS}))
        scene_picker_open_leaderboard(ctx->picker, bests->items[0].scene);
    if (corner_button(ui, &row, (Button){"help", _("Help"), .key = BIND_HELP, .icon = ICON_HELP}))
        ctx->overlays->shows_guide = true;
    if (corner_button(
            ui, &row,
            (Button){"settings", _("Settings"), .key = BIND_SETTINGS, .icon = ICON_SETTINGS}))
        overlays_open_settings(ctx->overlays, SETTINGS_GENERAL);
    if (can_quit && corner_button(ui, &row, (Button){"quit", _("Quit"), .icon = ICON_LEAVE}))
        ctx->wants_to_quit = true;
}

static void notice_rows(ScreenContext *ctx, Card *card) {
    const ClientSession *session = ctx->session;
    bool is_connected = session->kind != SESSION_NONE;
    menu_error(ctx, card);
    if (is_connected && session->client.phase == CLIENT_RECONNECTING)
        menu_notice(ctx->ui, card, _("Reconnecting…"), COLOUR_ACCENT);
    if (is_connected && session->notice[0])
        menu_notice(ctx->ui, card, session->notice, COLOUR_ACCENT);
    if (ctx->progress->error.reason[0])
        menu_notice(ctx->ui, card, progress_error_text(ctx->progress).text, COLOUR_BAD);
}

static HomeChoice follow_made_puzzle(ScreenContext *ctx) {
    static const HomeAction actions[] = {
        [MADE_FOR_PLAY] = HOME_PLAY, [MADE_FOR_ROOM] = HOME_HOST, [MADE_FOR_CLASS] = HOME_TEACH};
    MadePuzzle *made = &ctx->made;
    ctx->ui->is_unsettled = true;
    if (made->has_left_home) {
        *made = (MadePuzzle){0};
        ctx->shows_maker = true;
        return (HomeChoice){0};
    }
    made->has_left_home = true;
    return (HomeChoice){actions[made->use], .scene = made->choice};
}

HomeChoice home_show(ScreenContext *ctx, const PersonalBests *bests) {
    Ui *ui = ctx->ui;
    if (ctx->made.use) return follow_made_puzzle(ctx);
    Rect bounds = ui_bounds(ui);
    if (ui_is_upright(ui)) rect_cut_top(&bounds, CONTROL_HEIGHT, GAP);
    Card card = menu_card_begin(ui, FORMAT("home %" PRIu64, ctx->session->error_ms), bounds,
                                ui_is_low(ui) ? LOW_HOME_WIDTH : HOME_WIDTH);
    card.rest.y -= GAP;
    card_scroll_begin(ui, &card);
    title_rows(ctx, &card);
    notice_rows(ctx, &card);
    HomeChoice choice = solo_rows(ctx, &card);
    HomeAction together = together_row(ui, &card);
    if (together != HOME_NOTHING) choice.action = together;
    if (!ui_is_low(ui)) maker_button(ctx, card_row(&card, CONTROL_HEIGHT), LOOK_PLAIN);
    if (last_row(ctx, &card)) choice.action = HOME_TEACH;
    card_scroll_end(ui, &card);
    card.rest.y -= GAP / 2.0;
    menu_card_end(ctx, &card);
    corner_buttons(ctx, bests);
    if (scene_picker_show(ctx->picker, &choice.scene)) choice.action = HOME_PLAY;
    return choice;
}
