#include "common/game/marker.h"

bool marker_describe_subject(const Scene *scene, uint32_t subject, Buffer *out) {
    const SceneText *text = scene->kind->text;
    return text->describe_subject && text->describe_subject(scene->spec, subject, out);
}

bool marker_has_subject(const Scene *scene, uint32_t subject) {
    if (subject == 0) return true;
    if (scene->kind->realtime) return subject <= scene->kind->realtime->pose_count(scene->spec);
    Buffer name = {0};
    bool has_name = marker_describe_subject(scene, subject, &name);
    buffer_free(&name);
    return has_name;
}

bool marker_may_pass(RacePhase phase, Part from, Part to) {
    bool is_racing = phase == PHASE_COUNTDOWN || phase == PHASE_RUNNING;
    return !is_racing || from == PART_PLAYER || to != PART_PLAYER;
}
