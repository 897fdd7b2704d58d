/* The list of errors in a watched scene file. It keeps no state. */
#pragma once

#include "client/window/session/scene_watcher.h"
#include "client/window/ui/widgets/widgets.h"

/* Adds a heading and the errors to a card. Unless that part of the card scrolls already, the list
 * scrolls by itself if it is taller than `max_height`. */
void scene_errors_show(Ui *ui, Card *card, const SceneWatcher *watcher, double max_height);
