/* How each node of a hierarchy is placed now, and the one action that changes it. An Arrangement is
 * a plain value. */
#pragma once

#include "common/codec/message.h"
#include "common/kinds/transforms/spec.h"

enum {
    PART_RESET = PART_COUNT, /* an action's part is an Aspect, or this */
    EVERY_AXIS = 3,          /* and its axis is 0, 1, 2, or this */
};

typedef struct {
    TransformsParameters parameters;
    Transform locals[MAX_NODES];
} TransformsState;

void transforms_start(const TransformsSpec *spec, TransformsState *state);
bool transforms_check_action(const TransformsSpec *spec, const Message *action, Error *err);

/* Takes an action that was understood, and rewrites it to say where the node ended up. */
void transforms_apply(const TransformsSpec *spec, TransformsState *state, Message *action);

/* Writes or reads it, without its parameters. */
void transforms_stream(const TransformsSpec *spec, TransformsState *state, Stream *stream);

/* An action on one axis, or alike on every axis. */
Message transform_action(uint32_t node, uint32_t part, uint32_t axis, bool relative, double amount);

/* The action's number for one axis. */
double transform_action_amount(const Message *action, uint32_t axis);
