#include "client/window/screens/scene_picker/path_field.h"

#include "client/core/scene_aliases.h"
#include "client/window/dialogs/scene_errors.h"
#include "client/window/screens/scene_picker/apply.h"
#include "common/catalog/scene_open.h"
#include "common/text/i18n.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <string.h>

/* A path that is copied from a shell or a file manager may come in quotes, or begin with ~. */
static void unwrap(const char *typed, char *name, size_t capacity) {
    const char *home = SDL_getenv("HOME"), *start = typed + strspn(typed, " ");
    size_t size = strlen(start);
    while (size > 0 && start[size - 1] == ' ') size--;
    if (size >= 2 && strchr("\"'", start[0]) && start[size - 1] == start[0]) start++, size -= 2;
    bool is_at_home = home && size >= 2 && strncmp(start, "~/", 2) == 0;
    snprintf(name, capacity, "%s%.*s", is_at_home ? home : "", (int)size - is_at_home,
             start + is_at_home);
}

static bool choose_file(App *app, SceneChoice *choice) {
    ScenePicker *form = &app->picker;
    scene_watcher_open(&form->trial, form->tried.name);
    if (!form->trial.path)
        return error_set(&form->fault, REASON_BAD_SCENE,
                         N_("That is a folder or a device. Give the path of a scene's file."));
    if (form->trial.errors.count > 0) return false;
    form->tried.is_file = true;
    app->own_file = *choice = form->tried;
    scene_watcher_close(&app->watcher);
    scene_watcher_open(&app->watcher, app->own_file.name);
    return true;
}

/* It is tried here first, so that a slip can be mended in the field. */
static bool choose_id(ScenePicker *form, SceneChoice *choice) {
    ErrorList errors = {0};
    Scene *scene = scene_alias_open(form->tried.name, &errors);
    char first[MAX_SENTENCE];
    error_list_first(&errors, first, sizeof first);
    buffer_free(&errors.lines);
    if (!scene) return error_set(&form->fault, REASON_UNKNOWN_SCENE, "%s", first);
    scene_release(scene);
    *choice = form->tried;
    return true;
}

bool typed_scene_choose(App *app, const RoomList *listing, SceneChoice *choice) {
    ScenePicker *form = &app->picker;
    typed_scene_forget_faults(form);
    form->tried = (SceneChoice){0};
    unwrap(form->typed.text, form->tried.name, sizeof form->tried.name);
    if (!form->tried.name[0])
        return error_set(&form->fault, REASON_UNKNOWN_SCENE,
                         N_("Type or paste a puzzle's id, or the path of a file."));
    for (size_t i = 0; i < listing->scenes.count; i++) {
        if (!text_matches(form->tried.name, listing->scenes.items[i].id)) continue;
        *choice = choice_of_id(listing->scenes.items[i].id);
        return true;
    }
    return scene_is_path(form->tried.name) ? choose_file(app, choice) : choose_id(form, choice);
}

bool typed_scene_has_faults(const ScenePicker *form) {
    return form->fault.reason[0] || form->trial.errors.count > 0;
}

void typed_scene_show_faults(Ui *ui, Card *card, ScenePicker *form, double most_height) {
    if (form->fault.reason[0])
        card_text(ui, card, error_text(&form->fault).text,
                  (TextStyle){TEXT_BODY, COLOUR_BAD, .lines = 4});
    if (form->trial.errors.count > 0) scene_errors_show(ui, card, &form->trial, most_height);
}

void typed_scene_forget_faults(ScenePicker *form) {
    scene_watcher_close(&form->trial);
    form->fault = (Error){0};
}
