#include "client/window/dialogs/scene_picker.h"

#include "client/core/scene_aliases.h"
#include "client/window/dialogs/leaderboard_dialog.h"
#include "client/window/dialogs/scene_errors.h"
#include "client/window/dialogs/scene_grid.h"
#include "client/window/platform/events.h"
#include "client/window/platform/files.h"
#include "client/window/platform/platform.h"
#include "client/window/ui/labels.h"
#include "client/window/ui/widgets/text_field.h"
#include "client/window/ui/widgets/widgets.h"
#include "common/catalog/scene_open.h"
#include "common/text/unicode.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_WIDTH = 1240, MAX_HEIGHT = 860, HEIGHT_AROUND_GRID = 130, ERRORS_HEIGHT = 124 };

static const char FIELD[] = "typed scene";

/* The field for an id or a path. */
typedef struct {
    TextField field;
    bool is_entered;
    SceneChoice tried; /* what was last entered */
    Error error;       /* why it is not a scene */
    SceneWatcher file; /* holds the errors in it, if it is a file */
} SceneEntry;

struct ScenePicker {
    Ui *ui;
    ClientSession *session;
    SceneWatcher *watcher;
    LocalLeaderboard *local;

    bool is_open;
    bool closes_with_leaderboard;
    bool is_id_copied;
    SceneGrid grid;
    SceneEntry entry;
    LeaderboardDialog leaderboard;

    Thumbnails thumbnails;
    RoomList shipped;         /* the scenes that a private server will have */
    SceneChoice watched_file; /* `watcher` borrows this path */
    Difficulty difficulty;    /* of the last new puzzle */
};

ScenePicker *scene_picker_create(Ui *ui, const ViewHost *host, ClientSession *session,
                                 SceneWatcher *watcher, LocalLeaderboard *local) {
    ScenePicker *picker = malloc(sizeof *picker);
    if (!picker) return NULL;
    *picker = (ScenePicker){ui, session, watcher, local,
                            .leaderboard = {ui, host, session, .local = local}};
    return picker;
}

static void clear_errors(SceneEntry *entry) {
    scene_watcher_close(&entry->file);
    entry->error = (Error){0};
}

void scene_picker_destroy(ScenePicker *picker) {
    if (!picker) return;
    clear_errors(&picker->entry);
    room_list_free(&picker->shipped);
    thumbnails_close(&picker->thumbnails);
    free(picker);
}

static void add_listed_scene(void *list, const Message *listed) {
    room_list_add(list, listed);
}

bool scene_picker_open(ScenePicker *picker, const char *id) {
    scene_picker_close(picker);
    picker->is_open = true;
    picker->is_id_copied = false;
    picker->entry = (SceneEntry){0};
    picker->grid = (SceneGrid){picker->ui, &picker->thumbnails, .needs_focus = true};
    text_copy(picker->grid.current, sizeof picker->grid.current, id);
    Error err;
    if (!thumbnails_open(&picker->thumbnails, &err)) {
        session_set_error(picker->session, &err);
        return false;
    }
    if (picker->session->kind == SESSION_NONE && picker->shipped.scenes.count == 0)
        catalog_list(&picker->thumbnails.shipped, add_listed_scene, &picker->shipped);
    return true;
}

void scene_picker_enter_path(ScenePicker *picker, const char *path) {
    field_set(&picker->entry.field, path);
    picker->entry.is_entered = true;
    picker->grid.needs_focus = false;
    ui_focus(picker->ui, FIELD);
}

void scene_picker_open_leaderboard(ScenePicker *picker, const char *id) {
    picker->closes_with_leaderboard = !picker->is_open;
    if (!picker->is_open) scene_picker_open(picker, id);
    leaderboard_dialog_open(&picker->leaderboard, id);
    ui_focus(picker->ui, NULL);
}

void scene_picker_close(ScenePicker *picker) {
    clear_errors(&picker->entry);
    picker->is_open = picker->leaderboard.is_open = false;
}

ScenePickerPage scene_picker_page(const ScenePicker *picker) {
    if (!picker->is_open) return PICKER_CLOSED;
    return picker->leaderboard.is_open ? PICKER_LEADERBOARD : PICKER_SCENES;
}

ReplayPlayer *scene_picker_take_replay(ScenePicker *picker) {
    ReplayPlayer *replay = picker->leaderboard.replay;
    picker->leaderboard.replay = NULL;
    return replay;
}

void scene_picker_render_thumbnails(ScenePicker *picker, Renderer *renderer) {
    thumbnails_render_next(&picker->thumbnails, renderer);
}

void scene_picker_drop_thumbnails(ScenePicker *picker) {
    thumbnails_drop_pictures(&picker->thumbnails);
}

/* Choosing by a typed id or path. */

static SceneChoice choice_of_id(const char *id) {
    SceneChoice choice = {0};
    text_copy(choice.name, sizeof choice.name, id);
    return choice;
}

/* A path pasted from a shell or a file manager may have spaces, quotes or a leading ~. */
static void clean_path(const char *typed, char *name, size_t capacity) {
    const char *home = getenv("HOME"), *start = typed + strspn(typed, " ");
    size_t size = strlen(start);
    while (size > 0 && start[size - 1] == ' ') size--;
    if (size >= 2 && strchr("\"'", start[0]) && start[size - 1] == start[0]) start++, size -= 2;
    bool is_at_home = home && size >= 2 && strncmp(start, "~/", 2) == 0;
    snprintf(name, capacity, "%s%.*s", is_at_home ? home : "", (int)size - is_at_home,
             start + is_at_home);
}

/* A good file is watched from then on, so that it is loaded again whenever it is saved. */
static bool choose_file(ScenePicker *picker, SceneChoice *choice) {
    SceneEntry *entry = &picker->entry;
    scene_watcher_open(&entry->file, entry->tried.name);
    if (!entry->file.path)
        return error_set(&entry->error, REASON_BAD_SCENE,
                         N_("That is a folder or a device. Give the path of a scene's file."));
    if (entry->file.errors.count > 0) return false;
    entry->tried.is_file = true;
    picker->watched_file = *choice = entry->tried;
    scene_watcher_close(picker->watcher);
    scene_watcher_open(picker->watcher, picker->watched_file.name);
    return true;
}

/* The id is checked before it goes to a server, so that a typing error can be corrected here. */
static bool choose_id(SceneEntry *entry, SceneChoice *choice) {
    ErrorList errors = {0};
    Scene *scene = scene_alias_open(entry->tried.name, &errors);
    char first[MAX_SENTENCE];
    error_list_first(&errors, first, sizeof first);
    buffer_free(&errors.lines);
    if (!scene) return error_set(&entry->error, REASON_UNKNOWN_SCENE, "%s", first);
    scene_release(scene);
    *choice = entry->tried;
    return true;
}

/* Returns false, and leaves the errors in the entry, if what was typed cannot be played. */
static bool choose_typed(ScenePicker *picker, const RoomList *list, SceneChoice *choice) {
    SceneEntry *entry = &picker->entry;
    clear_errors(entry);
    entry->tried = (SceneChoice){0};
    clean_path(entry->field.text, entry->tried.name, sizeof entry->tried.name);
    if (!entry->tried.name[0])
        return error_set(&entry->error, REASON_UNKNOWN_SCENE,
                         N_("Type or paste a puzzle's id, or the path of a file."));
    for (size_t i = 0; i < list->scenes.count; i++) {
        if (!text_matches(entry->tried.name, list->scenes.items[i].id)) continue;
        *choice = choice_of_id(list->scenes.items[i].id);
        return true;
    }
    return scene_is_path(entry->tried.name) ? choose_file(picker, choice)
                                            : choose_id(entry, choice);
}

/* The dialog. */

static void solved_count_label(ScenePicker *picker, Rect *row, const RoomList *list) {
    size_t puzzles = 0, solved = 0;
    for (size_t i = 0; i < list->scenes.count; i++) {
        const Scene *scene = thumbnails_find(&picker->thumbnails, list->scenes.items[i].id).scene;
        if (!scene || !scene_has_goal(scene)) continue;
        puzzles++;
        solved += personal_bests_find(picker->grid.solved, scene->id) != NULL;
    }
    const char *text = FORMAT(_("%zu of %zu solved"), solved, puzzles);
    ui_label(picker->ui, rect_cut_left(row, 130, GAP), text,
             bold_style(TEXT_SMALL, solved ? COLOUR_GOOD : COLOUR_DIM));
}

static void copy_id_button(ScenePicker *picker, Rect row) {
    const char *id = picker->grid.current;
    if (!id[0]) return;
    Button copy = {.id = "copy id", picker->is_id_copied ? _("Copied") : _("Copy its id")};
    if (button(picker->ui, rect_cut_right(&row, 96, GAP), copy) ||
        (!ui_has_focus(picker->ui, FIELD) && ui_ctrl_key(picker->ui, 'c')))
        picker->is_id_copied = clipboard_set(id);
    label_at_right(picker->ui, &row, 0, id, bold_style(TEXT_SMALL, COLOUR_ACCENT));
}

/* Returns true if the dialog should close. */
static bool footer(ScenePicker *picker, Card *card, const char *scene) {
    Ui *ui = picker->ui;
    SceneEntry *entry = &picker->entry;
    Rect row = card_row(card, CONTROL_HEIGHT);
    Rect close_box = rect_cut_right(&row, 110, GAP),
         records_box = rect_cut_right(&row, 116, 2 * GAP), open_box = rect_cut_right(&row, 80, GAP);
    if (platform_is_browser() &&
        (button(ui, rect_cut_left(&row, 120, GAP), (Button){.id = "open file", _("Open a file")})))
        files_ask_to_open();
    entry->is_entered |= field_edit(
        ui, row, &entry->field,
        (TextFieldDef){FIELD,
                       platform_is_browser() ? _("Or a puzzle's id")
                                             : _("Or a puzzle's id, or your file's path (Ctrl+O)"),
                       MAX_CHAT, .secret = false});
    entry->is_entered |= button(ui, open_box, (Button){.id = "open", _("Open")});
    bool closes = button(ui, close_box, (Button){.id = "close", _("Close")});
    if (button(ui, records_box, (Button){"boards", _("Records"), .key = BIND_RECORDS}))
        scene_picker_open_leaderboard(picker, scene);
    if (entry->error.reason[0])
        card_text(ui, card, error_text(&entry->error).text,
                  (TextStyle){TEXT_BODY, COLOUR_BAD, .lines = 4});
    if (entry->file.errors.count > 0) scene_errors_show(ui, card, &entry->file, ERRORS_HEIGHT - 30);
    return closes || ui_key(ui, KEY_ESCAPE);
}

/* Ctrl+O and Ctrl+V both focus the field. Ctrl+V is not consumed, so that the field pastes. */
static void handle_field_keys(Ui *ui) {
    InputEvent event = ui->event;
    if (platform_is_browser() && ui_ctrl_key(ui, 'o')) files_ask_to_open();
    if (ui_ctrl_key(ui, 'v'))
        ui->event = event;
    else if (!ui_ctrl_key(ui, 'o'))
        return;
    ui_focus(ui, FIELD);
}

static bool show_scenes(ScenePicker *picker, const RoomList *list, SceneChoice *choice) {
    SceneEntry *entry = &picker->entry;
    picker->grid.solved = local_leaderboard_bests(picker->local, picker->session);
    double height = fmin(MAX_HEIGHT, picker->ui->height - 2 * MARGIN);
    Card card =
        dialog_begin(picker->ui, (DialogDef){_("Choose a scene"),
                                             fmin(MAX_WIDTH, picker->ui->width - 2 * MARGIN),
                                             .is_question = true});
    Rect heading = {card.rest.x + 170, card.frame.y + card.padding, card.rest.width - 170, 28};
    solved_count_label(picker, &heading, list);
    copy_id_button(picker, heading);
    handle_field_keys(picker->ui);
    bool has_errors = entry->error.reason[0] || entry->file.errors.count > 0;
    height -= HEIGHT_AROUND_GRID + (has_errors ? ERRORS_HEIGHT : 0);
    const ListedScene *listed =
        scene_grid_show(&picker->grid, rect_cut_top(&card.rest, height - 6, GAP + 2), list);
    bool closes = footer(picker, &card, scene_grid_focused_id(&picker->grid, list));
    card_end(picker->ui, &card);

    if (listed) *choice = choice_of_id(listed->id);
    bool is_chosen = listed || (entry->is_entered && choose_typed(picker, list, choice));
    entry->is_entered = false;
    if (is_chosen && difficulty_named(choice->name) < DIFFICULTY_COUNT)
        picker->difficulty = difficulty_named(choice->name);
    if (is_chosen || closes) scene_picker_close(picker);
    return is_chosen;
}

static bool show_leaderboard(ScenePicker *picker, const RoomList *list, SceneChoice *choice) {
    const ListedScene *chosen = leaderboard_dialog_show(&picker->leaderboard, list);
    bool has_closed = !picker->leaderboard.is_open;
    if (chosen) *choice = choice_of_id(chosen->id);
    if (has_closed) picker->grid.needs_focus = true;
    if (chosen || (has_closed && picker->closes_with_leaderboard)) scene_picker_close(picker);
    return chosen != NULL;
}

bool scene_picker_show(ScenePicker *picker, SceneChoice *choice) {
    if (!picker->is_open) return false;
    const ClientSession *session = picker->session;
    const RoomList *list =
        session->kind == SESSION_NONE ? &picker->shipped : &session->client.room_list;
    bool is_chosen = picker->leaderboard.is_open ? show_leaderboard(picker, list, choice)
                                                 : show_scenes(picker, list, choice);
    if (!picker->is_open) ui_focus(picker->ui, NULL);
    return is_chosen;
}

/* Changing the room's scene. */

static void change_scene(ScenePicker *picker, const char *name) {
    PuzzleId puzzle;
    Error err;
    const char *id = scene_alias_resolve(name, &puzzle, &err);
    /* It is sent as an id even if it looks like a path, so a server cannot ask for an upload. */
    if (id)
        session_command(picker->session,
                        &(Message){MSG_CHANGE_SCENE, .change_scene = {bytes_of_text(id)}});
    else
        session_set_error(picker->session, &err);
}

void scene_picker_play(ScenePicker *picker, const SceneChoice *choice) {
    Error err;
    if (!choice->is_file)
        change_scene(picker, choice->name);
    else if (!client_change_scene(&picker->session->client, choice->name, &err))
        session_set_error(picker->session, &err);
}

/* The shortcut key goes with the difficulty that was last chosen. */
static void offer_new_puzzle(ScenePicker *picker, Card *card) {
    Rect row = card_row(card, CONTROL_HEIGHT);
    ui_label(picker->ui, rect_cut_left(&row, 72, GAP), _("Another:"),
             bold_style(TEXT_BODY, COLOUR_TEXT));
    double width = (row.width + GAP) / DIFFICULTY_COUNT - GAP;
    for (Difficulty level = 0; level < DIFFICULTY_COUNT; level++) {
        bool is_default = level == picker->difficulty;
        Button spec = {difficulty_names[level], difficulty_label(level), is_default,
                       .key = is_default ? BIND_NEXT : 0};
        if (!button(picker->ui, rect_cut_left(&row, width, GAP), spec)) continue;
        picker->difficulty = level;
        change_scene(picker, difficulty_names[level]);
    }
}

void scene_picker_offer_next(ScenePicker *picker, Card *card) {
    const Client *client = &picker->session->client;
    const RoomList *list = &client->room_list;
    size_t next = listed_scene_index(list, client->room.scene->id) + 1;
    bool has_next = next < list->scenes.count;
    if (!has_next && !client->room.scene->kind->turn_based) return;
    card_row(card, -4);
    if (!has_next) {
        offer_new_puzzle(picker, card);
        return;
    }
    const ListedScene *scene = &list->scenes.items[next];
    const char *label = FORMAT(_("Next: %s"), translate_scene_text(scene->title));
    if (button(picker->ui, card_row(card, CONTROL_HEIGHT),
               (Button){"next", label, true, .key = BIND_NEXT}))
        change_scene(picker, scene->id);
}
