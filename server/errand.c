#include "server/errand.h"

#include "server/scene_choice.h"
#include "server/system.h"

#include <stdlib.h>

/* A client sends again, all at once, what went unanswered; so this is generous. */
enum { MOST_WAITING = 4 * MAX_BULK };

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

static bool asks_for_scene(const Message *message, Bytes *id) {
    if (message->type == MSG_JOIN) {
        *id = message->join.scene;
        return message->join.create;
    }
    if (message->type != MSG_COMMAND) return false;
    Message action;
    Bytes frame = message->command.action;
    if (!message_read(&frame, &action) || action.type != MSG_CHANGE_SCENE) return false;
    *id = action.change_scene.scene;
    return true;
}

/* Gives NULL if the lobby can deal with the message at once. */
static Errand *begin(uv_loop_t *uv, const Lobby *lobby, const Session *session,
                     const Message *message) {
    Bytes id;
    if (!asks_for_scene(message, &id)) return NULL;
    Date date = catalog_date_to_generate(&lobby->catalog, id);
    bool is_file = id.size == 0 && session->upload.size > 0 && !lobby->catalog.refuses_files;
    Errand *errand = date || is_file ? calloc(1, sizeof *errand) : NULL;
    if (!errand) return NULL;
    errand->request.data = errand;
    errand->date = date;
    if (is_file) buffer_append(&errand->file, buffer_bytes(&session->upload));
    if (!errand->file.failed && uv_queue_work(uv, &errand->request, run, finish) == 0)
        return errand;
    destroy(errand);
    return NULL;
}

bool errands_handle(Errands *errands, uv_loop_t *uv, Lobby *lobby, Session *session,
                    const Message *message) {
    if (!errands->under_way) errands->under_way = begin(uv, lobby, session, message);
    if (!errands->under_way || message->type == MSG_STEER)
        return lobby_handle(lobby, session, message);
    return message_write(&errands->waiting, message) && errands->waiting.size <= MOST_WAITING;
}

bool errands_resume(Errands *errands, uv_loop_t *uv, Lobby *lobby, Session *session) {
    Errand *errand = errands->under_way;
    if (!errand || !errand->is_done) return true;
    Buffer waiting = errands->waiting;
    *errands = (Errands){0};
    if (errand->date) catalog_keep_daily(&lobby->catalog, errand->date, errand->made.scene);

    Message message;
    Bytes frames = buffer_bytes(&waiting);
    session->made = &errand->made;
    bool well_formed = message_read(&frames, &message) && lobby_handle(lobby, session, &message);
    session->made = NULL;
    destroy(errand);
    while (well_formed && frames.size > 0)
        well_formed = message_read(&frames, &message) &&
                      errands_handle(errands, uv, lobby, session, &message);
    buffer_free(&waiting);
    return well_formed;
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
