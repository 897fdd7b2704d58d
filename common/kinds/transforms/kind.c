#include "common/kinds/transforms/kind.h"

#include "common/base/utf8.h"
#include "common/kinds/transforms/state.h"
#include "common/kinds/transforms/text.h"

#include <stdlib.h>

static void init_state(const void *spec, void *state) {
    const TransformsSpec *tree = spec;
    TransformsState *transforms = state;
    *transforms = (TransformsState){.parameters = tree->parameters};
    for (uint32_t node = 0; node < tree->links.count; node++)
        transforms->locals[node] = tree->nodes[node].start;
}

static ActionResult apply(const void *spec, void *state, uint32_t seat, Message *action,
                          Error *err) {
    (void)seat, (void)err; /* any player may change any node */
    if (action->type == MSG_TRANSFORM) transforms_apply(spec, state, action);
    return ACTION_ACCEPTED;
}

/* Nothing moves by itself. */
static bool step(const void *spec, void *state) {
    (void)spec, (void)state;
    return false;
}

static void stream_state(const void *spec, void *state, Stream *stream) {
    Transform *locals = ((TransformsState *)state)->locals;
    for (uint32_t node = 0; node < ((const TransformsSpec *)spec)->links.count; node++)
        for (TransformPart part = 0; part < PART_COUNT; part++)
            for (uint32_t axis = 0; axis < EVERY_AXIS; axis++)
                stream_real(stream, transform_number(&locals[node], part, axis),
                            transform_parts[part].min, transform_parts[part].max);
}

static Tuning tuning(const void *spec, void *state) {
    const TransformsSpec *tree = spec;
    TransformsState *transforms = state;
    return (Tuning){&transforms_parameters, &tree->parameters, &transforms->parameters};
}

static size_t report_bodies(const void *spec, const void *state, BodyInfo *bodies) {
    const TransformsSpec *tree = spec;
    const TransformsState *transforms = state;
    for (uint32_t node = 0; node < tree->links.count; node++) {
        Affine world = transforms_world(tree, transforms->locals, node);
        bodies[node] = (BodyInfo){.seat = NO_SEAT, .position = world.origin};
        text_copy(bodies[node].name, sizeof bodies[node].name, tree->links.names[node]);
    }
    return tree->links.count;
}

const SceneKind transforms_kind = {
    .name = "transforms",
    .revision = 1,
    .keys = transforms_keys,
    .max_players = MAX_SEATS,
    .client_simulates = true,
    .load = transforms_spec_load,
    .unload = free,
    .write = transforms_spec_write,
    .check_playable = kind_always_playable,
    .state_size = sizeof(TransformsState),
    .init_state = init_state,
    .check_action = transforms_check_action,
    .apply = apply,
    .step = step,
    .status = sandbox_status,
    .busy = sandbox_busy,
    .stream_state = stream_state,
    .stream_view = stream_state,
    .text = &transforms_text,
    .has_goal = sandbox_has_goal,
    .tuning = tuning,
    .bodies = report_bodies,
    .schema = transforms_schema,
};
