/* A scene that is named in the chooser's field: an id, or the path of a file. The App's chooser
 * form keeps the state. */
#pragma once

#include "client/window/screens/screens.h"

/* Gives false, and leaves the faults in the form, if what was typed cannot be played. A good file
 * becomes the App's draft, so that it is loaded again whenever it is saved. */
bool typed_scene_choose(App *app, const RoomList *listing, SceneChoice *choice);

bool typed_scene_has_faults(const ScenePicker *form);
void typed_scene_show_faults(Ui *ui, Card *card, ScenePicker *form, double most_height);
void typed_scene_forget_faults(ScenePicker *form);
