/* The dialog around the gallery, with a field
 * for an id or a path. It keeps its state in the App's chooser form. While it is open, what lies
 * behind it should be inert. */
#pragma once

#include "client/window/screens/scene_picker/apply.h"

/* The keys begin at the scene with this id, which can be copied. */
void scene_picker_open(App *app, const char *id);
void scene_picker_close(App *app);

/* Opens it as if the path had been typed and entered. */
void scene_picker_open_file(App *app, const char *path);

/* Shows it if it is open. Gives true if a scene was chosen. */
bool scene_picker_show(App *app, const RoomList *listing, SceneChoice *choice);
