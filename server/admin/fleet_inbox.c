#include "server/admin/fleet_inbox.h"

#include "server/admin/nodes.h"
#include "server/admin/reload.h"

#include <stdlib.h>

void fleet_inbox_poll(FleetInbox *inbox, AdminContext context) {
    FleetMessages *messages = &context.server->messages;
    for (size_t i = 0; i < messages->changes.count; i++)
        reload_begin(context.server, &messages->changes.items[i]);
    for (size_t i = 0; i < messages->tasks.count; i++) {
        NodeMessage *asked = &messages->tasks.items[i];
        AdminRequest *request = admin_begin_task(context, asked);
        buffer_free(&asked->body);
        if (request && !LIST_PUSH(*inbox, ((RunningTask){*asked, request})))
            admin_request_release(request);
    }
    messages->changes.count = messages->tasks.count = 0;
    for (size_t i = inbox->count; i-- > 0;) {
        const RunningTask *task = &inbox->items[i];
        if (!admin_advance(task->request)) continue;
        fleet_answer(messages, &task->asked, task->request->result);
        admin_request_release(task->request);
        LIST_REMOVE(*inbox, i);
    }
}

bool fleet_inbox_is_idle(const FleetInbox *inbox, const Server *server) {
    return inbox->count == 0 && server->messages.changes.count == 0 &&
           server->messages.tasks.count == 0;
}

void fleet_inbox_free(FleetInbox *inbox) {
    for (size_t i = 0; i < inbox->count; i++) admin_request_release(inbox->items[i].request);
    free(inbox->items);
}
