/* `--set NAME=VALUE`: parameters that are tuned before the first tick. */
#pragma once

#include "common/cli/options.h"
#include "common/game/game.h"

typedef struct {
    struct {
        char name[MAX_ID + 1];
        double value;
    } items[MAX_GIVEN_OPTIONS];
    size_t count;
} Overrides;

/* Reads one NAME=VALUE. It does not yet know whether the scene has such a parameter. */
bool overrides_add(Overrides *overrides, const char *given, Error *err);

/* Tunes a game that has just started. A rule between values is held only to the final ones. */
bool overrides_apply(const Overrides *overrides, Game *game, Error *err);
