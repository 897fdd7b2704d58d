/* Decides whether a way out of a game would lose something that cannot be had back, and words the
 * question that the player is then asked. */
#pragma once

#include "client/window/screens/game/dialogs/confirmation.h"
#include "client/window/screens/shared/context.h"

typedef enum { EXIT_NONE, EXIT_RESTART, EXIT_CHANGE_SCENE, EXIT_LEAVE, EXIT_QUIT } GameExit;

/* The session must be in a room. The texts are static and translated, and `title` is NULL if there
 * is no need to ask. */
Question exit_warning(const ClientSession *session, GameExit exit);
