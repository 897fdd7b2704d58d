#include "client/window/dialogs/leaderboard_dialog.h"

#include "client/core/text/leaderboard.h"
#include "client/core/text/race.h"
#include "client/window/dialogs/scene_grid.h"
#include "client/window/ui/labels.h"
#include "client/window/ui/widgets/widgets.h"
#include "common/base/utf8.h"

#include <string.h>

enum { WIDTH = 680, HEIGHT_AROUND_ROWS = 218, RECORD_ROW = 28, MAX_SHOWN = 16 };

/* The table of records. */

typedef struct {
    Rect place, name, cost, time, date, watch;
} Columns;

uint32_t place_colour(uint32_t place) {
    static const uint32_t medals[] = {0xF2C14EFF, 0xC5CDD3FF, 0xDDA678FF};
    return place - 1 < COUNT_OF(medals) ? medals[place - 1] : 0xCBE3CFFF;
}

static Columns columns_of(Rect row) {
    Columns columns;
    rect_cut_left(&row, 4, 0);
    columns.place = rect_cut_left(&row, 34, GAP);
    columns.watch = rect_cut_right(&row, 26, 0);
    columns.date = rect_cut_right(&row, 84, 2 * GAP);
    columns.time = rect_cut_right(&row, 76, GAP);
    columns.cost = rect_cut_right(&row, 52, GAP);
    columns.name = row;
    return columns;
}

static double width_of(Ui *ui, const char *text, TextStyle style) {
    return ui_measure(ui, text, style, 0).width + 1;
}

static void right_label(Ui *ui, Rect cell, const char *text, TextStyle style) {
    label_at_right(ui, &cell, 0, text, style);
}

static void headings(Ui *ui, Rect row) {
    Columns columns = columns_of(row);
    TextStyle style = bold_style(TEXT_SMALL, COLOUR_DIM);
    ui_label(ui, columns.name, _("Player"), style);
    right_label(ui, columns.cost, _("Cost"), style);
    right_label(ui, columns.time, _("Time"), style);
    ui_label(ui, columns.date, _("Date"), style);
    ui_box(ui, (Rect){row.x, row.y + row.height - 2, row.width, 1}, COLOUR_BORDER, 0);
}

/* A long name is cut short to leave room for the key's fingerprint and the tags. */
static void name_cell(Ui *ui, Rect cell, const Record *record) {
    Buffer note = {0};
    buffer_printf(&note, "%s%s", record->fingerprint,
                  record->bot || record->players > 1 ? " · " : "");
    describe_record_tags(record, &note);
    TextStyle strong = {TEXT_BODY, COLOUR_TEXT, .bold = record->yours},
              soft = {12, COLOUR_DIM, .lines = 1};
    double spare = cell.width - width_of(ui, buffer_text(&note), soft) - GAP;
    ui_label(ui, rect_cut_left(&cell, fmin(width_of(ui, record->name, strong), spare), GAP),
             record->name, strong);
    ui_label(ui, cell, buffer_text(&note), soft);
    buffer_free(&note);
}

static bool record_row(Ui *ui, Rect row, const Record *record, size_t index) {
    bool is_hovered = ui_is_hovered(ui, row);
    if (is_hovered || record->yours)
        ui_box(ui, row, is_hovered ? COLOUR_BUTTON : COLOUR_BUTTON_HOVER, 6);
    Columns columns = columns_of(row);
    TextStyle numbers = plain_style(TEXT_BODY, 1);
    Buffer text = {0};

    if (record->place <= 3)
        ui_box(ui, rect_grown(columns.place, -3), place_colour(record->place), 11);
    ui_label(ui, columns.place, FORMAT("%u", record->place), bold_centred(TEXT_SMALL, COLOUR_TEXT));
    name_cell(ui, columns.name, record);
    right_label(ui, columns.cost, FORMAT("%u", record->cost), numbers);
    describe_race_time(record->ticks, &text);
    right_label(ui, columns.time, buffer_text(&text), numbers);
    buffer_clear(&text);
    describe_record_date(record, &text);
    ui_label(ui, columns.date, buffer_text(&text), dim_style(TEXT_SMALL, 1));
    buffer_free(&text);
    ui_label(ui, columns.watch, "▶", (TextStyle){TEXT_SMALL, COLOUR_ACCENT, .centred = true});
    return pressable(ui, FORMAT("record %zu", index + 1), row);
}

/* The arrow keys move the focus, and the rows scroll to keep it in view. */
static void handle_arrow_keys(Ui *ui, size_t count, size_t shown, size_t *first) {
    int step = ui_key(ui, KEY_DOWN) ? 1 : ui_key(ui, KEY_UP) ? -1 : 0;
    if (step == 0) return;
    size_t at = *first;
    for (size_t i = *first; i < *first + shown; i++)
        if (ui_has_focus(ui, FORMAT("record %zu", i + 1)))
            at = (size_t)clamp((double)i + step, 0, (double)count - 1);
    ui_focus(ui, FORMAT("record %zu", at + 1));
    if (at < *first) *first = at;
    if (at >= *first + shown) *first = at + 1 - shown;
}

/* Returns the record that was pressed, or NULL. */
static const Record *record_rows(Ui *ui, Rect area, const Leaderboard *board, size_t *first) {
    headings(ui, rect_cut_top(&area, RECORD_ROW, 0));
    size_t count = board->records.count,
           shown = (size_t)fmin(floor(area.height / RECORD_ROW), (double)count);
    handle_arrow_keys(ui, count, shown, first);
    scroll_rows(ui, area, first, shown, count);
    const Record *pressed = NULL;
    for (size_t i = *first; i < *first + shown; i++)
        if (record_row(ui, rect_cut_top(&area, RECORD_ROW, 0), &board->records.items[i], i))
            pressed = &board->records.items[i];
    return pressed;
}

/* The dialog around the table. */

void leaderboard_dialog_open(LeaderboardDialog *dialog, const char *id) {
    dialog->is_open = true;
    dialog->page = (LeaderboardPage){0};
    text_copy(dialog->page.scene, sizeof dialog->page.scene, id);
}

/* The entries that generate a new puzzle are not single scenes, so they have no leaderboard. */
static bool has_leaderboard(const RoomList *list, size_t index) {
    return difficulty_named(list->scenes.items[index].id) == DIFFICULTY_COUNT;
}

static void step_scene(LeaderboardDialog *dialog, const RoomList *list, bool is_forward) {
    size_t count = list->scenes.count, at = listed_scene_index(list, dialog->page.scene);
    if (at == count && is_forward) at--;
    for (size_t tries = 0; tries < count; tries++) {
        at = (at + (is_forward ? 1 : count - 1)) % count;
        if (!has_leaderboard(list, at)) continue;
        leaderboard_dialog_open(dialog, list->scenes.items[at].id);
        return;
    }
}

/* Returns the scene whose leaderboard is shown, or NULL if it is the room's scene. That one is not
 * queried by id, because it may be an uploaded or edited file whose id is also listed. */
static const ListedScene *shown_scene(LeaderboardDialog *dialog, const RoomList *list) {
    const ClientRoom *room = dialog->host->frame.room;
    size_t at = listed_scene_index(list, dialog->page.scene);
    if (at < list->scenes.count && !has_leaderboard(list, at)) step_scene(dialog, list, false);
    if (at == list->scenes.count && !room) step_scene(dialog, list, true);
    at = listed_scene_index(list, dialog->page.scene);
    bool is_room_scene = room && strcmp(dialog->page.scene, room->scene->id) == 0;
    return at < list->scenes.count && !is_room_scene ? &list->scenes.items[at] : NULL;
}

/* Sends the query once. Returns the client that holds the reply, or NULL if there is none yet. */
static Client *query_leaderboard(LeaderboardDialog *dialog, const char *id) {
    bool is_solo = dialog->session->kind == SESSION_NONE;
    Client *client = is_solo ? &dialog->local->client : &dialog->session->client;
    if (is_solo && !local_leaderboard_is_ready(dialog->local, &dialog->page.error)) return NULL;
    if (!dialog->page.is_requested) {
        dialog->page.is_requested = true;
        Message request = {
            MSG_ASK_LEADERBOARD,
            .ask_leaderboard = {.scene = bytes_of_text(id), .earlier = dialog->page.earlier}};
        Error err;
        if (!client_ask(client, &request, &err)) dialog->page.error = err;
    }
    const LeaderboardQuery *query = &client->leaderboards.queries[QUERY_LEADERBOARD];
    if (query->error.reason[0]) dialog->page.error = query->error;
    if (client->phase == CLIENT_ENDED) dialog->page.error = client->error;
    bool has_reply =
        query->token && !client_leaderboards_is_pending(&client->leaderboards, QUERY_LEADERBOARD);
    return has_reply && !query->error.reason[0] ? client : NULL;
}

static void fetch_replay(LeaderboardDialog *dialog, Client *client, const Record *pressed) {
    const ClientLeaderboards *records = &client->leaderboards;
    Error err = {0};
    if (pressed) {
        Message request = {MSG_ASK_REPLAY, .ask_replay = {.id = bytes_of_text(pressed->replay)}};
        dialog->page.awaits_replay = client_ask(client, &request, &err);
        text_copy(dialog->page.replay_id, sizeof dialog->page.replay_id, pressed->replay);
        dialog->page.error = dialog->page.awaits_replay ? (Error){0} : err;
    }
    if (!dialog->page.awaits_replay || client_leaderboards_is_pending(records, QUERY_REPLAY))
        return;
    dialog->page.awaits_replay = false;
    err = records->queries[QUERY_REPLAY].error;
    if (!err.reason[0]) dialog->replay = replay_player_create(buffer_bytes(&records->replay), &err);
    if (dialog->replay)
        text_copy(dialog->replay->id, sizeof dialog->replay->id, dialog->page.replay_id);
    else
        dialog->page.error = err;
}

static void show_board(LeaderboardDialog *dialog, Card *card, Client *client, double height) {
    const Leaderboard *board = client ? &client->leaderboards.leaderboard : NULL;
    Rect area = card_row(card, height), footer = card_row(card, 34);
    TextStyle note = {TEXT_BODY, COLOUR_DIM, .centred = true, .lines = 3};
    if (board && board->records.count > 0)
        fetch_replay(dialog, client, record_rows(dialog->ui, area, board, &dialog->page.first_row));
    else if (board || !dialog->page.error.reason[0])
        ui_label(dialog->ui, rect_grown(area, -40),
                 board ? empty_leaderboard_text(board) : _("One moment…"), note);
    Buffer best = {0};
    if (board && dialog->page.earlier)
        buffer_printf(&best, _("From before the scene or its rules changed (%u of %u)."),
                      dialog->page.earlier, board->earlier_versions);
    else if (board && (board->is_open || board->yours.scene[0]))
        describe_your_best(board, &best);
    if (dialog->page.error.reason[0])
        ui_label(dialog->ui, footer, error_text(&dialog->page.error).text,
                 (TextStyle){TEXT_SMALL, COLOUR_BAD, .lines = 2});
    else
        ui_label(dialog->ui, footer,
                 dialog->page.awaits_replay ? _("Fetching the replay…") : buffer_text(&best),
                 bold_style(TEXT_BODY, COLOUR_TEXT));
    buffer_free(&best);
}

/* A button leads through the earlier records of each version, and then back to the current ones. */
static void earlier_records_row(LeaderboardDialog *dialog, Rect row, const Leaderboard *board) {
    Ui *ui = dialog->ui;
    uint32_t shown = dialog->page.earlier, count = board ? board->earlier_versions : 0;
    const char *label = shown < count ? _("Earlier records") : _("Current records");
    if (board && (count > 0 || shown > 0) &&
        button(ui, rect_cut_right(&row, 150, GAP), (Button){.id = "earlier records", label})) {
        LeaderboardPage next = {.earlier = shown < count ? shown + 1 : 0};
        text_copy(next.scene, sizeof next.scene, dialog->page.scene);
        dialog->page = next;
    }
    Buffer note = {0};
    if (board && board->unchecked > 0)
        describe_earlier_records(board, &note);
    else
        buffer_append_text(&note, _("By cost, then time. Click a record to watch it."));
    ui_label(ui, row, buffer_text(&note), dim_style(TEXT_SMALL, 2));
    buffer_free(&note);
}

const ListedScene *leaderboard_dialog_show(LeaderboardDialog *dialog, const RoomList *list) {
    Ui *ui = dialog->ui;
    const ListedScene *listed = shown_scene(dialog, list);
    double rows =
        clamp(floor((ui->height - 2 * MARGIN - HEIGHT_AROUND_ROWS) / RECORD_ROW), 3, MAX_SHOWN);
    Card card = dialog_begin(
        ui, (DialogDef){dialog->session->kind <= SESSION_PRIVATE ? _("Records of solo play")
                                                                 : _("Records"),
                        fmin(WIDTH, ui->width - 2 * MARGIN), .is_question = true});
    Rect row = card_row(&card, 32);
    bool goes_back =
        button(ui, rect_cut_left(&row, 44, GAP), (Button){.id = "previous board", "←"}) ||
        ui_shortcut(ui, KEY_LEFT);
    bool goes_forward =
        button(ui, rect_cut_right(&row, 44, GAP), (Button){.id = "next board", "→"}) ||
        ui_shortcut(ui, KEY_RIGHT);
    ui_label(ui, row, translate_scene_text(listed ? listed->title : dialog->host->scene->title),
             bold_centred(TEXT_HEADING, COLOUR_ACCENT));
    Client *client = query_leaderboard(dialog, listed ? listed->id : "");
    show_board(dialog, &card, client, rows * RECORD_ROW);

    row = card_row(&card, CONTROL_HEIGHT);
    bool closes = button(ui, rect_cut_right(&row, 110, GAP), (Button){.id = "close", _("Close")}) ||
                  ui_key(ui, KEY_ESCAPE) || ui_command(ui, BIND_RECORDS);
    bool plays = listed && button(ui, rect_cut_right(&row, 150, GAP),
                                  (Button){"play it", _("Play this scene"), .primary = true});
    earlier_records_row(dialog, row, client ? &client->leaderboards.leaderboard : NULL);
    card_end(ui, &card);

    if (goes_back || goes_forward) step_scene(dialog, list, goes_forward);
    if (closes) dialog->is_open = false;
    return plays ? listed : NULL;
}
