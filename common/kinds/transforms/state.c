#include "common/kinds/transforms/state.h"

Message transform_action(uint32_t node, uint32_t part, uint32_t axis, bool relative,
                         double amount) {
    return (Message){MSG_TRANSFORM,
                     .transform = {node, part, amount, amount, amount, axis, relative}};
}

double transform_action_amount(const Message *action, uint32_t axis) {
    return axis == 0 ? action->transform.x : axis == 1 ? action->transform.y : action->transform.z;
}

static bool affects_axis(const Message *action, uint32_t axis) {
    return action->transform.axis == axis || action->transform.axis == EVERY_AXIS;
}

bool transforms_check_action(const void *untyped_spec, const Message *action, Error *err) {
    const TransformsSpec *spec = untyped_spec;
    if (action->type != MSG_TRANSFORM)
        return error_set(err, REASON_BAD_COMMAND, "Here you can only move, turn, scale and reset.");
    if (action->transform.node >= spec->links.count)
        return error_set(err, REASON_BAD_COMMAND, "There is no node %u: they count from 0 to %u.",
                         action->transform.node, spec->links.count - 1);
    uint32_t part = action->transform.part;
    if (part == PART_RESET || part == PART_TURN || action->transform.relative) return true;
    const TransformPartInfo *info = &transform_parts[part];
    for (uint32_t axis = 0; axis < EVERY_AXIS; axis++) {
        double amount = transform_action_amount(action, axis);
        if (affects_axis(action, axis) && !(amount >= info->min && amount <= info->max))
            return error_set(err, REASON_BAD_COMMAND, "A %s is from %g to %g on each axis, not %g.",
                             info->name, info->min, info->max, amount);
    }
    return true;
}

static double new_value(double number, TransformPart part, bool relative, double amount) {
    if (relative) amount = part == PART_SCALE ? number * amount : number + amount;
    double limited = clamp(amount, transform_parts[part].min, transform_parts[part].max);
    return part == PART_TURN && limited != amount ? degrees_between(0, amount) : limited;
}

void transforms_apply(const TransformsSpec *spec, TransformsState *state, Message *action) {
    Transform *local = &state->locals[action->transform.node];
    if (action->transform.part == PART_RESET) {
        *local = spec->nodes[action->transform.node].start;
        return;
    }
    TransformPart part = (TransformPart)action->transform.part;
    double *amounts[] = {&action->transform.x, &action->transform.y, &action->transform.z};
    for (uint32_t axis = 0; axis < EVERY_AXIS; axis++) {
        double *number = transform_number(local, part, axis);
        if (affects_axis(action, axis))
            *number = new_value(*number, part, action->transform.relative, *amounts[axis]);
        *amounts[axis] = *number;
    }
    action->transform.relative = false;
}
