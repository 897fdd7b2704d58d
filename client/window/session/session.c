#include "client/window/session/session.h"

#include "client/core/text/events.h"
#include "common/text/i18n.h"
#include "common/text/unicode.h"

#include <string.h>

enum { LIST_EVERY_MS = 1000, ADJUST_EVERY_MS = 40 };

void visit_set_problem(Visit *visit, const Refusal *problem) {
    visit->problem = problem ? *problem : (Refusal){0};
    visit->problem_ms = system_now_ms();
}

bool visit_has_problem(const Visit *visit) {
    return visit->problem.reason[0] != 0;
}

/* What keeps someone from playing is also said on stderr, for a window started by a script. */
static void fail(Visit *visit, const Refusal *why) {
    visit_set_problem(visit, why);
    if (!why->reason[0])
        refuse(&visit->problem, REASON_MALFORMED, "The server refused, and gave no reason.");
    complain("ferry", "%s (%s)", visit->problem.message, visit->problem.reason);
}

static void add_to_feed(Visit *visit, const char *speaker, const char *text) {
    FeedLine *line = &visit->feed[visit->feed_count++ % FEED_LINES];
    Buffer whole = {0};
    buffer_printf(&whole, "%s%s%s", speaker ? speaker : "", speaker ? ": " : "", text);
    text_copy(line->text, sizeof line->text, buffer_text(&whole));
    line->is_chat = speaker != NULL;
    line->added_ms = system_now_ms();
    buffer_free(&whole);
}

const FeedLine *visit_feed_line(const Visit *visit, size_t age) {
    if (age >= visit->feed_count || age >= FEED_LINES) return NULL;
    return &visit->feed[(visit->feed_count - 1 - age) % FEED_LINES];
}

static void arrive(Visit *visit) {
    visit->is_joining = false;
    visit->feed_count = 0;
    visit->last_export = (Export){0};
    Buffer line = {0};
    describe_your_part(&visit->client.room, &line);
    if (room_view_you(&visit->client.room)->part != PART_PLAYER)
        add_to_feed(visit, NULL, buffer_text(&line));
    buffer_free(&line);
}

/* It is said on stderr too, since one may come as the window closes. */
static void take_notice(Visit *visit, const Event *event) {
    Refusal notice = refusal_received(event->name, event->text);
    text_copy(visit->notice, sizeof visit->notice, retell_refusal(&notice).text);
    complain("ferry", "%s", notice.message);
}

static void finish_export(Visit *visit, const Refusal *refusal) {
    if (refusal)
        export_fail(&visit->last_export, refusal);
    else
        export_save(&visit->last_export, buffer_bytes(&visit->client.room.results));
    add_to_feed(visit, NULL, visit->last_export.outcome);
}

static void hear(void *context, const Event *event) {
    Visit *visit = context;
    if (event->type == EVENT_ENTERED && visit->is_joining) arrive(visit);
    if (event->type == EVENT_ONLINE) visit->got_in = true;
    /* A window that was killed goes straight back to its seat. */
    if (event->type == EVENT_ONLINE && event->name[0] && !visit->is_joining)
        visit_join(visit, &(JoinPlan){.room = event->name});
    Refusal ignored;
    if (event->type == EVENT_ONLINE || event->type == EVENT_RECONNECTED ||
        (event->type == EVENT_NEWS && strcmp(event->topic, "ranking") == 0))
        client_ask(&visit->client, &(Message){.type = MSG_ASK_BESTS}, &ignored);
    if (event->type == EVENT_LISTED) visit->has_listing = true;
    if (event->type == EVENT_CHAT) add_to_feed(visit, event->name, event->text);
    /* Told of every move in a class, a spectator could read nothing else. */
    if (event->type == EVENT_NEWS && strcmp(event->topic, "ranking") == 0)
        add_to_feed(visit, NULL, retell_ranking(&visit->client.room.ranking).text);
    else if (event->type == EVENT_RACE || (event->type == EVENT_NEWS && !event->is_elsewhere))
        add_to_feed(visit, NULL, event->text);
    if (event->type == EVENT_NEWS && strcmp(event->topic, "notice") == 0) take_notice(visit, event);
    if (event->type == EVENT_ANSWER) visit_set_problem(visit, event->refusal);
    if (event->type == EVENT_ANSWER && event->number == visit->adjustment.unanswered)
        visit->adjustment.unanswered = 0;
    if (event->type == EVENT_ANSWER && event->number == visit->last_export.unanswered)
        finish_export(visit, event->refusal);
    if (event->type == EVENT_SCENE) buffer_free(&visit->adjustment.waiting);
    if (event->type == EVENT_SCENE) visit->notice[0] = 0;
    if (event->type == EVENT_NOT_JOINED || event->type == EVENT_ENDED) {
        visit->is_joining = false;
        visit->offered_key = visit->client.uplink.offered;
        fail(visit, event->refusal);
    }
}

void visit_begin(Visit *visit, VisitKind kind, const char *address, const PlayOptions *options,
                 const Profile *profile) {
    visit_end(visit);
    *visit = (Visit){.record = options->join.record};
    ClientPlan plan;
    Refusal why;
    Audience audience = kind == VISIT_HOSTING ? SERVE_FRIENDS : SERVE_PRIVATELY;
    bool ready = kind == VISIT_GUEST ? plan_remote(options, profile, address, &plan, &why)
                                     : local_server_start(&visit->server, profile, audience,
                                                          options->password, &why);
    if (ready && kind != VISIT_GUEST) plan = plan_local(options, profile, &visit->server);
    plan.listener = (Listener){hear, visit};
    if (!ready || !client_start(&visit->client, &plan, &why)) {
        local_server_stop(&visit->server);
        fail(visit, &why);
        return;
    }
    visit->kind = kind;
    JoinPlan join = plan_join(options, &plan.uplink.address);
    if (join.room) visit_join(visit, &join);
}

void visit_end(Visit *visit) {
    if (visit->kind == VISIT_NONE) return;
    visit->kind = VISIT_NONE;
    buffer_free(&visit->adjustment.waiting);
    client_stop(&visit->client);
    local_server_stop(&visit->server);
}

/* Gives the command's number, or 0 and leaves a problem. */
static uint32_t send_action(Visit *visit, const Message *action) {
    Refusal why;
    uint32_t number = 0;
    /* A click that was applied a minute later would only surprise; chat can wait. */
    if (visit->client.phase != CLIENT_ONLINE && action->type != MSG_SAY)
        refuse(&why, REASON_NO_SERVER, N_("Wait until the connection is back."));
    else
        number = client_command(&visit->client, action, &why);
    if (number) visit->last_action = action->type;
    if (number)
        uplink_send(&visit->client.uplink);
    else
        visit_set_problem(visit, &why);
    return number;
}

static void send_waiting(Visit *visit) {
    Adjustment *adjustment = &visit->adjustment;
    Bytes frame = buffer_bytes(&adjustment->waiting);
    Message action;
    if (frame.size > 0 && message_read(&frame, &action)) {
        adjustment->unanswered = send_action(visit, &action);
        adjustment->sent_ms = system_now_ms();
    }
    buffer_free(&adjustment->waiting);
}

/* On a quick link, answers alone would let every frame add a command to the game's log. */
static void adjust_when_due(Visit *visit) {
    const Adjustment *adjustment = &visit->adjustment;
    if (!adjustment->unanswered && system_now_ms() - adjustment->sent_ms >= ADJUST_EVERY_MS)
        send_waiting(visit);
}

bool visit_is_getting_in(const Visit *visit) {
    return !visit->client.in_room && (visit->is_joining || !visit->has_listing);
}

static bool is_kept_waiting(Visit *visit) {
    if (!visit_is_getting_in(visit)) {
        visit->vigil = (Vigil){0};
        return false;
    }
    Refusal why;
    if (vigil_keep(&visit->vigil, &visit->client.uplink, "let you in", &why)) return false;
    fail(visit, &why);
    return true;
}

void visit_update(Visit *visit) {
    if (visit->kind == VISIT_NONE) return;
    Client *client = &visit->client;
    /* A room needs one listing, for its choice of scenes. The lobby keeps its own fresh. */
    bool wants_listing = !visit->has_listing || !(client->in_room || visit->is_joining);
    if (client->phase == CLIENT_ONLINE && wants_listing &&
        system_now_ms() - visit->listed_ms >= LIST_EVERY_MS) {
        visit->listed_ms = system_now_ms();
        client_list(client);
    }
    client_update(client);
    adjust_when_due(visit);
    /* A private server has no lobby worth showing. */
    bool is_adrift = visit->kind == VISIT_PRIVATE && !client->in_room && !visit->is_joining;
    if (client->phase == CLIENT_ENDED || is_adrift || is_kept_waiting(visit)) visit_end(visit);
}

void visit_join(Visit *visit, const JoinPlan *plan) {
    Refusal why;
    visit_set_problem(visit, NULL);
    JoinPlan recorded = *plan;
    recorded.record = visit->record;
    visit->notice[0] = 0;
    visit->is_joining = client_join(&visit->client, &recorded, &why);
    if (!visit->is_joining) fail(visit, &why);
}

void visit_leave_room(Visit *visit) {
    buffer_free(&visit->adjustment.waiting);
    client_leave(&visit->client);
    visit->is_joining = false;
    visit->listed_ms = 0;
    visit_set_problem(visit, NULL);
    bool is_cut_off = visit->kind == VISIT_GUEST && visit->client.phase != CLIENT_ONLINE;
    if (visit->kind == VISIT_PRIVATE || is_cut_off) visit_end(visit);
}

void visit_act(Visit *visit, const Message *action) {
    if (action->type == MSG_RESUME || action->type == MSG_RESTART) visit->notice[0] = 0;
    send_waiting(visit);
    send_action(visit, action);
}

void visit_act_latest(Visit *visit, uint64_t source, const Message *action) {
    Adjustment *adjustment = &visit->adjustment;
    Buffer frame = {0};
    if (!source || !message_write(&frame, action)) {
        buffer_free(&frame);
        visit_act(visit, action);
        return;
    }
    if (source != adjustment->source || action->type != adjustment->type) {
        send_waiting(visit);
        *adjustment = (Adjustment){source, .type = action->type};
    }
    buffer_free(&adjustment->waiting);
    adjustment->waiting = frame;
    adjust_when_due(visit);
}

void visit_change_scene(Visit *visit, const char *id) {
    /* Sent as an id whatever it looks like: a server must not be able to name a file to upload. */
    visit_act(visit, &(Message){MSG_CHANGE_SCENE, .change_scene = {bytes_of_text(id)}});
}

void visit_export_results(Visit *visit) {
    if (visit->last_export.unanswered) return;
    visit->last_export = (Export){.unanswered = send_action(visit, &(Message){.type = MSG_TALLY})};
    if (!visit->last_export.unanswered) export_fail(&visit->last_export, &visit->problem);
}
