/* The current transform of each node, and the action that changes one. A TransformsState is a plain
 * value. */
#pragma once

#include "common/codec/message.h"
#include "common/kinds/transforms/spec.h"

enum {
    PART_RESET = PART_COUNT, /* an action's part is a TransformPart, or this */
    EVERY_AXIS = 3,          /* an action's axis is 0, 1, 2, or this */
};

typedef struct {
    TransformsParameters parameters;
    Transform locals[MAX_NODES];
} TransformsState;

bool transforms_check_action(const void *spec, const Message *action, Error *err);

/* Applies an action that passed the check, and rewrites it to hold the node's resulting values. */
void transforms_apply(const TransformsSpec *spec, TransformsState *state, Message *action);

/* Makes an action with the same amount for one axis or for every axis. */
Message transform_action(uint32_t node, uint32_t part, uint32_t axis, bool relative, double amount);

/* Returns the action's amount for one axis. */
double transform_action_amount(const Message *action, uint32_t axis);
