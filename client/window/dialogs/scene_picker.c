#include "client/window/dialogs/scene_picker.h"

#include "client/core/client_class.h"
#include "client/core/client_scenes.h"
#include "client/core/scene_aliases.h"
#include "client/window/config/draft_file.h"
#include "client/window/dialogs/leaderboard_dialog.h"
#include "client/window/dialogs/next_puzzle.h"
#include "client/window/dialogs/scene_errors.h"
#include "client/window/dialogs/scene_grid.h"
#include "client/window/platform/events.h"
#include "client/window/platform/files.h"
#include "client/window/platform/platform.h"
#include "client/window/ui/labels.h"
#include "client/window/ui/widgets/text_field.h"
#include "client/window/ui/widgets/widgets.h"
#include "common/catalog/scene_open.h"
#include "common/classes/assignable.h"
#include "common/kinds/crossing/kind.h"
#include "common/text/unicode.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_WIDTH = 1160, ENTRY_WIDTH = 560 };

static const char FIELD[] = "typed scene";

/* The field for an id or a path. */
typedef struct {
    TextField field;
    bool is_entered;
    bool has_new_errors; /* the next pass scrolls to them */
    SceneChoice tried;   /* what was last entered */
    Error error;         /* why it is not a scene */
    SceneWatcher file;   /* holds the errors in it, if it is a file */
} SceneEntry;

typedef enum { PICK_TO_PLAY, PICK_FOR_LESSON, PICK_FOR_MAKER } PickerPurpose;

struct ScenePicker {
    Ui *ui;
    ClientSession *session;
    SceneWatcher *watcher;
    LocalLeaderboard *local;
    Progress *progress;

    bool is_open;
    PickerPurpose purpose;
    bool has_draft; /* The maker has a puzzle to offer. */
    bool closes_with_leaderboard;
    bool is_id_copied;
    SceneGrid grid;
    SceneEntry entry;
    LeaderboardDialog leaderboard;

    Thumbnails thumbnails;
    RoomList shipped;         /* the scenes that a private server will have */
    RoomList suitable;        /* the scenes that a lesson or the maker can have */
    SceneChoice watched_file; /* `watcher` borrows this path */
};

ScenePicker *scene_picker_create(Ui *ui, const ViewHost *host, ClientSession *session,
                                 SceneWatcher *watcher, LocalLeaderboard *local,
                                 Progress *progress) {
    ScenePicker *picker = malloc(sizeof *picker);
    if (!picker) return NULL;
    *picker = (ScenePicker){
        ui,
        session,
        watcher,
        local,
        progress,
        .leaderboard = {ui, host, session, .local = local, .thumbnails = &picker->thumbnails}};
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
    room_list_free(&picker->suitable);
    thumbnails_close(&picker->thumbnails);
    free(picker);
}

static void add_listed_scene(void *list, const Message *listed) {
    room_list_add(list, listed);
}

static bool load_scenes(ScenePicker *picker, Error *err) {
    if (!thumbnails_open(&picker->thumbnails, err)) return false;
    if (picker->shipped.scenes.count == 0)
        catalog_list(&picker->thumbnails.shipped, add_listed_scene, &picker->shipped);
    return true;
}

static const RoomList *listed_scenes(const ScenePicker *picker) {
    const ClientSession *session = picker->session;
    return session->kind == SESSION_NONE ? &picker->shipped : &session->client.room_list;
}

/* Only the server can judge a scene that its host has added. */
static const RoomList *assignable_scenes(ScenePicker *picker) {
    const RoomList *all = listed_scenes(picker);
    picker->suitable.scenes.count = 0;
    for (size_t i = 0; i < all->scenes.count; i++) {
        const Scene *scene = thumbnails_find(&picker->thumbnails, all->scenes.items[i].id).scene;
        if (!scene || scene_check_assignable(scene, &(Error){0}))
            (void)LIST_PUSH(picker->suitable.scenes, all->scenes.items[i]);
    }
    return &picker->suitable;
}

static const RoomList *shipped_crossings(ScenePicker *picker) {
    const RoomList *all = &picker->shipped;
    picker->suitable.scenes.count = 0;
    for (size_t i = 0; i < all->scenes.count; i++)
        if (strcmp(all->scenes.items[i].kind, crossing_kind.name) == 0)
            (void)LIST_PUSH(picker->suitable.scenes, all->scenes.items[i]);
    return &picker->suitable;
}

bool scene_picker_open(ScenePicker *picker, const char *id) {
    scene_picker_close(picker);
    picker->is_open = true;
    picker->purpose = client_is_in_class(&picker->session->client) ? PICK_FOR_LESSON : PICK_TO_PLAY;
    picker->has_draft = draft_file_exists(picker->local->profile);
    picker->is_id_copied = false;
    picker->entry = (SceneEntry){0};
    picker->grid =
        (SceneGrid){picker->ui, &picker->thumbnails, picker->progress, .needs_focus = true};
    text_copy(picker->grid.current, sizeof picker->grid.current, id);
    Error err;
    progress_reload(picker->progress);
    if (load_scenes(picker, &err)) return true;
    session_set_error(picker->session, &err);
    return false;
}

void scene_picker_open_for_maker(ScenePicker *picker) {
    scene_picker_open(picker, "");
    picker->purpose = PICK_FOR_MAKER;
    picker->has_draft = false;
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

static bool check_assignable(const Scene *scene, Error *err) {
    return scene_check_assignable(scene, err) ||
           error_set(err, REASON_BAD_SCENE,
                     N_("A lesson's puzzle must have a goal, and need only one player."));
}

static bool check_file_is_assignable(const char *path, Error *err) {
    Scene *scene = client_open_scene_file(path, err);
    bool is_assignable = scene && check_assignable(scene, err);
    scene_release(scene);
    return is_assignable;
}

static bool is_scene_file(const char *path) {
    Scene *scene = client_open_scene_file(path, &(Error){0});
    bool is_scene = scene != NULL;
    scene_release(scene);
    return is_scene;
}

/* A good file is watched from then on, so that it is loaded again whenever it is saved. */
static bool choose_file(ScenePicker *picker, SceneChoice *choice) {
    SceneEntry *entry = &picker->entry;
    scene_watcher_open(&entry->file, entry->tried.name);
    if (!entry->file.path)
        return error_set(&entry->error, REASON_BAD_SCENE,
                         N_("That is a folder or a device. Give the path of a scene's file."));
    /* The maker can also open a puzzle that has too many figures to play. */
    bool is_for_maker = picker->purpose == PICK_FOR_MAKER;
    if (is_for_maker ? !is_scene_file(entry->tried.name) : entry->file.errors.count > 0)
        return false;
    entry->tried.is_file = true;
    *choice = entry->tried;
    if (is_for_maker) return true;
    if (picker->purpose == PICK_FOR_LESSON)
        return check_file_is_assignable(choice->name, &entry->error);
    picker->watched_file = *choice;
    scene_watcher_close(picker->watcher);
    scene_watcher_open(picker->watcher, picker->watched_file.name);
    return true;
}

/* The id is checked before it goes to a server, so that a typing error can be corrected here. */
static bool choose_id(ScenePicker *picker, SceneChoice *choice) {
    SceneEntry *entry = &picker->entry;
    ErrorList errors = {0};
    Scene *scene = scene_alias_open(entry->tried.name, &errors);
    char first[MAX_SENTENCE];
    error_list_first(&errors, first, sizeof first);
    buffer_free(&errors.lines);
    if (!scene) return error_set(&entry->error, REASON_UNKNOWN_SCENE, "%s", first);
    bool is_accepted = picker->purpose != PICK_FOR_LESSON || check_assignable(scene, &entry->error);
    scene_release(scene);
    if (is_accepted) *choice = entry->tried;
    return is_accepted;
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
                                            : choose_id(picker, choice);
}

static bool choose_draft(ScenePicker *picker, SceneChoice *choice) {
    Buffer path = {0};
    clear_errors(&picker->entry);
    bool is_copied = draft_file_copy_stored(picker->local->profile, &path, &picker->entry.error);
    if (is_copied) {
        *choice = (SceneChoice){.is_file = true, .is_made = true};
        text_copy(choice->name, sizeof choice->name, buffer_text(&path));
    }
    picker->entry.has_new_errors = !is_copied;
    buffer_free(&path);
    return is_copied;
}

/* The dialog. */

static void copy_id_rows(ScenePicker *picker, Card *card) {
    Ui *ui = picker->ui;
    const char *id = picker->grid.current;
    if (!id[0] || picker->purpose != PICK_TO_PLAY) return;
    Button copy = {"copy id", picker->is_id_copied ? _("Copied") : _("Copy its id"),
                   .icon = ICON_LINK};
    TextStyle style = dim_style(TEXT_SMALL, MAX_LINES);
    const char *text = FORMAT(_("To share the puzzle that you are on, give its id: %s"), id);
    card_text(ui, card, text, style);
    Rect row = card_row(card, CONTROL_HEIGHT);
    if (button(ui, rect_cut_left(&row, button_width(ui, copy), 0), copy) ||
        (!ui_has_focus(ui, FIELD) && ui_ctrl_key(ui, 'c')))
        picker->is_id_copied = clipboard_set(id);
}

/* The end of the gallery, where a puzzle is opened from its id or its file. Returns true if the
 * maker's draft is asked for. */
static bool entry_rows(ScenePicker *picker, Card *card) {
    Ui *ui = picker->ui;
    SceneEntry *entry = &picker->entry;
    bool is_browser = platform_is_browser();
    card->rest.width = fmin(card->rest.width, ENTRY_WIDTH);
    card_row(card, 0);
    card_text(ui, card, _("A puzzle of your own"), heading_style(TEXT_BODY, COLOUR_ACCENT));
    Button draft = {"made", _("The puzzle that I made"), .icon = ICON_PENCIL};
    bool wants_draft = picker->has_draft && button(ui, card_row(card, CONTROL_HEIGHT), draft);
    Rect row = card_row(card, CONTROL_HEIGHT), whole = row;
    Button open = {.id = "open", _("Open")};
    Rect open_box = rect_cut_right(&row, button_width(ui, open) + 2 * GAP, GAP);
    entry->is_entered |= field_edit(
        ui, row, &entry->field,
        (TextFieldDef){FIELD, is_browser ? _("A puzzle's id") : _("A puzzle's id or file"),
                       MAX_CHAT, .secret = false});
    entry->is_entered |= button(ui, open_box, open);
    ui->section = SECTION_NEWS;
    if (entry->error.reason[0])
        card_text(ui, card, error_text(&entry->error).text,
                  (TextStyle){TEXT_BODY, COLOUR_BAD, .lines = MAX_LINES});
    if (entry->file.errors.count > 0) scene_errors_show(ui, card, &entry->file, 0);
    ui->section = SECTION_OTHER;
    whole.height = card->rest.y - whole.y;
    if (entry->has_new_errors && card->scroll.view.height > 0) {
        scroll_reveal(ui, &card->scroll, whole);
        card->scroll.state->focus = ui->focus;
        entry->has_new_errors = false;
    }
    Button choose = {"open file", _("Open a file"), .icon = ICON_PLUS};
    if (is_browser) row = card_row(card, CONTROL_HEIGHT);
    if (is_browser && button(ui, rect_cut_left(&row, button_width(ui, choose), 0), choose))
        files_ask_to_open();
    copy_id_rows(picker, card);
    return wants_draft;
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
    Ui *ui = picker->ui;
    picker->grid.bests = local_leaderboard_bests(picker->local, picker->session);
    const char *title = picker->purpose == PICK_FOR_LESSON  ? _("Add a puzzle")
                        : picker->purpose == PICK_FOR_MAKER ? _("Start from another puzzle")
                                                            : _("All puzzles");
    Card card = dialog_begin(
        ui, (DialogDef){title, MAX_WIDTH, .has_fixed_rows = true, .keeps_its_top = true});
    Rect beside_close = {card.rest.x + card.rest.width + GAP - 2 * CONTROL_HEIGHT,
                         card.frame.y + card.padding - GAP, CONTROL_HEIGHT, CONTROL_HEIGHT};
    if (picker->purpose == PICK_TO_PLAY &&
        button(ui, beside_close,
               (Button){"boards", _("Records"), .key = BIND_RECORDS, .icon = ICON_RECORDS,
                        .look = LOOK_BARE_ICON}))
        scene_picker_open_leaderboard(picker, scene_grid_focused_id(&picker->grid, list));
    handle_field_keys(ui);
    const ListedScene *listed = scene_grid_show(&picker->grid, &card, list);
    bool wants_draft = entry_rows(picker, &card);
    bool closes = dialog_end(ui, &card);

    if (listed) *choice = choice_of_id(listed->id);
    bool is_chosen = listed || (wants_draft && choose_draft(picker, choice)) ||
                     (entry->is_entered && choose_typed(picker, list, choice));
    entry->has_new_errors |= entry->is_entered && !is_chosen;
    entry->is_entered = false;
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
    const RoomList *list = picker->purpose == PICK_FOR_LESSON  ? assignable_scenes(picker)
                           : picker->purpose == PICK_FOR_MAKER ? shipped_crossings(picker)
                                                               : listed_scenes(picker);
    bool is_chosen = picker->leaderboard.is_open ? show_leaderboard(picker, list, choice)
                                                 : show_scenes(picker, list, choice);
    if (!picker->is_open) ui_focus(picker->ui, NULL);
    return is_chosen;
}

/* Changing the room's scene. */

static void change_scene(ScenePicker *picker, const char *name) {
    PuzzleId puzzle;
    Error err;
    session_note_difficulty(picker->session, name);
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

/* Suggesting a scene. */

const Scene *scene_picker_next_unsolved(ScenePicker *picker) {
    if (!load_scenes(picker, &(Error){0})) return NULL;
    GalleryEntries entries = gallery_entries(listed_scenes(picker), &picker->thumbnails);
    const Scene *next = next_puzzle_unsolved(&entries, picker->progress);
    free(entries.items);
    return next;
}

bool scene_picker_next(ScenePicker *picker, SceneChoice *next) {
    if (!load_scenes(picker, &(Error){0})) return false;
    GalleryEntries entries = gallery_entries(listed_scenes(picker), &picker->thumbnails);
    const char *id = next_puzzle_after(&entries, picker->progress, picker->session);
    if (id) *next = choice_of_id(id);
    free(entries.items);
    return id != NULL;
}

const char *scene_picker_beside(ScenePicker *picker, const char *id, int step, RoomMode mode) {
    if (!load_scenes(picker, &(Error){0})) return id;
    GalleryEntries entries = gallery_entries(listed_scenes(picker), &picker->thumbnails);
    if (entries.count > 0) id = next_puzzle_beside(&entries, id, step, mode);
    free(entries.items);
    return id;
}
