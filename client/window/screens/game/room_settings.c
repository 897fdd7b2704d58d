#include "client/window/screens/game/room_settings.h"

#include "client/window/screens/game/moderation_dialog.h"

enum { WIDTH = 520, ROW = 22, INDENT = 28, WIDE_BUTTON = 150 };

static const TextStyle ASIDE = {TEXT_SMALL, COLOUR_DIM, .lines = 2};

void room_settings_button(App *app, Rect box, bool is_narrow) {
    bool says_locked = app->session.client.room.permissions.locked && box.width >= WIDE_BUTTON;
    if (button(&app->ui, box,
               (Button){"room", says_locked ? _("Room (locked)") : _("Room"),
                        .key = is_narrow ? 0 : BIND_ROOM}) ||
        ui_command(&app->ui, BIND_ROOM))
        app->game.dialog = DIALOG_ROOM;
}

static SwitchChange setting(Ui *ui, Card *card, const char *id, const char *label,
                            const char *meaning, bool is_on) {
    bool wanted = is_on;
    checkbox(ui, rect_cut_top(&card->rest, ROW, 0), id, label, &wanted);
    Rect beneath = card_row(card, 20);
    rect_cut_left(&beneath, INDENT, 0);
    ui_text(ui, beneath, meaning, ASIDE);
    return wanted == is_on ? SWITCH_SAME : wanted ? SWITCH_ON : SWITCH_OFF;
}

static void door_rows(App *app, Card *card) {
    Ui *ui = &app->ui;
    Card beside = *card;
    Rect box = rect_cut_right(&beside.rest, 110, GAP);
    SwitchChange change = setting(ui, &beside, "lock room", _("Lock the room"),
                                  _("Only those who are here now can come back in."),
                                  app->session.client.room.permissions.locked);
    card->rest.y = beside.rest.y;
    if (change != SWITCH_SAME)
        session_command(&app->session, &(Message){MSG_LOCK, .lock = {change == SWITCH_ON}});
    if (button(ui, rect_cut_top(&box, CONTROL_HEIGHT, 0), (Button){.id = "people", _("People…")}))
        people_dialog_open(app, 0);
}

static void export_rows(App *app, Card *card) {
    Ui *ui = &app->ui;
    const CsvExport *job = &app->session.last_export;
    Rect row = card_row(card, CONTROL_HEIGHT);
    if (button(ui, rect_cut_left(&row, 200, 12),
               (Button){.id = "export", _("Export results as CSV")}))
        session_export_results(&app->session);
    ui_label(ui, row, _("A row for each racer of each round."), ASIDE);
    if (job->outcome[0])
        card_text(
            ui, card, job->outcome,
            (TextStyle){TEXT_SMALL, job->is_saved ? COLOUR_GOOD : COLOUR_BAD, true, .lines = 4});
}

Card room_settings_dialog(App *app) {
    Ui *ui = &app->ui;
    const ClientRoom *room = &app->session.client.room;
    const RoomPermissions *policy = &room->permissions;
    bool is_race = room->mode == MODE_RACE;
    Card card = dialog_begin(ui, WIDTH, is_race ? 550 : 390, _("Room settings"));
    Message change = {.type = MSG_ALLOW};
    change.allow.chat = setting(ui, &card, "allow chat", _("Chat"),
                                _("When it is off, only you can write."), policy->chat);
    change.allow.hints = setting(ui, &card, "allow hints", _("Hints"),
                                 _("Also the map, the review and “Show me”."), policy->hints);
    change.allow.undo = setting(ui, &card, "allow undo", _("Undo"),
                                _("Any help marks a game as assisted."), policy->undo);
    if (is_race)
        change.allow.boards =
            setting(ui, &card, "allow boards", _("Boards for other spectators"),
                    _("When it is off, they see only the standings."), policy->boards);
    change.allow.keep =
        setting(ui, &card, "keep room", _("Keep the room while I am away"),
                _("It stays open, and nobody else becomes its owner."), policy->keep);
    if (change.allow.chat || change.allow.hints || change.allow.undo || change.allow.boards ||
        change.allow.keep)
        session_command(&app->session, &change);
    door_rows(app, &card);
    if (is_race) export_rows(app, &card);
    return card;
}
