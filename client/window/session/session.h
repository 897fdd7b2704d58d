/* The window's stay on one server, from dialling to leaving: the client, the server if this window
 * runs it, and what the client has lately said. A Visit starts as all zeroes, stays at one address,
 * and borrows the profile. */
#pragma once

#include "client/core/net/timeout.h"
#include "client/core/play_options.h"
#include "client/window/config/error_text.h"
#include "client/window/session/export_csv.h"

typedef enum { VISIT_NONE, VISIT_PRIVATE, VISIT_HOSTING, VISIT_GUEST } VisitKind;

enum { FEED_LINES = 50 };

typedef struct {
    char text[MAX_NAME + MAX_CHAT + 8];
    bool is_chat;
    uint64_t added_ms;
} FeedLine;

/* The actions of a slider or a drag, of which only the newest matters. */
typedef struct {
    uint64_t source;
    MessageType type;
    Buffer waiting;      /* the frame of one that has yet to be sent, or nothing */
    uint32_t unanswered; /* the number of the one that is under way, or 0 */
    uint64_t sent_ms;
} Adjustment;

typedef struct {
    VisitKind kind;
    LocalServer server;
    Client client;
    bool got_in; /* the server took its login; this outlasts the visit */
    bool is_joining;
    uint64_t listed_ms;
    bool has_listing;
    Vigil vigil; /* while it is getting in */

    const char *record; /* where each stay in a room saves its inputs, or NULL */

    Adjustment adjustment;
    MessageType last_action;
    Export last_export;

    FeedLine feed[FEED_LINES]; /* a ring */
    size_t feed_count;

    char notice[MAX_SENTENCE + 1]; /* news that stays until it has been read; or empty */

    /* The last thing that went wrong. Its reason is empty if nothing has. */
    Refusal problem;
    uint64_t problem_ms;
    Fingerprint offered_key; /* when the problem is a changed key */
} Visit;

/* `address` is for a guest. A join is made as soon as possible if `options` names a room.
 * A failure, now or later, ends the visit and leaves a problem. */
void visit_begin(Visit *visit, VisitKind kind, const char *address, const PlayOptions *options,
                 const Profile *profile);
void visit_end(Visit *visit);
void visit_update(Visit *visit);

/* Whether it has neither a room nor the lobby to show yet. */
bool visit_is_getting_in(const Visit *visit);

void visit_join(Visit *visit, const JoinPlan *plan);
/* Ends the visit too if there is no lobby to go back to, but never stops hosting. */
void visit_leave_room(Visit *visit);
void visit_act(Visit *visit, const Message *action);
/* For a stream of actions from one source, which is any number; 0 makes it visit_act. One at a time
 * is under way, and the newest waits for its answer. Any other action sends that one first. */
void visit_act_latest(Visit *visit, uint64_t source, const Message *action);
void visit_change_scene(Visit *visit, const char *id);
/* Asks for the results, and saves them when they come. */
void visit_export_results(Visit *visit);

void visit_set_problem(Visit *visit, const Refusal *problem);
bool visit_has_problem(const Visit *visit);

/* 0 is the newest; NULL beyond the oldest. */
const FeedLine *visit_feed_line(const Visit *visit, size_t age);
