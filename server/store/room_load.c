#include "server/store/room_load.h"

#include "server/base/log.h"
#include "server/store/room_codec.h"
#include "server/store/room_image.h"

#include <errno.h>

void room_load_decode(RoomLoad *load) {
    if (load->status != LOAD_SUCCEEDED) return;
    EncodedRoom *stored = &load->stored;
    ErrorList errors = {0};
    errno = 0;
    if (!stored->scene)
        stored->scene =
            scene_parse_at_revision(buffer_bytes(&load->scene_file), SCENE_FROM_AUTHOR,
                                    room_image_revision(buffer_bytes(&stored->image)), &errors);
    bool is_decoded = stored->scene && saved_room_decode(stored, &load->saved);
    /* A sound room must not be set aside because memory ran out. */
    if (!is_decoded) load->status = errno == ENOMEM ? LOAD_FAILED : LOAD_DAMAGED;
    if (load->status == LOAD_FAILED) error_set(&load->err, REASON_STORAGE, OUT_OF_MEMORY);
    buffer_free(&errors.lines);
    buffer_free(&load->scene_file);
}

static void replace_scene(Scene **held, Scene *scene) {
    if (!*held) return;
    scene_retain(scene);
    scene_release(*held);
    *held = scene;
}

void room_load_share_scene(RoomLoad *load, Scene *scene) {
    replace_scene(&load->stored.scene, scene);
    replace_scene(&load->saved.scene, scene);
    for (size_t i = 0; i < load->saved.games.count; i++) {
        replace_scene(&load->saved.games.items[i].game.scene, scene);
        replace_scene(&load->saved.games.items[i].before_restart.scene, scene);
    }
}

void log_damaged_room(const Name *name) {
    log_line(LOG_ERROR,
             "room \"%s\" is damaged, and cannot be opened; its bytes are set aside in the "
             "database, and the other rooms are served",
             name->text);
}

void room_load_free(RoomLoad *load) {
    buffer_free(&load->scene_file);
    encoded_room_free(&load->stored);
    saved_room_free(&load->saved);
}
