#include "server/scenes/resolve.h"

bool refuse_large_upload(Refusal *why) {
    return refuse(why, REASON_TOO_LARGE, "The server takes scene files of at most %d KiB.",
                  MAX_SCENE / 1024);
}

Scene *scene_from_upload(Bytes file, Refusal *why) {
    if (file.size > MAX_SCENE) {
        refuse_large_upload(why);
        return NULL;
    }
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

static Scene *obtain(const Catalog *catalog, const Session *session, Bytes id, Refusal *why) {
    if (session->made) {
        if (session->made->scene) return scene_hold(session->made->scene);
        *why = session->made->why;
        return NULL;
    }
    if (id.size > 0) return catalog_open(catalog, id, why);
    if (session->upload.size == 0) return catalog_open(catalog, bytes_of_text(DEFAULT_SCENE), why);
    if (!catalog->refuses_files) return scene_from_upload(buffer_bytes(&session->upload), why);
    refuse(why, REASON_NO_UPLOADS,
           "This server does not take players' own files. Choose one of its scenes.");
    return NULL;
}

Scene *scene_choose(const Catalog *catalog, const Session *session, Bytes id, Refusal *why) {
    Scene *scene = obtain(catalog, session, id, why);
    if (!scene || scene->kind->playable(scene->spec, why)) return scene;
    scene_release(scene);
    return NULL;
}
