/* The prompts that teach a newcomer the controls, one at a time, each until it has been followed
 * once. What has been learned is in the App's preferences. */
#pragma once

#include "client/window/app.h"

/* Last in a game's pass, with what the player has asked of their mover in it. */
void tips_update(App *app, RawInput wish);

/* Shows the present one, if there is one, just above a point. */
bool tips_show(App *app, double x, double y);
