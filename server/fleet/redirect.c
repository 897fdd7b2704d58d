#include "server/fleet/redirect.h"

#include <sodium.h>

static void write_node(Buffer *rows, const FleetNode *node) {
    message_write(rows, &(Message){MSG_NODE, .node = {node->address, node->url}});
}

/* In a large fleet, each client hears of a different part of it. */
void redirect_write_nodes(const Fleet *fleet, Sender sender) {
    const FleetNodeList *nodes = &fleet->nodes;
    Buffer rows = {0}, frame = {0};
    write_node(&rows, &fleet->self);
    size_t first = randombytes_uniform((uint32_t)nodes->count);
    for (size_t i = 0, listed = 1; i < nodes->count && listed < MAX_LISTED_NODES; i++) {
        const FleetNode *node = &nodes->items[(first + i) % nodes->count];
        if (node->id == fleet->node_id) continue;
        write_node(&rows, node);
        listed++;
    }
    Message message = {MSG_NODES, .nodes = {buffer_bytes(&rows), fleet->is_cut_off}};
    if (!rows.failed && message_write(&frame, &message))
        sender.send(sender.context, buffer_bytes(&frame));
    buffer_free(&rows);
    buffer_free(&frame);
}

void redirect_send_nodes(const Fleet *fleet, const Session *session) {
    if (fleet_is_on(fleet) && session->follows_redirects && session->sender.send)
        redirect_write_nodes(fleet, session->sender);
}

void redirect_session(Fleet *fleet, Session *session, const FleetNode *node) {
    session_send(session, &(Message){MSG_REDIRECT, .redirect = {node ? node->address : "",
                                                                node ? node->url : ""}});
    if (session->close) session->close(session->sender.context, NULL);
    session_forget_commands(session);
    fleet->redirects++;
}

void redirect_or_dismiss(Fleet *fleet, Session *session, const FleetNode *node) {
    bool has_nowhere_to_go = !node && fleet_is_draining(fleet);
    if (session->sender.send && session->follows_redirects && session->pending_queries == 0 &&
        !has_nowhere_to_go) {
        redirect_session(fleet, session, node);
        return;
    }
    Error err;
    if (has_nowhere_to_go)
        error_set(&err, REASON_SHUTDOWN, "The host has stopped the server.");
    else if (node)
        error_set(&err, REASON_SHUTDOWN, "The host has stopped this node. Connect to %s instead.",
                  node->address);
    else
        error_set(&err, REASON_SHUTDOWN, "Another node has taken over. Connect again.");
    if (session->sender.send) session_send_away(session, &err);
    session_forget_commands(session);
}

bool redirect_error(const Fleet *fleet, ClaimId id, const char *what, Error *err) {
    const Claim *claim = claims_find(fleet, id);
    if (claim && claim->state == CLAIM_IS_ELSEWHERE)
        return error_set(err, REASON_OTHER_NODE,
                         "That %s is on another node of this server. Connect to %s instead, or "
                         "upgrade Ferry, which then goes there by itself.",
                         what, claim->owner->address);
    return error_set(err, REASON_STORAGE, "The server cannot look for that %s now, as %s.", what,
                     fleet->is_reachable ? TAKEN_OVER : fleet->last_error.message);
}
