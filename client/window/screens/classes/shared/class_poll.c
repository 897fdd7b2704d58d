#include "client/window/screens/classes/shared/class_poll.h"

#include "client/core/client_class.h"
#include "client/window/session/class_session.h"

/* After a slow answer, such as a huge gradebook, the pause is this many times as long as the answer
 * took, up to a limit of so many intervals. */
enum { PAUSE_PER_WAIT = 3, MAX_INTERVALS = 5 };

void class_poll_restart(ClassPoll *poll) {
    *poll = (ClassPoll){.answers = poll->answers, .pass = poll->pass};
}

static void finish(ClassPoll *poll, bool has_succeeded, uint64_t interval_ms) {
    uint64_t now = platform_now_ms(), pause = PAUSE_PER_WAIT * (now - poll->asked_ms);
    if (pause > MAX_INTERVALS * interval_ms) pause = MAX_INTERVALS * interval_ms;
    poll->due_ms = now + (pause > interval_ms ? pause : interval_ms);
    poll->request = 0;
    poll->has_failed = !has_succeeded;
    poll->is_fresh |= has_succeeded;
    poll->answers += has_succeeded;
}

void class_poll(ClassPoll *poll, ScreenContext *ctx, const Message *action, uint64_t interval_ms) {
    if (poll->pass + 1 < ctx->ui->pass) class_poll_restart(poll);
    poll->pass = ctx->ui->pass;
    if (client_class_is_asking(&ctx->session->client, action->type)) return;
    if (poll->request) {
        const ClassReply *reply = session_class_reply(ctx->session, poll->request);
        finish(poll, reply && !reply->error.reason[0], interval_ms);
    } else if (platform_now_ms() >= poll->due_ms) {
        poll->asked_ms = platform_now_ms();
        poll->request = session_class_request(ctx->session, action);
        if (!poll->request) finish(poll, false, interval_ms);
    }
}
