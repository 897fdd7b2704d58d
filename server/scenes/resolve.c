#include "server/scenes/resolve.h"

#include "server/scenes/trial.h"

bool error_upload_too_large(Error *err) {
    return error_set(err, REASON_TOO_LARGE, "The server takes scene files of at most %d KiB.",
                     MAX_SCENE / 1024);
}

bool error_no_uploads(Error *err) {
    return error_set(err, REASON_NO_UPLOADS,
                     "This server does not take players' own files. Choose one of its scenes.");
}

Scene *scene_from_upload(Bytes file, Error *err) {
    if (file.size > MAX_SCENE) {
        error_upload_too_large(err);
        return NULL;
    }
    ErrorList errors = {0};
    Scene *scene = scene_parse(file, SCENE_FROM_AUTHOR, &errors);
    if (scene) {
        scene_run_trial(scene);
    } else {
        char first_error[MAX_SENTENCE];
        error_list_first(&errors, first_error, sizeof first_error);
        error_set(err, REASON_BAD_SCENE, "The server cannot read that scene: %s.", first_error);
    }
    buffer_free(&errors.lines);
    return scene;
}

static Scene *load_scene(const Catalog *catalog, const Session *session, Bytes id, Error *err) {
    if (session->loaded_scene) {
        if (session->loaded_scene->scene) return scene_retain(session->loaded_scene->scene);
        *err = session->loaded_scene->err;
        return NULL;
    }
    if (id.size > 0) return catalog_open(catalog, id, err);
    if (session->upload.size == 0) return catalog_open(catalog, bytes_of_text(DEFAULT_SCENE), err);
    if (!catalog->uploads_disabled) return scene_from_upload(buffer_bytes(&session->upload), err);
    error_no_uploads(err);
    return NULL;
}

Scene *scene_resolve(const Catalog *catalog, const Session *session, Bytes id, Error *err) {
    Scene *scene = load_scene(catalog, session, id, err);
    if (!scene || scene->kind->check_playable(scene->spec, err)) return scene;
    scene_release(scene);
    return NULL;
}
