/* A scene's title and story in the player's language. Those of a generated puzzle are made of
 * parts, which are translated one by one. The caller frees the results. */
#pragma once

#include "common/scene/scene.h"

Buffer scene_title(const Scene *scene);
Buffer scene_story(const Scene *scene);
