#include "common/kinds/arena/kind.h"
#include "common/kinds/crossing/kind.h"
#include "common/kinds/forces/kind.h"
#include "common/kinds/orrery/kind.h"
#include "common/kinds/range/kind.h"
#include "common/kinds/transforms/kind.h"
#include "common/scene/kind.h"

const SceneKind *const scene_kinds[] = {
    &crossing_kind, &arena_kind, &range_kind, &forces_kind, &orrery_kind, &transforms_kind, NULL,
};
