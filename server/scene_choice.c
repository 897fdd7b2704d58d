#include "server/scene_choice.h"

static Scene *read_upload(Bytes file, Refusal *why) {
    Faults faults = {0};
    Scene *scene = scene_parse(file, SCENE_FROM_AUTHOR, &faults);
    if (!scene) {
        char fault[MAX_SENTENCE];
        faults_first(&faults, fault, sizeof fault);
        refuse(why, REASON_BAD_SCENE, "The server cannot read that scene: %s.", fault);
    }
    buffer_free(&faults.lines);
    return scene;
}

Scene *scene_choose(const Catalog *catalog, const Session *session, Bytes id, Refusal *why) {
    Scene *scene;
    if (id.size == 0 && session->upload.size > 0) {
        scene = read_upload(buffer_bytes(&session->upload), why);
    } else {
        scene = catalog_find(catalog, id.size > 0 ? id : bytes_of_text(DEFAULT_SCENE), why);
        if (scene) scene_hold(scene);
    }
    if (!scene || scene->kind->playable(scene->spec, why)) return scene;
    scene_release(scene);
    return NULL;
}
