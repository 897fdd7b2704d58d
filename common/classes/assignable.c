#include "common/classes/assignable.h"

bool scene_check_assignable(const Scene *scene, Error *err) {
    if (!scene->kind->check_playable(scene->spec, err)) return false;
    if (!scene_has_goal(scene))
        return error_set(err, REASON_BAD_SCENE, "\"%s\" has no goal, so it cannot be marked.",
                         scene->title);
    return scene_min_players(scene) == 1 ||
           error_set(err, REASON_BAD_SCENE,
                     "\"%s\" takes %u players, and each pupil does an assignment alone.",
                     scene->title, scene_min_players(scene));
}
