#include "common/arena/kind.h"
#include "common/crossing/kind.h"
#include "common/forces/kind.h"
#include "common/orrery/kind.h"
#include "common/range/kind.h"
#include "common/scene/kind.h"
#include "common/transforms/kind.h"

const SceneKind *const scene_kinds[] = {
    &crossing_kind, &arena_kind, &range_kind, &forces_kind, &orrery_kind, &transforms_kind, NULL,
};
