#include "client/core/client_scenes.h"

#include "common/catalog/scene_open.h"

Scene *client_open_scene_file(const char *path, Error *err) {
    ErrorList errors = {0};
    Scene *scene = scene_open(path, &errors);
    char reason[MAX_SENTENCE];
    error_list_first(&errors, reason, sizeof reason);
    buffer_free(&errors.lines);
    if (!scene) error_set(err, REASON_BAD_SCENE, "%s", reason);
    return scene;
}

bool client_write_scene_upload(const char *given, Buffer *frames, Bytes *id, Error *err) {
    *id = bytes_of_text(given);
    if (id->size == 0) return true;
    if (!scene_is_path(given))
        return id->size <= MAX_TYPED ||
               error_set(err, REASON_UNKNOWN_SCENE, "No scene has that id.");
    *id = (Bytes){0};
    Scene *scene = client_open_scene_file(given, err);
    if (!scene) return false;
    message_write(frames, &(Message){MSG_UPLOAD, .upload = {buffer_bytes(&scene->canonical)}});
    scene_release(scene);
    return !frames->failed || error_out_of_memory(err);
}
