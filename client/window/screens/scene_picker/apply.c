#include "client/window/screens/scene_picker/apply.h"

#include "client/core/scene_aliases.h"
#include "common/text/i18n.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <string.h>

size_t listed_index(const RoomList *listing, const char *id) {
    size_t i = 0;
    while (i < listing->scenes.count && strcmp(listing->scenes.items[i].id, id) != 0) i++;
    return i;
}

SceneChoice choice_of_id(const char *id) {
    SceneChoice choice = {0};
    text_copy(choice.name, sizeof choice.name, id);
    return choice;
}

static void change_scene(App *app, const char *name) {
    PuzzleId fresh;
    Error err;
    const char *id = scene_alias_resolve(name, &fresh, &err);
    if (id)
        session_change_scene(&app->session, id);
    else
        session_set_error(&app->session, &err);
}

void choice_play(App *app, const SceneChoice *choice) {
    Error err;
    if (!choice->is_file)
        change_scene(app, choice->name);
    else if (!client_change_scene(&app->session.client, choice->name, &err))
        session_set_error(&app->session, &err);
}

const char *difficulty_label(Difficulty difficulty) {
    static const char *const labels[] = {N_("Easy"), N_("Medium"), N_("Hard")};
    return _(labels[difficulty]);
}

/* The key stands for the difficulty that was last chosen. */
static void offer_another(App *app, Card *card) {

    Rect row = card_row(card, CONTROL_HEIGHT);
    ui_label(&app->ui, rect_cut_left(&row, 72, GAP), _("Another:"),
             (TextStyle){TEXT_BODY, COLOUR_TEXT, .bold = true});
    double width = (row.width + GAP) / DIFFICULTY_COUNT - GAP;
    for (Difficulty level = 0; level < DIFFICULTY_COUNT; level++) {
        bool is_usual = level == app->difficulty;
        Button spec = {difficulty_names[level], difficulty_label(level), is_usual,
                       .key = is_usual ? BIND_NEXT : 0};
        if (!button(&app->ui, rect_cut_left(&row, width, GAP), spec)) continue;
        app->difficulty = level;
        change_scene(app, difficulty_names[level]);
    }
}

void choice_offer_next(App *app, Card *card) {
    const Client *client = &app->session.client;
    const RoomList *listing = &client->room_list;
    size_t next = listed_index(listing, client->room.scene->id) + 1;
    bool has_next = next < listing->scenes.count;
    if (!has_next && !client->room.scene->kind->turn_based) return;
    card_row(card, -4);
    if (!has_next) {
        offer_another(app, card);
        return;
    }
    const ListedScene *scene = &listing->scenes.items[next];
    char label[MAX_TITLE + 16];
    snprintf(label, sizeof label, _("Next: %s"), translate_scene_text(scene->title));
    if (button(&app->ui, card_row(card, CONTROL_HEIGHT),
               (Button){"next", label, true, .key = BIND_NEXT}))
        change_scene(app, scene->id);
}
