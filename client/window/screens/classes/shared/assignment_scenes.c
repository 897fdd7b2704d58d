#include "client/window/screens/classes/shared/assignment_scenes.h"

#include "client/core/client_class.h"
#include "client/window/platform/platform.h"
#include "common/text/i18n.h"

/* A scene that was used more recently than this is on the screen, so it makes way for no other. */
enum { IN_USE_MS = 2000 };

static Scene *parse(ClientSession *session, Bytes file) {
    ErrorList errors = {0};
    Scene *scene = scene_parse(file, SCENE_FROM_SERVER, &errors);
    buffer_free(&errors.lines);
    if (scene) return scene;
    Error err;
    error_set(&err, REASON_BAD_SCENE, N_("This Ferry is too old to show that scene. Upgrade it."));
    session_set_error(session, &err);
    return NULL;
}

static void take_reply(AssignmentScenes *scenes, ClientSession *session) {
    const ClassReply *reply = session_class_reply(session, scenes->request);
    if (!reply && client_class_is_asking(&session->client, MSG_ASK_CLASS_SCENE)) return;
    /* The session drops a reply that nobody has read for long, so the scene is asked for again. */
    if (!reply)
        *scenes->awaited = (AssignmentScene){0};
    else if (!reply->error.reason[0])
        scenes->awaited->scene = parse(session, buffer_bytes(&reply->rows));
    scenes->awaited = NULL;
}

Scene *assignment_scenes_get(AssignmentScenes *scenes, ClientSession *session,
                             uint32_t assignment) {
    if (!assignment) return NULL;
    if (scenes->awaited) take_reply(scenes, session);
    uint64_t now = platform_now_ms();
    AssignmentScene *oldest = scenes->entries;
    for (size_t i = 0; i < KEPT_ASSIGNMENT_SCENES; i++) {
        AssignmentScene *entry = &scenes->entries[i];
        if (entry->assignment == assignment) {
            entry->used_ms = now;
            return entry->scene;
        }
        if (entry->used_ms < oldest->used_ms) oldest = entry;
    }
    if (scenes->awaited || (oldest->assignment && now - oldest->used_ms < IN_USE_MS)) return NULL;
    scene_release(oldest->scene);
    *oldest = (AssignmentScene){assignment, .used_ms = now};
    scenes->request = session_class_request(
        session, &(Message){MSG_ASK_CLASS_SCENE, .ask_class_scene = {assignment}});
    if (scenes->request) scenes->awaited = oldest;
    return NULL;
}

void assignment_scenes_free(AssignmentScenes *scenes) {
    for (size_t i = 0; i < KEPT_ASSIGNMENT_SCENES; i++) scene_release(scenes->entries[i].scene);
    *scenes = (AssignmentScenes){0};
}
