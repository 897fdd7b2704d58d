#include "client/window/screens/game/dialogs/dialogs.h"

#include "client/window/screens/game/dialogs/invite_dialog.h"
#include "client/window/screens/game/dialogs/kicks_dialog.h"
#include "client/window/screens/game/race/race.h"

enum { CONFIRM_WIDTH = 420, CONFIRM_HEIGHT = 230, MENU_WIDTH = 320, MENU_ITEM_HEIGHT = 38 };
enum { HEIGHT_AROUND_ITEMS = 80, USUAL_ITEMS = 7 };
enum { DIALOG_WIDTH = 460, HEIGHT_AROUND_RULES = 420, RULES_LINE = 19, MAX_BODY_LINES = 14 };
enum { PEOPLE_WIDTH = 560, PEOPLE_ROW = 30, MAX_PEOPLE_ROWS = 8 };
enum { ROOM_WIDTH = 520, ROOM_ROW = 22, INDENT = 28 };

/* Each dialog's function begins a card, and game_dialogs_show adds the last row and ends it. */

/* `answer` labels the button that sends the action. With no action, it confirms the exit. */
static Card confirm_dialog(GameDialogs *dialogs, ScreenContext *ctx, const char *title,
                           const char *text, const char *answer, const Message *action) {
    Card card = dialog_begin(ctx->ui, (DialogDef){title, CONFIRM_WIDTH, .is_question = true});
    card_text(ctx->ui, &card, text, plain_style(TEXT_BODY, 4));
    card_row(&card, 0);
    if (button(ctx->ui, card_row(&card, CONTROL_HEIGHT),
               (Button){"confirm", answer, true, .key = BIND_CONFIRM})) {
        if (action) session_command(ctx->session, action);
        if (!action) dialogs->confirmed_exit = dialogs->asked_exit;
        dialogs->open = DIALOG_NONE;
    }
    return card;
}

static Card confirm_round_dialog(GameDialogs *dialogs, ScreenContext *ctx) {
    if (dialogs->open == DIALOG_GIVE_UP)
        return confirm_dialog(dialogs, ctx, _("Give up this round?"),
                              _("If you watch now, you cannot race again until the next."),
                              _("Give up and watch"), &(Message){MSG_SPECTATE, .spectate = {true}});
    const char *text = FORMAT(_("With %zu still racing, it cannot be taken up again."),
                              race_count_racing(&ctx->room->race));
    return confirm_dialog(dialogs, ctx, _("End this round?"), text, _("End the round"),
                          &(Message){.type = MSG_FINISH});
}

bool game_dialogs_confirms_round(const GameDialogs *dialogs) {
    return dialogs->open == DIALOG_END_ROUND || dialogs->open == DIALOG_GIVE_UP;
}

static Card confirm_exit_dialog(GameDialogs *dialogs, ScreenContext *ctx) {
    ExitWarning warning = exit_warning(ctx->session, dialogs->asked_exit);
    return confirm_dialog(dialogs, ctx, warning.title, warning.text, warning.answer, NULL);
}

void game_dialogs_request_exit(GameDialogs *dialogs, ScreenContext *ctx, GameExit exit) {
    if (exit_warning(ctx->session, exit).title) {
        dialogs->open = DIALOG_EXIT;
        dialogs->asked_exit = exit;
        ui_focus(ctx->ui, NULL);
    } else {
        dialogs->confirmed_exit = exit;
    }
}

void game_dialogs_finish_exit(GameDialogs *dialogs, ScreenContext *ctx) {
    GameExit exit = dialogs->confirmed_exit;
    dialogs->confirmed_exit = EXIT_NONE;
    if (exit == EXIT_RESTART) session_command_type(ctx->session, MSG_RESTART);
    if (exit == EXIT_CHANGE_SCENE) scene_picker_play(ctx->picker, &dialogs->scene);
    if (exit == EXIT_LEAVE) session_leave_room(ctx->session);
    ctx->wants_to_quit |= exit == EXIT_QUIT;
}

/* The owner's list of people, for kicking a member or handing the room over. */

/* Indexes the members other than you. Returns NULL past the last. */
static const ClientMember *other_member(const ClientRoom *room, size_t position) {
    for (size_t i = 0; i < room->members.count; i++)
        if (room->members.items[i].id != room->you && position-- == 0)
            return &room->members.items[i];
    return NULL;
}

void game_dialogs_open_people(GameDialogs *dialogs, ScreenContext *ctx, uint32_t member) {
    dialogs->open = DIALOG_PEOPLE;
    dialogs->people = (PeopleDialog){.picked = member};
    for (size_t i = 0; other_member(ctx->room, i); i++)
        if (other_member(ctx->room, i)->id == member) dialogs->people.first_row = i;
}

static void member_row(GameDialogs *dialogs, Ui *ui, Rect row, const ClientMember *member) {
    PeopleDialog *list = &dialogs->people;
    Button kick = {.id = FORMAT("kick %s", member->name), _("Kick")};
    Button hand_over = {.id = FORMAT("hand over %s", member->name), _("Make owner")};
    if (button(ui, rect_cut_right(&row, 70, GAP), kick))
        *list = (PeopleDialog){list->first_row, member->id, CONFIRM_KICK};
    Rect box = rect_cut_right(&row, 124, GAP);
    if (!member->away && button(ui, box, hand_over))
        *list = (PeopleDialog){list->first_row, member->id, CONFIRM_HAND_OVER};
    ui_label(ui, rect_cut_right(&row, 70, GAP),
             member->away                  ? _("away")
             : member->part == PART_PLAYER ? _("playing")
                                           : _("watching"),
             dim_style(TEXT_SMALL, 1));
    bool is_picked = member->id == list->picked;
    ui_label(ui, row, member->name,
             (TextStyle){TEXT_BODY, is_picked ? COLOUR_ACCENT : COLOUR_TEXT, .bold = is_picked});
}

static Card confirm_member_dialog(GameDialogs *dialogs, ScreenContext *ctx,
                                  const ClientMember *member) {
    if (dialogs->people.confirming == CONFIRM_KICK) {
        const char *text =
            FORMAT(_("%s will not be able to come back unless you let them."), member->name);
        return confirm_dialog(dialogs, ctx, _("Kick them out?"), text, _("Kick"),
                              &(Message){MSG_KICK, .kick = {member->id}});
    }
    const char *text =
        FORMAT(_("%s will own the room, and only they can give it back."), member->name);
    return confirm_dialog(dialogs, ctx, _("Hand the room over?"), text, _("Hand over"),
                          &(Message){MSG_HAND_OVER, .hand_over = {member->id}});
}

static bool is_confirming_member(const GameDialogs *dialogs, const ScreenContext *ctx) {
    const PeopleDialog *list = &dialogs->people;
    return dialogs->open == DIALOG_PEOPLE && list->confirming != CONFIRM_NOTHING &&
           client_room_find_member(ctx->room, list->picked);
}

static Card people_dialog(GameDialogs *dialogs, ScreenContext *ctx) {
    const ClientRoom *room = ctx->room;
    PeopleDialog *list = &dialogs->people;
    if (is_confirming_member(dialogs, ctx))
        return confirm_member_dialog(dialogs, ctx, client_room_find_member(room, list->picked));

    size_t count = room->members.count - 1,
           shown = count < MAX_PEOPLE_ROWS ? count : MAX_PEOPLE_ROWS;
    double height = (double)shown * (PEOPLE_ROW + GAP);
    Card card = dialog_begin(ctx->ui, (DialogDef){_("People"), PEOPLE_WIDTH, .is_question = true});
    if (count == 0) card_text(ctx->ui, &card, _("Nobody else is here."), dim_style(TEXT_SMALL, 1));
    Rect area = card_row(&card, height);
    scroll_rows(ctx->ui, area, &list->first_row, shown, count);
    for (size_t i = 0; i < shown; i++)
        member_row(dialogs, ctx->ui, rect_cut_top(&area, PEOPLE_ROW, GAP),
                   other_member(room, list->first_row + i));
    Rect row = card_row(&card, PEOPLE_ROW);
    if (button(ctx->ui, rect_cut_left(&row, 150, GAP), (Button){.id = "kicks", _("Kicked out…")})) {
        dialogs->open = DIALOG_KICKS;
        kicks_dialog_open(ctx);
    }
    return card;
}

/* The owner's room settings. A checkbox changes only when the server confirms the change. */

static SwitchChange switch_row(Ui *ui, Card *card, const char *id, const char *label,
                               const char *description, bool is_on) {
    bool wanted = is_on;
    checkbox(ui, rect_cut_top(&card->rest, ROOM_ROW, 0), id, label, &wanted);
    Rect beneath = card_row(card, 20);
    rect_cut_left(&beneath, INDENT, 0);
    ui_text(ui, beneath, description, dim_style(TEXT_SMALL, 2));
    return wanted == is_on ? SWITCH_SAME : wanted ? SWITCH_ON : SWITCH_OFF;
}

static void lock_rows(GameDialogs *dialogs, ScreenContext *ctx, Card *card) {
    Ui *ui = ctx->ui;
    Card beside = *card;
    Rect box = rect_cut_right(&beside.rest, 110, GAP);
    SwitchChange change = switch_row(ui, &beside, "lock room", _("Lock the room"),
                                     _("Only those who are here now can come back in."),
                                     ctx->room->permissions.locked);
    card->rest.y = beside.rest.y;
    if (change != SWITCH_SAME)
        session_command(ctx->session, &(Message){MSG_LOCK, .lock = {change == SWITCH_ON}});
    if (button(ui, rect_cut_top(&box, CONTROL_HEIGHT, 0), (Button){.id = "people", _("People…")}))
        game_dialogs_open_people(dialogs, ctx, 0);
}

static void export_rows(ScreenContext *ctx, Card *card) {
    const CsvExport *last_export = &ctx->session->last_export;
    Rect row = card_row(card, CONTROL_HEIGHT);
    if (button(ctx->ui, rect_cut_left(&row, 200, 12),
               (Button){.id = "export", _("Export results as CSV")}))
        session_export_results(ctx->session);
    ui_label(ctx->ui, row, _("A row for each racer of each round."), dim_style(TEXT_SMALL, 2));
    if (last_export->outcome[0])
        card_text(ctx->ui, card, last_export->outcome,
                  (TextStyle){TEXT_SMALL, last_export->is_saved ? COLOUR_GOOD : COLOUR_BAD, true,
                              .lines = 4});
}

static Card room_settings_dialog(GameDialogs *dialogs, ScreenContext *ctx) {
    const RoomPermissions *permissions = &ctx->room->permissions;
    bool is_race = ctx->room->mode == MODE_RACE;
    Card card =
        dialog_begin(ctx->ui, (DialogDef){_("Room settings"), ROOM_WIDTH, .is_question = true});
    Message change = {.type = MSG_ALLOW};
    change.allow.chat = switch_row(ctx->ui, &card, "allow chat", _("Chat"),
                                   _("When it is off, only you can write."), permissions->chat);
    change.allow.hints =
        switch_row(ctx->ui, &card, "allow hints", _("Hints"),
                   _("Also the map, the review and “Show me”."), permissions->hints);
    change.allow.undo = switch_row(ctx->ui, &card, "allow undo", _("Undo"),
                                   _("Any help marks a game as assisted."), permissions->undo);
    if (is_race)
        change.allow.boards =
            switch_row(ctx->ui, &card, "allow boards", _("Boards for other spectators"),
                       _("When it is off, they see only the standings."), permissions->boards);
    change.allow.keep =
        switch_row(ctx->ui, &card, "keep room", _("Keep the room while I am away"),
                   _("It stays open, and nobody else becomes its owner."), permissions->keep);
    if (change.allow.chat || change.allow.hints || change.allow.undo || change.allow.boards ||
        change.allow.keep)
        session_command(ctx->session, &change);
    lock_rows(dialogs, ctx, &card);
    if (is_race) export_rows(ctx, &card);
    return card;
}

/* The menu. */

void game_dialogs_open_menu(GameDialogs *dialogs, ScreenContext *ctx) {
    const ClientGame *game = ctx->frame->game;
    dialogs->open = DIALOG_MENU;
    ui_focus(ctx->ui, "resume");
    if (!session_is_solo(ctx->session) || current_race(ctx) || game->status != STATUS_PLAYING)
        return;
    session_command_type(ctx->session, MSG_PAUSE);
    dialogs->paused_epoch = game->epoch;
}

static void resume_game(GameDialogs *dialogs, ScreenContext *ctx) {
    const ClientGame *game = ctx->frame->game;
    if (dialogs->paused_epoch && dialogs->paused_epoch == game->epoch &&
        game->status <= STATUS_PAUSED)
        session_command_type(ctx->session, MSG_RESUME);
    dialogs->paused_epoch = 0;
}

bool game_dialogs_any_open(const GameDialogs *dialogs, const ScreenContext *ctx) {
    return dialogs->open != DIALOG_NONE || scene_picker_page(ctx->picker) != PICKER_CLOSED ||
           overlays_are_open(ctx->overlays);
}

void game_dialogs_update_pause(GameDialogs *dialogs, ScreenContext *ctx) {
    if (game_dialogs_any_open(dialogs, ctx)) return;
    resume_game(dialogs, ctx);
    if (ui_has_focus(ctx->ui, "resume")) ui_focus(ctx->ui, NULL);
}

/* Pressing any item closes the menu. */
static bool menu_item(GameDialogs *dialogs, Ui *ui, Card *card, Button spec) {
    if (!button(ui, card_row(card, MENU_ITEM_HEIGHT), spec)) return false;
    dialogs->open = DIALOG_NONE;
    ui_focus(ui, NULL);
    return true;
}

static Card menu_dialog(GameDialogs *dialogs, ScreenContext *ctx) {
    bool is_shared = !session_is_solo(ctx->session),
         has_room_settings = is_shared && ctx->room->owner == ctx->room->you;
    bool has_quit = !platform_is_browser();
    Ui *ui = ctx->ui;
    Card card = dialog_begin(ui, (DialogDef){_("Menu"), MENU_WIDTH, .is_question = true});
    dialogs->chose_resume =
        menu_item(dialogs, ui, &card, (Button){"resume", _("Back to the game"), .primary = true});
    Button restart = restart_button(ctx);
    restart.primary = false;
    if (menu_item(dialogs, ui, &card, restart))
        game_dialogs_request_exit(dialogs, ctx, EXIT_RESTART);
    if (menu_item(dialogs, ui, &card, (Button){"scenes", _("Choose a scene"), .key = BIND_SCENES}))
        scene_picker_open(ctx->picker, ctx->room->scene->id);
    if (menu_item(dialogs, ui, &card, (Button){"help", _("Help"), .key = BIND_HELP}))
        dialogs->open = DIALOG_RULES;
    if (menu_item(dialogs, ui, &card, (Button){"records", _("Records"), .key = BIND_RECORDS}))
        scene_picker_open_leaderboard(ctx->picker, ctx->room->scene->id);
    if (is_shared && menu_item(dialogs, ui, &card, (Button){.id = "invite", _("Invite")}))
        dialogs->open = DIALOG_INVITE;
    if (has_room_settings &&
        menu_item(dialogs, ui, &card, (Button){"room", _("Room settings"), .key = BIND_ROOM}))
        dialogs->open = DIALOG_ROOM;
    if (menu_item(dialogs, ui, &card, (Button){"settings", _("Settings"), .key = BIND_SETTINGS}))
        overlays_open_settings(ctx->overlays, SETTINGS_GENERAL);
    if (menu_item(dialogs, ui, &card, (Button){.id = "leave", _("Leave")}))
        game_dialogs_request_exit(dialogs, ctx, EXIT_LEAVE);
    const char *quit =
        ctx->session->kind == SESSION_HOSTING ? _("Stop hosting and quit") : _("Quit");
    if (has_quit && menu_item(dialogs, ui, &card, (Button){.id = "quit", quit}))
        game_dialogs_request_exit(dialogs, ctx, EXIT_QUIT);
    return card;
}

/* The rules. */

static const char *const TOOL_KEYS =
    N_("{tune} tunes the scene, where it has parameters. {arrows} shows velocity and acceleration, "
       "{network} the network, and {grid} coordinates. {pause} pauses, and {later} then steps one "
       "tick. Enter chats.");

static const char *const ASSIST_KEYS =
    N_("{undo} or Ctrl+Z undoes a move, a loss or a restart, and {redo} or "
       "Ctrl+Y redoes a move. {hint} gives a hint, and {do_it} does what it "
       "says. {show} shows a solution, {map} opens the map, and {review} reviews "
       "a lost game. Any of these marks the game as assisted.");

static Card rules_dialog(GameDialogs *dialogs, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    const Scene *scene = ctx->room->scene;
    Buffer rules = {0};
    scene->kind->text->describe_rules(scene->spec, &rules);
    double width = DIALOG_WIDTH + 160;
    int lines = (int)clamp((ui->height - HEIGHT_AROUND_RULES) / RULES_LINE, 3, MAX_BODY_LINES);
    TextStyle style = plain_style(TEXT_BODY, lines), note = dim_style(TEXT_SMALL, 4);
    Card card = dialog_begin(
        ui, (DialogDef){translate_scene_text(scene->title), width, .is_question = true});
    if (scene->description[0]) card_text(ui, &card, translate_scene_text(scene->description), note);
    card_scroll_text(ui, &card, "all rules", buffer_text(&rules), style, &dialogs->first_rules_row);
    card_row(&card, 0);
    card_text(ui, &card, WITH_KEYS(ui, view_controls(ctx->host->view, ui->device)), note);
    if (ctx->host->scene->kind->turn_based)
        card_text(ui, &card, WITH_KEYS(ui, _(ASSIST_KEYS)), note);
    card_text(ui, &card, WITH_KEYS(ui, _(TOOL_KEYS)), note);
    card_text(ui, &card, menu_navigation_text(ui).text, note);
    buffer_free(&rules);
    return card;
}

static Card begin_open_dialog(GameDialogs *dialogs, ScreenContext *ctx) {
    if (dialogs->open == DIALOG_MENU) return menu_dialog(dialogs, ctx);
    if (dialogs->open == DIALOG_INVITE) return invite_dialog(ctx, &dialogs->is_invitation_copied);
    if (dialogs->open == DIALOG_RULES) return rules_dialog(dialogs, ctx);
    if (dialogs->open == DIALOG_ROOM) return room_settings_dialog(dialogs, ctx);
    if (dialogs->open == DIALOG_PEOPLE) return people_dialog(dialogs, ctx);
    if (dialogs->open == DIALOG_KICKS) return kicks_dialog(ctx, &dialogs->people.first_row);
    if (dialogs->open == DIALOG_EXIT) return confirm_exit_dialog(dialogs, ctx);
    return confirm_round_dialog(dialogs, ctx);
}

void game_dialogs_show(GameDialogs *dialogs, ScreenContext *ctx) {
    dialogs->chose_resume = false;
    bool is_for_owner = dialogs->open == DIALOG_ROOM || dialogs->open == DIALOG_PEOPLE ||
                        dialogs->open == DIALOG_KICKS;
    if (is_for_owner && ctx->room->owner != ctx->room->you) dialogs->open = DIALOG_NONE;
    /* The game or the round may have ended while the question was shown. */
    if (dialogs->open == DIALOG_EXIT && !exit_warning(ctx->session, dialogs->asked_exit).title)
        dialogs->open = DIALOG_NONE;
    dialogs->is_invitation_copied &= dialogs->open == DIALOG_INVITE;
    GameDialogId dialog = dialogs->open;
    if (dialog == DIALOG_NONE) return;
    Ui *ui = ctx->ui;
    bool is_confirming = dialog == DIALOG_EXIT || game_dialogs_confirms_round(dialogs) ||
                         is_confirming_member(dialogs, ctx);
    Card card = begin_open_dialog(dialogs, ctx);
    bool closes = ui_key(ui, KEY_ESCAPE) || (dialog == DIALOG_RULES && ui_command(ui, BIND_HELP));
    if (dialog != DIALOG_MENU) {
        card_row(&card, 0);
        Rect row = card_row(&card, CONTROL_HEIGHT);
        closes |= button(ui, rect_cut_right(&row, 110, GAP),
                         (Button){.id = "close", is_confirming ? _("Cancel") : _("Close")});
        if (dialog == DIALOG_RULES && button(ui, rect_cut_right(&row, 170, GAP),
                                             (Button){.id = "all keys", _("Keys and buttons")}))
            overlays_open_settings(ctx->overlays, SETTINGS_KEYS);
    }
    card_end(ui, &card);
    if (!closes) return;
    dialogs->open = DIALOG_NONE;
    ui_focus(ui, NULL);
}
