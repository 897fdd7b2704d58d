#include "server/lobby/placement.h"

#include "server/base/log.h"
#include "server/fleet/redirect.h"
#include "server/lobby/stored_rooms.h"
#include "server/room/members/members.h"

/* ---- Joins ---- */

/* Returns false if the join needs no claim of its own. A class's games share that of the class. */
static bool request_of_join(const Session *session, const Message *join, ClaimRequest *request) {
    Name name;
    if (session_is_for_class(session) || join->join.assignment || session->is_question ||
        (!join->join.alone && !name_parse(join->join.room, "", &name, &(Error){0})))
        return false;
    *request = (ClaimRequest){.id = join->join.alone
                                        ? (ClaimId){CLAIM_ALONE, room_summary_maker(&session->key)}
                                        : (ClaimId){CLAIM_ROOM, name.folded_hash},
                              .may_create = join->join.create || join->join.alone,
                              .may_move = session->follows_redirects && !join->join.rejoin,
                              .address = ip_limits_hash(session->address)};
    return true;
}

Placement placement_of_join(Server *server, const Session *session, const Message *join) {
    ClaimRequest request;
    if (!fleet_is_on(&server->fleet) || !request_of_join(session, join, &request))
        return PLACE_HERE;
    Placement place = claims_request(&server->fleet, &request);
    return place == PLACE_ELSEWHERE && session->pending_queries > 0 ? PLACE_PENDING : place;
}

bool placement_redirect_join(Server *server, Session *session, const Message *join, Error *err) {
    ClaimRequest request = {0};
    request_of_join(session, join, &request);
    const Claim *claim = claims_find(&server->fleet, request.id);
    if (!claim || claim->state != CLAIM_IS_ELSEWHERE || !session->follows_redirects)
        return redirect_error(&server->fleet, request.id, join->join.alone ? "game" : "room", err);
    if (session->member) members_leave(session->member, server->now_ms);
    redirect_session(&server->fleet, session, claim->owner);
    return true;
}

bool placement_is_name_in_use(const Server *server, const Name *name) {
    const Claim *claim = claims_find(&server->fleet, (ClaimId){CLAIM_ROOM, name->folded_hash});
    return claim && claim->is_name_in_use;
}

/* ---- What has been lost ---- */

/* Returns the claim if it has been lost. */
static const Claim *mark_used(Server *server, ClaimId id) {
    Claim *claim = claims_find(&server->fleet, id);
    if (!claim || (claim->state != CLAIM_IS_HELD && claim->state != CLAIM_IS_LOST)) return NULL;
    claim->is_used = true;
    return claim->state == CLAIM_IS_LOST ? claim : NULL;
}

/* The members are sent away before they leave, so that nobody hears of a change that the room's
 * next owner will not have. */
static void give_up_room(Server *server, Room *room, const FleetNode *next_owner) {
    if (!room->is_lost && !room->saved.work && !fleet_is_draining(&server->fleet))
        log_rate_limited(LOG_WARNING, "room \"%s\" has been taken over by another node",
                         room->saved.name.text);
    room->is_lost = true;
    for (size_t i = 0; i < room->members.count; i++)
        redirect_or_dismiss(&server->fleet, room->members.items[i]->session, next_owner);
    while (room->members.count > 0)
        members_leave(room->members.items[room->members.count - 1], server->now_ms);
}

static void check_rooms(Server *server) {
    for (size_t i = 0; i < server->rooms.count; i++) {
        Room *room = server->rooms.items[i];
        const Claim *lost = mark_used(server, saved_room_claim(&room->saved));
        if (lost) give_up_room(server, room, lost->owner);
    }
}

static void check_classes(Server *server) {
    for (size_t i = 0; i < server->classes.classrooms.count; i++) {
        const Classroom *classroom = server->classes.classrooms.items[i];
        if (classroom->attendees.count == 0) continue;
        const Claim *lost = mark_used(server, (ClaimId){CLAIM_CLASS, classroom->saved.id});
        for (size_t left = classroom->attendees.count; lost && left > 0; left--)
            redirect_or_dismiss(&server->fleet, classroom->attendees.items[left - 1], lost->owner);
    }
    for (size_t i = 0; i < server->class_loads.count; i++)
        mark_used(server, (ClaimId){CLAIM_CLASS, server->class_loads.items[i].id.class_id});
}

static void check_deletions(Server *server, const CommitGroup *group) {
    for (size_t i = 0; i < group->deleted.count; i++)
        mark_used(server, group->deleted.items[i].claim);
}

/* Knocks are not stored, so an empty room stays with this node for its owner to see them. */
static void check_knocks(Server *server) {
    for (size_t i = 0; i < server->knocks.count; i++) {
        ClaimId id = {CLAIM_ROOM, server->knocks.items[i].room_name_hash};
        if (claims_is_held(&server->fleet, id) && stored_rooms_find(server, id.subject))
            mark_used(server, id);
    }
}

void placement_poll(Server *server) {
    Fleet *fleet = &server->fleet;
    check_rooms(server);
    check_classes(server);
    check_knocks(server);
    check_deletions(server, &server->commits.waiting);
    check_deletions(server, &server->commits.writing);
    const StoredRooms *stored = &server->stored;
    for (size_t i = 0; i < stored->rooms.count; i++)
        if (stored_rooms_has_load(server, &stored->rooms.items[i]))
            mark_used(server, room_summary_claim(&stored->rooms.items[i]));
    claims_sweep(fleet);
    for (size_t i = stored->rooms.count; i-- > 0;)
        if (!claims_is_held(fleet, room_summary_claim(&stored->rooms.items[i])))
            stored_rooms_forget(server, &stored->rooms.items[i]);
}
