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

static bool goes_elsewhere(const StartForm *form, VisitKind kind) {
    if (form->tried_kind == VISIT_NONE) return false;
    return kind != form->tried_kind ||
           (kind == VISIT_GUEST && strcmp(form->address.text, form->tried_address.text) != 0);
}

void departure_begin(App *app, VisitKind kind, const Fingerprint *trusted_key,
                     const SceneChoice *scene) {
    if (goes_elsewhere(&app->start, kind)) departure_forget_command_line(app);
    app->start.tried_kind = kind;
    app->start.tried_address = app->start.address;
    if (trusted_key) app->options.server_key = *trusted_key;
    PlayOptions options = app->options;
    if (scene) options.join.scene = scene->name, options.join.scene_is_listed = !scene->is_file;
    if (!options.name) options.name = app->start.name.text;
    text_copy(options.password, sizeof options.password, app->start.password.text);
    if (kind != VISIT_GUEST && !options.join.room) options.join.room = DEFAULT_ROOM;
    /* A room's password may yet be asked for, and the lobby needs to know which room. */
    field_set(&app->rooms.name, options.join.room);
    app->rooms.spectate = options.join.spectate;
    logbook_shut(&app->logbook);
    visit_begin(&app->visit, kind, app->start.address.text, &options, &app->profile);
    const char *invited_to = app->visit.client.uplink.plan.address.room;
    if (invited_to[0]) field_set(&app->rooms.name, invited_to);
}

void departure_submit(App *app, VisitKind kind, const SceneChoice *scene) {
    app->options.name = NULL;
    departure_begin(app, kind, NULL, scene);
    if (app->visit.kind == VISIT_NONE) return;
    Preferences *preferences = &app->preferences;
    text_copy(preferences->name, sizeof preferences->name, app->start.name.text);
    if (kind == VISIT_GUEST)
        text_copy(preferences->address, sizeof preferences->address,
                  is_like_an_invitation(app->start.address.text)
                      ? app->visit.client.uplink.plan.address.text
                      : app->start.address.text);
    app->has_unsaved_preferences = true;
}

void departure_as_told(App *app) {
    app->start.page = app->host ? START_JOIN : START_HOME;
    if (app->host || app->options.join.scene)
        departure_begin(app, app->host ? VISIT_GUEST : VISIT_PRIVATE, NULL, NULL);
    if (app->visit.kind == VISIT_NONE) start_screen_show(app);
}

void start_screen_begin(App *app) {
    const Preferences *saved = &app->preferences;
    field_set(&app->start.name, app->options.name ? app->options.name
                                : saved->name[0]  ? saved->name
                                                  : default_player_name());
    field_set(&app->start.address, app->host ? app->host : saved->address);
    field_set(&app->start.password, app->options.password);
    bool uses_scene = !app->host || app->options.join.room;
    if (uses_scene && !app->screenshot) draft_open(&app->draft, app->options.join.scene);
    if (app->draft.faults.count > 0)
        app->start.page = START_FAULTS;
    else
        departure_as_told(app);
}

void departure_note_arrival(App *app) {
    const Visit *visit = &app->visit;
    const char *address = visit->client.uplink.plan.address.text;
    Remembered *servers = app->preferences.servers;
    if (visit->kind != VISIT_GUEST || !visit->got_in) return;
    remember(servers, MOST_RECENT_SERVERS, address);
    app->has_unsaved_preferences = true;
}

bool departure_follow_name(App *app, const Field *before) {
    const char *name = app->start.name.text;
    if (strcmp(before->text, name) == 0) return false;
    app->options.name = NULL;
    text_copy(app->preferences.name, sizeof app->preferences.name, name);
    app->has_unsaved_preferences = true;
    return true;
}
