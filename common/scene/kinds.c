#include "common/crossing/kind.h"
#include "common/forces/kind.h"
#include "common/scene/kind.h"

const SceneKind *const scene_kinds[] = {
    &crossing_kind,
    &forces_kind,
    NULL,
};
