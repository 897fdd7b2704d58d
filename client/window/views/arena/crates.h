/* What crates look like: the heavier, the more they are braced. Crates own their meshes. */
#pragma once

#include "client/window/views/arena/frame.h"

typedef enum { BUILD_LIGHT, BUILD_BRACED, BUILD_IRONCLAD, BUILD_COUNT } CrateBuild;

typedef struct {
    Mesh boards, frames[BUILD_COUNT];
} Crates;

Crates crates_build(void);
void crates_free(Crates *crates);

/* `size` is 1 unless it is still appearing. */
void crate_compose(const Crates *crates, const Piece *crate, vec3s foot, double yaw, double size,
                   Stage *stage);
