#include "server/net/deferred.h"

#include "server/base/limits.h"
#include "server/base/os_posix.h"
#include "server/scenes/resolve.h"

#include <stdlib.h>

typedef struct Errand {
    uv_work_t request;
    Buffer file;
    Date date; /* of a daily puzzle, or 0 for a file */
    MadeScene made;
    bool is_done, is_abandoned;
} Errand;

static void destroy(Errand *errand) {
    scene_release(errand->made.scene);
    buffer_free(&errand->file);
    free(errand);
}

static void run(uv_work_t *request) {
    Errand *errand = request->data;
    system_lower_thread_priority();
    MadeScene *made = &errand->made;
    made->scene = errand->date ? daily_scene(errand->date, &made->why)
                               : scene_from_upload(buffer_bytes(&errand->file), &made->why);
}

static void finish(uv_work_t *request, int status) {
    (void)status;
    Errand *errand = request->data;
    errand->is_done = true;
    if (errand->is_abandoned) destroy(errand);
}

static bool is_command(const Message *message, MessageType type, Message *action) {
    if (message->type != MSG_COMMAND) return false;
    Bytes frame = message->command.action;
    return message_read(&frame, action) && action->type == type;
}

static bool asks_for_scene(const Message *message, Bytes *id) {
    if (message->type == MSG_JOIN) {
        *id = message->join.scene;
        return message->join.create;
    }
    Message action;
    if (!is_command(message, MSG_CHANGE_SCENE, &action)) return false;
    *id = action.change_scene.scene;
    return true;
}

/* Gives NULL if the lobby can deal with the message at once. */
static Errand *begin(uv_loop_t *uv, const Lobby *lobby, Session *session, const Message *message) {
    Bytes id;
    if (!asks_for_scene(message, &id) ||
        !throttle_affords(&session->throttle, message, lobby->pace_ms))
        return NULL;
    Date date = catalog_date_to_generate(&lobby->catalog, id);
    bool is_file = id.size == 0 && session->upload.size > 0 && !lobby->catalog.refuses_files;
    Errand *errand = date || is_file ? calloc(1, sizeof *errand) : NULL;
    if (!errand) return NULL;
    errand->request.data = errand;
    errand->date = date;
    errand->file = session->upload;
    if (uv_queue_work(uv, &errand->request, run, finish) != 0) {
        free(errand);
        return NULL;
    }
    session->upload = (Buffer){0};
    return errand;
}

static bool is_too_soon(const Lobby *lobby, const Session *session, const Message *message) {
    if (message->type == MSG_LEAVE) return false;
    if (throttle_is_overdrawn(&session->throttle, lobby->pace_ms)) return true;
    Message action;
    if (!lobby_may_step_by_hand(lobby) && is_command(message, MSG_STEP, &action)) return true;
    return session->member && !room_may_change_scene(session->member->room, lobby->pace_ms) &&
           is_command(message, MSG_CHANGE_SCENE, &action);
}

/* For the first message in line. It begins the errand that the message needs. */
static bool must_wait(Errands *errands, uv_loop_t *uv, const Lobby *lobby, Session *session,
                      const Message *message) {
    if (is_too_soon(lobby, session, message)) return true;
    if (!errands->under_way) errands->under_way = begin(uv, lobby, session, message);
    return errands->under_way && !errands->under_way->is_done;
}

bool errands_handle(Errands *errands, uv_loop_t *uv, Lobby *lobby, Session *session,
                    const Message *message) {
    if (message->type == MSG_STEER || session->throttle.is_flooding ||
        (errands->waiting_count == 0 && !must_wait(errands, uv, lobby, session, message)))
        return lobby_handle(lobby, session, message);
    if (!message_write(&errands->waiting, message)) return false;
    if (++errands->waiting_count > MOST_HELD_MESSAGES || errands->waiting.size > MOST_HELD_BYTES)
        session->throttle.is_flooding = true;
    return true;
}

static bool hand_on(Errands *errands, Lobby *lobby, Session *session, const Message *message) {
    Errand *errand = errands->under_way;
    errands->under_way = NULL;
    errands->waiting_count--;
    if (!errand) return lobby_handle(lobby, session, message);
    if (errand->date) catalog_keep_daily(&lobby->catalog, errand->date, errand->made.scene);
    session->made = &errand->made;
    bool well_formed = lobby_handle(lobby, session, message);
    session->made = NULL;
    destroy(errand);
    return well_formed;
}

bool errands_resume(Errands *errands, uv_loop_t *uv, Lobby *lobby, Session *session) {
    if (errands->waiting_count == 0 || session->throttle.is_flooding) return true;
    Bytes rest = buffer_bytes(&errands->waiting);
    while (rest.size > 0) {
        Message message;
        Bytes after = rest;
        if (!message_read(&after, &message)) return false;
        if (must_wait(errands, uv, lobby, session, &message)) break;
        if (!hand_on(errands, lobby, session, &message)) return false;
        rest = after;
    }
    if (rest.size == 0)
        buffer_free(&errands->waiting);
    else if (rest.size < errands->waiting.size)
        buffer_drop_front(&errands->waiting, errands->waiting.size - rest.size);
    return true;
}

size_t errands_size(const Errands *errands) {
    return errands->waiting.size + (errands->under_way ? errands->under_way->file.size : 0);
}

void errands_abandon(Errands *errands) {
    Errand *errand = errands->under_way;
    if (errand && errand->is_done) {
        destroy(errand);
    } else if (errand) {
        errand->is_abandoned = true;
        uv_cancel((uv_req_t *)&errand->request);
    }
    buffer_free(&errands->waiting);
    *errands = (Errands){0};
}
