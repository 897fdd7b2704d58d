#include "client/window/screens/classes/debrief/debrief_source.h"

#include "client/core/client_class.h"
#include "common/kinds/crossing/kind.h"

bool assignment_has_debrief(const ClientClass *state, const Assignment *assignment) {
    (void)state;
    return assignment->is_turn_based;
}

/* Returns the newest river crossing that a pupil has begun, or NULL. */
static const Assignment *latest_with_work(const ClientClass *state) {
    const Assignment *latest = NULL;
    for (size_t i = 0; i < state->marks.count; i++) {
        const Mark *mark = &state->marks.items[i];
        if (mark->attempts == 0 || (latest && mark->assignment <= latest->id)) continue;
        const Assignment *begun = assignment_list_find(&state->assignments, mark->assignment);
        if (begun && assignment_has_debrief(state, begun)) latest = begun;
    }
    return latest;
}

static uint32_t default_assignment(const ClientClass *state) {
    const Assignment *round = assignment_list_find(&state->assignments, state->status.round),
                     *begun = latest_with_work(state);
    if (round && assignment_has_debrief(state, round) &&
        (state->status.is_round_running || !begun || begun->lesson <= round->lesson))
        return round->id;
    if (begun) return begun->id;
    for (size_t i = state->assignments.count; i-- > 0;)
        if (assignment_has_debrief(state, &state->assignments.items[i]))
            return state->assignments.items[i].id;
    return 0;
}

static void drop_debrief(DebriefSource *source) {
    class_map_free(&source->map);
    debrief_free(&source->debrief);
    scene_release(source->scene);
    source->scene = NULL;
}

static void ask(DebriefSource *source, ClientSession *session, uint32_t assignment) {
    if (assignment != source->assignment) drop_debrief(source);
    if (source->has_failed) assignment_scenes_free(&source->scenes);
    source->assignment = assignment;
    source->marks_request = source->debrief_request = 0;
    if (assignment)
        source->debrief_request = session_class_request(
            session, &(Message){MSG_ASK_DEBRIEF, .ask_debrief = {assignment}});
    source->has_failed = assignment && !source->debrief_request;
}

void debrief_source_open(DebriefSource *source, ClientSession *session) {
    source->is_teachers_choice &= source->round == session->client.class_state.status.round;
    if (source->is_teachers_choice) {
        ask(source, session, source->assignment);
        return;
    }
    source->marks_request = session_class_request(session, &(Message){.type = MSG_ASK_MARKS});
    source->has_failed = !source->marks_request;
}

void debrief_source_keep(DebriefSource *source, const ClientClass *state) {
    source->is_teachers_choice = true;
    source->round = state->status.round;
}

void debrief_source_choose(DebriefSource *source, ClientSession *session, uint32_t assignment) {
    debrief_source_keep(source, &session->client.class_state);
    ask(source, session, assignment);
}

void debrief_source_refresh(DebriefSource *source, ClientSession *session) {
    if (!source->assignment)
        debrief_source_open(source, session);
    else if (!source->debrief_request)
        ask(source, session, source->assignment);
}

static bool read_debrief(DebriefSource *source, Scene *scene, Bytes rows, Error *err) {
    drop_debrief(source);
    if (scene->kind != &crossing_kind || !debrief_read(&source->debrief, scene, rows))
        return error_set(err, REASON_BAD_SCENE, N_("The server's debrief cannot be read."));
    if (!class_map_build(&source->map, scene, &source->debrief)) return error_out_of_memory(err);
    source->scene = scene_retain(scene);
    return true;
}

static void take_debrief(DebriefSource *source, ClientSession *session) {
    Scene *scene = assignment_scenes_get(&source->scenes, session, source->assignment);
    const ClassReply *reply = session_class_reply(session, source->debrief_request);
    if (!scene && source->scenes.awaited) return;
    if (!reply && client_class_is_asking(&session->client, MSG_ASK_DEBRIEF)) return;
    source->debrief_request = 0;
    /* The session has shown why a request failed. */
    source->has_failed = !scene || !reply || reply->error.reason[0];
    Error err;
    if (source->has_failed || read_debrief(source, scene, buffer_bytes(&reply->rows), &err)) return;
    source->has_failed = true;
    session_set_error(session, &err);
}

void debrief_source_update(DebriefSource *source, ClientSession *session) {
    if (source->marks_request && !client_class_is_asking(&session->client, MSG_ASK_MARKS))
        ask(source, session, default_assignment(&session->client.class_state));
    if (source->debrief_request) take_debrief(source, session);
}

void debrief_source_free(DebriefSource *source) {
    drop_debrief(source);
    assignment_scenes_free(&source->scenes);
}
