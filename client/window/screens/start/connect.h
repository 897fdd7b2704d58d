/* Setting out from the start screen, as its form or the command line says. */
#pragma once

#include "client/window/screens/screens.h"

/* `trusted_key` and `scene` may be NULL. */
void departure_begin(App *app, SessionKind kind, const Fingerprint *trusted_key,
                     const SceneChoice *scene);
/* The same from the form, whose name and address are then remembered. */
void departure_submit(App *app, SessionKind kind, const SceneChoice *scene);
void departure_as_told(App *app);

/* The command line is about the first visit, and any further tries at that until one gets in. */
void departure_forget_command_line(App *app);

/* Call when the screen changes. A server that has let you in joins the recent ones. */
void departure_note_arrival(App *app);

/* Fills in the form, and goes wherever the command line says. */
void start_screen_begin(App *app);

/* Remembers the form's name if it has been edited, and gives whether it has. */
bool departure_follow_name(App *app, const TextField *before);
