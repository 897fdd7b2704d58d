#include "server/net/deferred.h"

#include "common/kinds/crossing/generator/daily.h"
#include "server/base/limits.h"
#include "server/base/os_posix.h"
#include "server/classes/sign_in.h"
#include "server/fleet/directory.h"
#include "server/lobby/dispatch.h"
#include "server/lobby/rooms.h"
#include "server/room/tick/budget.h"
#include "server/scenes/resolve.h"

#include <stdlib.h>

typedef struct SceneLoadJob {
    uv_work_t request;
    Buffer file;
    Date date; /* of a daily puzzle, or 0 for a file */
    LoadedScene loaded;
    bool is_done, is_abandoned;
} SceneLoadJob;

static void job_destroy(SceneLoadJob *job) {
    scene_release(job->loaded.scene);
    buffer_free(&job->file);
    free(job);
}

static void job_run(uv_work_t *request) {
    SceneLoadJob *job = request->data;
    os_lower_thread_priority();
    LoadedScene *loaded = &job->loaded;
    loaded->scene = job->date ? daily_scene(job->date, &loaded->err)
                              : scene_from_upload(buffer_bytes(&job->file), &loaded->err);
}

static void job_finish(uv_work_t *request, int status) {
    (void)status;
    SceneLoadJob *job = request->data;
    job->is_done = true;
    if (job->is_abandoned) job_destroy(job);
}

static bool read_command(const Message *message, Message *action) {
    if (message->type != MSG_COMMAND) return false;
    Bytes frame = message->command.action;
    return message_read(&frame, action);
}

static bool asks_for_scene(const Message *message, Bytes *id) {
    if (message->type == MSG_JOIN) {
        *id = message->join.scene;
        return message->join.create || message->join.alone;
    }
    Message action;
    if (!read_command(message, &action) || action.type != MSG_CHANGE_SCENE) return false;
    *id = action.change_scene.scene;
    return true;
}

/* Returns NULL if the message needs no scene loaded in the background. */
static SceneLoadJob *start_job(uv_loop_t *uv, const Server *server, Session *session,
                               const Message *message) {
    Bytes id;
    if (session_is_for_class(session) || !asks_for_scene(message, &id) ||
        !rate_limit_allows(&session->rate_limit, message, server->rate_clock_ms))
        return NULL;
    Date date = catalog_date_to_generate(&server->catalog, id);
    bool is_file = id.size == 0 && session->upload.size > 0 && !server->catalog.uploads_disabled;
    SceneLoadJob *job = date || is_file ? calloc(1, sizeof *job) : NULL;
    if (!job) return NULL;
    job->request.data = job;
    job->date = date;
    job->file = session->upload;
    if (uv_queue_work(uv, &job->request, job_run, job_finish) != 0) {
        free(job);
        return NULL;
    }
    session->upload = (Buffer){0};
    return job;
}

static bool is_throttled(const Server *server, const Session *session, const Message *message) {
    if (message->type == MSG_LEAVE) return false;
    if (rate_limit_output_exceeded(&session->rate_limit, server->rate_clock_ms)) return true;
    Message action;
    if (!session->member || !read_command(message, &action)) return false;
    return !cpu_budget_admits_command(session->member, action.type, server->rate_clock_ms) ||
           (action.type == MSG_CHANGE_SCENE &&
            !room_may_change_scene(session->member->room, server->rate_clock_ms));
}

/* `message` is the next one to run. This also starts the jobs that it needs. The room comes last,
 * because it stays in memory only briefly unless it is joined. */
static bool must_wait(DeferredQueue *queue, uv_loop_t *uv, Server *server, Session *session,
                      const Message *message) {
    if (fleet_is_draining(&server->fleet) || sign_in_is_pending(session) ||
        is_throttled(server, session, message))
        return true;
    if (message->type == MSG_LIST && !session_is_for_class(session))
        return !directory_is_fresh(&server->fleet, false);
    if (!queue->job) queue->job = start_job(uv, server, session, message);
    if (queue->job && !queue->job->is_done) return true;
    return message->type == MSG_JOIN &&
           rate_limit_allows(&session->rate_limit, message, server->rate_clock_ms) &&
           !rooms_prepare_join(server, session, message);
}

bool deferred_submit(DeferredQueue *queue, uv_loop_t *uv, Server *server, Session *session,
                     const Message *message) {
    if (message->type == MSG_INPUTS || session->rate_limit.is_flooding ||
        (queue->count == 0 && !must_wait(queue, uv, server, session, message)))
        return dispatch_message(server, session, message);
    if (!message_write(&queue->frames, message)) return false;
    if (++queue->count > MAX_DEFERRED_MESSAGES || queue->frames.size > MAX_DEFERRED_BYTES)
        session->rate_limit.is_flooding = true;
    return true;
}

static bool dispatch_deferred(DeferredQueue *queue, Server *server, Session *session,
                              const Message *message) {
    SceneLoadJob *job = queue->job;
    queue->job = NULL;
    queue->count--;
    if (!job) return dispatch_message(server, session, message);
    if (job->date) catalog_cache_daily(&server->catalog, job->date, job->loaded.scene);
    session->loaded_scene = &job->loaded;
    bool well_formed = dispatch_message(server, session, message);
    session->loaded_scene = NULL;
    job_destroy(job);
    return well_formed;
}

bool deferred_poll(DeferredQueue *queue, uv_loop_t *uv, Server *server, Session *session) {
    if (queue->count == 0 || session->rate_limit.is_flooding) return true;
    Bytes rest = buffer_bytes(&queue->frames);
    while (rest.size > 0) {
        Message message;
        Bytes after = rest;
        if (!message_read(&after, &message)) return false;
        if (must_wait(queue, uv, server, session, &message)) break;
        if (!dispatch_deferred(queue, server, session, &message)) return false;
        /* A redirect has closed the connection, which freed the queue. */
        if (!session->sender.send) return true;
        rest = after;
    }
    if (rest.size == 0)
        buffer_free(&queue->frames);
    else if (rest.size < queue->frames.size)
        buffer_drop_front(&queue->frames, queue->frames.size - rest.size);
    return true;
}

size_t deferred_size(const DeferredQueue *queue) {
    return queue->frames.size + (queue->job ? queue->job->file.size : 0);
}

void deferred_free(DeferredQueue *queue) {
    SceneLoadJob *job = queue->job;
    if (job && job->is_done) {
        job_destroy(job);
    } else if (job) {
        job->is_abandoned = true;
        uv_cancel((uv_req_t *)&job->request);
    }
    buffer_free(&queue->frames);
    *queue = (DeferredQueue){0};
}
