/* `--set NAME=VALUE`: parameters that are tuned before the first tick. */
#pragma once

#include "common/cli/options.h"
#include "common/game/game.h"

typedef struct {
    struct {
        char name[MAX_ID + 1];
        double value;
    } items[MAX_GIVEN];
    size_t count;
} Settings;

/* Reads one NAME=VALUE. It does not yet know whether the scene has such a parameter. */
bool settings_add(Settings *settings, const char *given, Refusal *why);

/* Tunes a game that has just started. A rule between values is held only to the final ones. */
bool settings_apply(const Settings *settings, Game *game, Refusal *why);
