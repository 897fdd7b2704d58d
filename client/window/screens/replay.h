/* The replay player. It lies over whichever screen was showing, which goes on unseen with its form
 * and its visit as they were, and is back when the user closes the replay. The App owns the
 * screening. */
#pragma once

#include "client/window/screens/screens.h"

/* Opens a replay from a file's bytes, which it copies; any screen may call it in its pass.
 * A refusal says what is wrong with the file, and changes nothing. */
bool replay_screen_open(App *app, Bytes file, Error *err);
bool replay_screen_open_file(App *app, const char *path, Error *err);
void replay_screen_close(App *app);

bool has_replay_suffix(const char *path);

void replay_screen(App *app);
