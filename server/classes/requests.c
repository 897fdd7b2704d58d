#include "server/classes/requests.h"

#include "server/classes/handlers.h"

/* Who may make a request: a bit for each ClassRole, or ANYONE, who need not be in a class. */
enum {
    ANYONE = 0,
    VISITORS = 1 << CLASS_VISITOR,
    TEACHERS = 1 << CLASS_TEACHER,
    MEMBERS = 1 << CLASS_PUPIL | TEACHERS,
};

/* A request begins with `prepare`, if it has one, goes on with `run` and ends with `then`. */
typedef struct {
    unsigned roles;
    ClassChange change;
    ClassDbStep *run;
    ClassContinuation *prepare, *then;
} RequestType;

static const RequestType types[] = {
    [MSG_ASK_CLASSES] = {ANYONE, .run = list_classes},
    [MSG_CREATE_CLASS] = {ANYONE, CHANGED_LESSONS, .run = create_class},
    [MSG_FORGET_CLASS] = {ANYONE, CHANGED_ROSTER, .run = forget_class},
    [MSG_ENROL] = {VISITORS, CHANGED_ROSTER, .run = enrol, .then = finish_enrolling},

    [MSG_ASK_CLASS] = {MEMBERS, .run = read_overview},
    [MSG_RAISE_HAND] = {MEMBERS, .prepare = raise_hand},
    [MSG_CLASS_SAY] = {MEMBERS, .prepare = say_to_class},
    /* A pupil may read only the replay that is being shown to the class. */
    [MSG_ASK_CLASS_REPLAY] = {MEMBERS, .prepare = check_replay_request, .run = read_replay,
                              .then = finish_replay},

    [MSG_ASK_MARKS] = {TEACHERS, .run = read_marks},
    [MSG_ASK_LIVE] = {TEACHERS, .prepare = prepare_live_view, .run = read_live_view},
    [MSG_ASK_DEBRIEF] = {TEACHERS, .run = read_paths, .then = build_debrief},
    [MSG_ASK_CLASS_SCENE] = {TEACHERS, .run = read_scene},
    [MSG_SHOW_WORK] = {TEACHERS, .prepare = show_work},
    [MSG_SEND_HINT] = {TEACHERS, .prepare = send_hint},

    [MSG_ADD_PUPILS] = {TEACHERS, CHANGED_ROSTER, .run = add_pupils},
    [MSG_APPROVE] = {TEACHERS, CHANGED_ROSTER, .run = approve_pupils},
    [MSG_RENAME_PUPIL] = {TEACHERS, CHANGED_ROSTER, .run = rename_pupil},
    [MSG_REMOVE_PUPIL] = {TEACHERS, CHANGED_ROSTER, .run = remove_pupils},
    [MSG_REPLACE_CODE] = {TEACHERS, CHANGED_ROSTER, .run = replace_code},
    [MSG_RENAME_CLASS] = {TEACHERS, CHANGED_ROSTER, .run = rename_class},
    [MSG_CONFIGURE_CLASS] = {TEACHERS, CHANGED_ROSTER, .run = configure_class},
    [MSG_PAUSE_CLASS] = {TEACHERS, CHANGED_ROSTER, .run = pause_class},
    [MSG_DELETE_CLASS] = {TEACHERS, .run = delete_class},

    [MSG_ASSIGN] = {TEACHERS, CHANGED_LESSONS, .prepare = prepare_lesson, .run = add_lesson},
    [MSG_SET_DUE] = {TEACHERS, CHANGED_LESSONS, .run = set_due},
    [MSG_WITHDRAW] = {TEACHERS, CHANGED_LESSONS, .run = withdraw_assignment},
    [MSG_START_ROUND] = {TEACHERS, CHANGED_LESSONS, .run = start_round},
    [MSG_END_ROUND] = {TEACHERS, CHANGED_LESSONS, .run = end_round},
};

static bool check_role(const RequestType *type, bool is_in_class, ClassRole role, Error *err) {
    if (type->roles == ANYONE || (is_in_class && type->roles >> role & 1)) return true;
    if (is_in_class && type->roles == VISITORS)
        return error_set(err, REASON_BAD_COMMAND, "You have asked to join the class already.");
    if (is_in_class && role == CLASS_PUPIL) return error_set_reason(err, REASON_NOT_TEACHER);
    return error_set(err, REASON_NOT_IN_CLASS, "You are not in the class. Give your own code.");
}

/* The role is checked again, since a change that came just before may have signed the caller out.
 */
static bool run_request(ClassJob *job, Db *db) {
    const RequestType *type = &types[job->action.type];
    SavedClass *saved = &job->saved;
    const Caller *caller = &job->caller;
    job->change = type->change;
    if (type->roles == ANYONE) return type->run(job, db);
    if (!db_read_class(db, caller->class_id, saved, &job->err)) return false;
    const Device *device = saved_class_find_device(saved, caller->device);
    bool is_in_class =
        caller->device ? device != NULL : class_codes_equal(&caller->code, &saved->class_code);
    return check_role(type, is_in_class, saved_class_role(saved, device), &job->err) &&
           type->run(job, db);
}

static void submit_request(ClassJob *job) {
    const RequestType *type = &types[job->action.type];
    class_job_on_database(job, run_request, type->then ? type->then : class_job_finish);
}

static bool check_request(const Session *session, MessageType action, Error *err) {
    const RequestType *type = action < COUNT_OF(types) ? &types[action] : NULL;
    if (!type || !(type->run || type->prepare))
        return error_set(err, REASON_BAD_COMMAND, "This server does not know that request.");
    if (session->pending_queries >= MAX_QUERIES)
        return error_set(err, REASON_BUSY,
                         "Wait: the server has yet to answer your other questions.");
    return check_role(type, session->attendance.classroom != NULL, session->attendance.role, err);
}

void on_class_request(ClassService *service, Session *session, const Message *request,
                      const Message *action, const Error *refusal) {
    Error err;
    bool is_allowed = !refusal && check_request(session, action->type, &err);
    ClassJob *job = is_allowed ? class_job_create(service, session) : NULL;
    if (!job) {
        if (is_allowed) error_out_of_memory(&err);
        session_decline(session, request->class_request.token, refusal ? refusal : &err);
        return;
    }
    job->token = request->class_request.token;
    job->after = request->class_request.after;
    job->after_preparing = submit_request;
    buffer_append(&job->frame, request->class_request.action);
    Bytes frame = buffer_bytes(&job->frame);
    if (!message_read(&frame, &job->action)) {
        error_out_of_memory(&job->err);
        class_job_finish(job);
        return;
    }
    const RequestType *type = &types[action->type];
    (type->prepare ? type->prepare : submit_request)(job);
}

bool on_say_in_class(RoomCommand *cmd) {
    cmd->reply->keeps_result_on_rollback = true;
    return class_chat(cmd->member->session, cmd->action->say.text, &cmd->err);
}
