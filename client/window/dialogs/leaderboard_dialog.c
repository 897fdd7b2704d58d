#include "client/window/dialogs/leaderboard_dialog.h"

#include "client/core/text/leaderboard.h"
#include "client/core/text/race.h"
#include "client/window/dialogs/scene_grid.h"
#include "client/window/ui/labels.h"
#include "client/window/ui/widgets/widgets.h"
#include "common/base/utf8.h"

#include <string.h>

enum { WIDTH = 560, PLACE_SIZE = 30, ROW_PADDING = 6 };

/* The table of records. */

/* Of a puzzle that only the server has, the unit is unknown, and its score is a bare number. */
static ScoreText score_text(CostUnit unit, uint32_t cost, uint32_t ticks) {
    ScoreText score = result_text(unit, cost, ticks);
    if (unit == UNIT_NONE && cost > 0) snprintf(score.text, sizeof score.text, _("Score %u"), cost);
    return score;
}

/* Draws the score, and beneath it the time that breaks a tie, at the right of the row. */
static void score_cell(Ui *ui, Rect cell, const Record *record, const char *score) {
    bool has_time = record->cost > 0;
    Rect line = rect_cut_top(&cell, has_time ? cell.height / 2 : cell.height, 0);
    label_at_right(ui, &line, 0, score, bold_style(TEXT_SMALL, COLOUR_TEXT));
    Buffer time = {0};
    describe_race_time(record->ticks, &time);
    if (has_time) label_at_right(ui, &cell, 0, buffer_text(&time), dim_style(TEXT_TINY, 1));
    buffer_free(&time);
}

/* The key's fingerprint tells apart two players of one name. */
static void describe_details(const Record *record, Buffer *out) {
    describe_record_date(record, out);
    buffer_printf(out, " · %s%s", record->fingerprint,
                  record->bot || record->players > 1 ? " · " : "");
    describe_record_tags(record, out);
}

static bool record_row(Ui *ui, Card *card, const Record *record, size_t index, CostUnit unit) {
    TextStyle name = {TEXT_BODY, COLOUR_TEXT, record->yours, .lines = 4},
              soft = dim_style(TEXT_TINY, 3);
    ScoreText score = score_text(unit, record->cost, record->ticks);
    Buffer details = {0};
    describe_details(record, &details);
    Rect inner = rect_grown(card->rest, -ROW_PADDING),
         place = rect_cut_left(&inner, PLACE_SIZE, GAP);
    Rect right = rect_cut_right(
        &inner,
        fmax(ui_text_width(ui, bytes_of_text(score.text), bold_style(TEXT_SMALL, COLOUR_TEXT)),
             56) +
            2,
        GAP);
    place.height = right.height = ui_measure(ui, record->name, name, inner.width).height +
                                  ui_measure(ui, buffer_text(&details), soft, inner.width).height;
    Rect row = rect_cut_top(&card->rest, fmax(place.height + 2 * ROW_PADDING, CONTROL_HEIGHT), 0);
    bool is_hovered = ui_is_hovered(ui, row);
    if (is_hovered || record->yours)
        ui_box(ui, row, is_hovered ? COLOUR_BUTTON : COLOUR_BUTTON_HOVER, CORNER_RADIUS);
    if (scroll_is_near_view(ui, row)) {
        place = rect_centred(place, PLACE_SIZE, PLACE_SIZE);
        if (record->place <= 3) ui_box(ui, place, place_colour(record->place), PLACE_SIZE / 2.0);
        ui_label(ui, place, FORMAT("%u", record->place), bold_centred(TEXT_SMALL, COLOUR_TEXT));
        rect_cut_top(&inner, ui_text(ui, inner, record->name, name), 0);
        ui_text(ui, inner, buffer_text(&details), soft);
        score_cell(ui, rect_centred(right, right.width, 2 * TEXT_HEADING), record, score.text);
    }
    buffer_free(&details);
    return pressable(ui, FORMAT("record %zu", index + 1), row);
}

/* Up and Down go through the records, wherever the focus was. */
static void handle_arrow_keys(Ui *ui, size_t count) {
    int step = ui_key(ui, KEY_DOWN) ? 1 : ui_key(ui, KEY_UP) ? -1 : 0;
    if (step == 0) return;
    size_t at = 0;
    for (size_t i = 0; i < count; i++)
        if (ui_has_focus(ui, FORMAT("record %zu", i + 1)))
            at = (size_t)clamp((double)i + step, 0, (double)count - 1);
    ui_focus(ui, FORMAT("record %zu", at + 1));
}

/* Returns the record that was pressed, or NULL. */
static const Record *record_rows(Ui *ui, Card *card, const Leaderboard *board, CostUnit unit) {
    handle_arrow_keys(ui, board->records.count);
    const Record *pressed = NULL;
    for (size_t i = 0; i < board->records.count; i++)
        if (record_row(ui, card, &board->records.items[i], i, unit))
            pressed = &board->records.items[i];
    card_row(card, 0);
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
    size_t count = list->scenes.count, at = room_list_scene_index(list, dialog->page.scene);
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
    size_t at = room_list_scene_index(list, dialog->page.scene);
    if (at < list->scenes.count && !has_leaderboard(list, at)) step_scene(dialog, list, false);
    if (at == list->scenes.count && !room) step_scene(dialog, list, true);
    at = room_list_scene_index(list, dialog->page.scene);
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

static void describe_best(const PersonalBest *best, CostUnit unit, Buffer *out) {
    if (!best->scene[0]) {
        add_sentence(out, _("You have not solved it here."));
        return;
    }
    add_sentence(out, _("Your best: %s."), score_text(unit, best->cost, best->ticks).text);
    if (best->is_earlier)
        add_sentence(out, _("That was before the puzzle changed."));
    else if (best->place)
        add_sentence(out, _("You are number %u."), best->place);
    else if (!best->is_ranked)
        add_sentence(out, _("That game did not count for the records."));
}

static void summary_row(LeaderboardDialog *dialog, Card *card, const Leaderboard *board,
                        CostUnit unit) {
    const LeaderboardPage *page = &dialog->page;
    Buffer text = {0};
    if (page->error.reason[0])
        buffer_append_text(&text, error_text(&page->error).text);
    else if (!board)
        buffer_append_text(&text, _("One moment…"));
    else if (page->earlier)
        buffer_printf(&text, _("From before the puzzle or its rules changed (%u of %u)."),
                      page->earlier, board->earlier_versions);
    else if (board->is_open || board->yours.scene[0])
        describe_best(&board->yours, unit, &text);
    uint32_t colour = page->error.reason[0] ? COLOUR_BAD : COLOUR_TEXT;
    if (text.size > 0)
        card_text(dialog->ui, card, buffer_text(&text),
                  (TextStyle){TEXT_SMALL, colour, true, true, .lines = 6});
    buffer_free(&text);
}

static void board_rows(LeaderboardDialog *dialog, Card *card, Client *client, CostUnit unit) {
    const Leaderboard *board = &client->leaderboards.leaderboard;
    TextStyle note = {TEXT_SMALL, COLOUR_DIM, .centred = true, .lines = 6};
    if (board->records.count == 0) {
        card_text(dialog->ui, card, empty_leaderboard_text(board), note);
    } else {
        card_text(dialog->ui, card,
                  dialog->page.awaits_replay ? _("Fetching the replay…")
                                             : _("Choose a record to watch how it was done."),
                  note);
        fetch_replay(dialog, client, record_rows(dialog->ui, card, board, unit));
    }
    Buffer text = {0};
    describe_earlier_records(board, &text);
    if (board->unchecked > 0) card_text(dialog->ui, card, buffer_text(&text), note);
    buffer_free(&text);
}

/* The button leads through the earlier records of each version, and then back to the current ones.
 */
static void earlier_records_button(LeaderboardDialog *dialog, Card *card, uint32_t count) {
    uint32_t shown = dialog->page.earlier;
    const char *label = shown < count ? _("Earlier records") : _("Current records");
    if ((count == 0 && shown == 0) ||
        !button(dialog->ui, card_row(card, CONTROL_HEIGHT),
                (Button){"earlier records", label, .look = LOOK_QUIET}))
        return;
    LeaderboardPage next = {.earlier = shown < count ? shown + 1 : 0};
    text_copy(next.scene, sizeof next.scene, dialog->page.scene);
    dialog->page = next;
}

/* Returns -1 or 1 if the user asked for the previous or the next puzzle, and otherwise 0. */
static int title_row(Ui *ui, Card *card, const char *title) {
    TextStyle style = {TEXT_BODY, COLOUR_ACCENT, true, true, .lines = 6};
    double width = card->rest.width - 2 * CONTROL_HEIGHT;
    Rect row = card_row(card, fmax(ui_measure(ui, title, style, width).height, CONTROL_HEIGHT));
    Button back = {"previous board", _("Previous puzzle"), .icon = ICON_BACK,
                   .look = LOOK_BARE_ICON},
           forward = {"next board", _("Next puzzle"), .icon = ICON_FORWARD, .look = LOOK_BARE_ICON};
    bool goes_back =
        button(ui, rect_cut_left(&row, CONTROL_HEIGHT, 0), back) || ui_shortcut(ui, KEY_LEFT);
    bool goes_forward =
        button(ui, rect_cut_right(&row, CONTROL_HEIGHT, 0), forward) || ui_shortcut(ui, KEY_RIGHT);
    ui_label(ui, row, title, style);
    return goes_forward - goes_back;
}

static CostUnit unit_of(const LeaderboardDialog *dialog, const ListedScene *listed) {
    const Scene *scene = !listed ? dialog->host->scene
                         : dialog->thumbnails
                             ? thumbnails_find(dialog->thumbnails, listed->id).scene
                             : NULL;
    return scene ? scene_cost_unit(scene) : UNIT_NONE;
}

const ListedScene *leaderboard_dialog_show(LeaderboardDialog *dialog, const RoomList *list) {
    Ui *ui = dialog->ui;
    const ListedScene *listed = shown_scene(dialog, list);
    const char *title =
        dialog->session->kind <= SESSION_PRIVATE ? _("Records of solo play") : _("Records");
    Card card =
        dialog_begin(ui, (DialogDef){title, WIDTH, .has_fixed_rows = true, .keeps_its_top = true});
    if (ui_is_low(ui)) card_scroll_begin(ui, &card);
    int step = title_row(ui, &card,
                         translate_scene_text(listed ? listed->title : dialog->host->scene->title));
    Client *client = query_leaderboard(dialog, listed ? listed->id : "");
    const Leaderboard *board = client ? &client->leaderboards.leaderboard : NULL;
    summary_row(dialog, &card, board, unit_of(dialog, listed));
    if (!ui_is_low(ui)) card_scroll_begin(ui, &card);
    if (client) board_rows(dialog, &card, client, unit_of(dialog, listed));
    if (board) earlier_records_button(dialog, &card, board->earlier_versions);
    card_scroll_end(ui, &card);
    if (listed) card_row(&card, 0);
    bool plays = listed && button(ui, card_row(&card, CONTROL_HEIGHT),
                                  (Button){"play it", _("Play this puzzle"), .primary = true});
    if (dialog_end(ui, &card) || ui_command(ui, BIND_RECORDS)) dialog->is_open = false;
    if (step) step_scene(dialog, list, step > 0);
    return plays ? listed : NULL;
}
