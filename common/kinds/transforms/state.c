#include "common/kinds/transforms/state.h"

void transforms_start(const TransformsSpec *hierarchy, TransformsState *arrangement) {
    *arrangement = (TransformsState){.parameters = hierarchy->parameters};
    for (uint32_t node = 0; node < hierarchy->family.count; node++)
        arrangement->locals[node] = hierarchy->nodes[node].start;
}

Message transform_action(uint32_t node, uint32_t part, uint32_t axis, bool relative,
                         double amount) {
    return (Message){MSG_TRANSFORM,
                     .transform = {node, part, amount, amount, amount, axis, relative}};
}

double transform_action_amount(const Message *action, uint32_t axis) {
    return axis == 0 ? action->transform.x : axis == 1 ? action->transform.y : action->transform.z;
}

static bool touches(const Message *action, uint32_t axis) {
    return action->transform.axis == axis || action->transform.axis == EVERY_AXIS;
}

bool transforms_understands(const TransformsSpec *hierarchy, const Message *action, Error *err) {
    if (action->type != MSG_TRANSFORM)
        return error_set(err, REASON_BAD_COMMAND, "Here you can only move, turn, scale and reset.");
    if (action->transform.node >= hierarchy->family.count)
        return error_set(err, REASON_BAD_COMMAND, "There is no node %u: they count from 0 to %u.",
                         action->transform.node, hierarchy->family.count - 1);
    uint32_t part = action->transform.part;
    if (part == PART_RESET || part == PART_TURN || action->transform.relative) return true;
    const TransformPartInfo *aspect = &transform_parts[part];
    for (uint32_t axis = 0; axis < EVERY_AXIS; axis++) {
        double amount = transform_action_amount(action, axis);
        if (touches(action, axis) && !(amount >= aspect->least && amount <= aspect->most))
            return error_set(err, REASON_BAD_COMMAND, "A %s is from %g to %g on each axis, not %g.",
                             aspect->name, aspect->least, aspect->most, amount);
    }
    return true;
}

static double changed(double number, TransformPart aspect, bool relative, double amount) {
    if (relative) amount = aspect == PART_SCALE ? number * amount : number + amount;
    double held = clamp(amount, transform_parts[aspect].least, transform_parts[aspect].most);
    return aspect == PART_TURN && held != amount ? degrees_between(0, amount) : held;
}

void transforms_apply(const TransformsSpec *hierarchy, TransformsState *arrangement,
                      Message *action) {
    Transform *local = &arrangement->locals[action->transform.node];
    if (action->transform.part == PART_RESET) {
        *local = hierarchy->nodes[action->transform.node].start;
        return;
    }
    TransformPart aspect = (TransformPart)action->transform.part;
    double *amounts[] = {&action->transform.x, &action->transform.y, &action->transform.z};
    for (uint32_t axis = 0; axis < EVERY_AXIS; axis++) {
        double *number = transform_number(local, aspect, axis);
        if (touches(action, axis))
            *number = changed(*number, aspect, action->transform.relative, *amounts[axis]);
        *amounts[axis] = *number;
    }
    action->transform.relative = false;
}

void transforms_stream(const TransformsSpec *hierarchy, TransformsState *arrangement,
                       Stream *stream) {
    for (uint32_t node = 0; node < hierarchy->family.count; node++)
        for (TransformPart aspect = 0; aspect < PART_COUNT; aspect++)
            for (uint32_t axis = 0; axis < EVERY_AXIS; axis++)
                stream_real(stream, transform_number(&arrangement->locals[node], aspect, axis),
                            transform_parts[aspect].least, transform_parts[aspect].most);
}
