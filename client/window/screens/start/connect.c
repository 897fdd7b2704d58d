#include "client/window/screens/start/connect.h"

#include "common/text/unicode.h"

#include <string.h>

void departure_forget_command_line(App *app) {
    PlayOptions *options = &app->options;
    *options = (PlayOptions){.profile = options->profile,
                             .name = options->name,
                             .patience_s = options->patience_s,
                             .join = {.create = true, .record = options->join.record}};
}

static bool goes_elsewhere(const StartScreen *form, SessionKind kind) {
    if (form->tried_kind == SESSION_NONE) return false;
    return kind != form->tried_kind ||
           (kind == SESSION_GUEST && strcmp(form->address.text, form->tried_address.text) != 0);
}

void departure_begin(App *app, SessionKind kind, const Fingerprint *trusted_key,
                     const SceneChoice *scene) {
    if (goes_elsewhere(&app->start, kind)) departure_forget_command_line(app);
    app->start.tried_kind = kind;
    app->start.tried_address = app->start.address;
    if (trusted_key) app->options.server_key = *trusted_key;
    PlayOptions options = app->options;
    if (scene) options.join.scene = scene->name, options.join.scene_is_listed = !scene->is_file;
    if (!options.name) options.name = app->start.name.text;
    text_copy(options.password, sizeof options.password, app->start.password.text);
    if (kind != SESSION_GUEST && !options.join.room) options.join.room = DEFAULT_ROOM;
    /* A room's password may yet be asked for, and the lobby needs to know which room. */
    field_set(&app->rooms.name, options.join.room);
    app->rooms.spectate = options.join.spectate;
    local_leaderboard_stop(&app->local);
    session_start(&app->session, kind, app->start.address.text, &options, &app->profile);
    const char *invited_to = app->session.client.connection.def.address.room;
    if (invited_to[0]) field_set(&app->rooms.name, invited_to);
}

void departure_submit(App *app, SessionKind kind, const SceneChoice *scene) {
    app->options.name = NULL;
    departure_begin(app, kind, NULL, scene);
    if (app->session.kind == SESSION_NONE) return;
    UserSettings *preferences = &app->preferences;
    text_copy(preferences->name, sizeof preferences->name, app->start.name.text);
    if (kind == SESSION_GUEST)
        text_copy(preferences->address, sizeof preferences->address,
                  url_is_invitation(app->start.address.text)
                      ? app->session.client.connection.def.address.text
                      : app->start.address.text);
    app->has_unsaved_preferences = true;
}

void departure_as_told(App *app) {
    app->start.page = app->address ? START_JOIN : START_HOME;
    if (app->address || app->options.join.scene)
        departure_begin(app, app->address ? SESSION_GUEST : SESSION_PRIVATE, NULL, NULL);
    if (app->session.kind == SESSION_NONE) start_screen_show(app);
}

void start_screen_begin(App *app) {
    const UserSettings *saved = &app->preferences;
    field_set(&app->start.name, app->options.name ? app->options.name
                                : saved->name[0]  ? saved->name
                                                  : default_player_name());
    field_set(&app->start.address, app->address ? app->address : saved->address);
    field_set(&app->start.password, app->options.password);
    bool uses_scene = !app->address || app->options.join.room;
    if (uses_scene && !app->screenshot) scene_watcher_open(&app->watcher, app->options.join.scene);
    if (app->watcher.errors.count > 0)
        app->start.page = START_FAULTS;
    else
        departure_as_told(app);
}

void departure_note_arrival(App *app) {
    const ClientSession *session = &app->session;
    const char *address = session->client.connection.def.address.text;
    RecentItem *servers = app->preferences.recent_servers;
    if (session->kind != SESSION_GUEST || !session->has_logged_in) return;
    recent_list_add(servers, MAX_RECENT_SERVERS, address);
    app->has_unsaved_preferences = true;
}

bool departure_follow_name(App *app, const TextField *before) {
    const char *name = app->start.name.text;
    if (strcmp(before->text, name) == 0) return false;
    app->options.name = NULL;
    text_copy(app->preferences.name, sizeof app->preferences.name, name);
    app->has_unsaved_preferences = true;
    return true;
}
