/* Answers clients' queries about leaderboards and replays, and keeps the set of open leaderboards
 * in step with the catalog. Wins do not pass through here: they are stored with a room's commit.
 *
 * The Server owns one LeaderboardService, and frees it after the database thread has stopped. */
#pragma once

#include "server/leaderboard/carry_over.h"
#include "server/session/session.h"

typedef struct {
    const Catalog *catalog;
    const uint64_t *rate_clock_ms; /* the Server's */
    DbWorker *db;                  /* NULL if no storage is open */
    OpenLeaderboards open;         /* Only the database thread uses it. */
    /* The catalog's revision and date at the last sweep. */
    uint32_t revision;
    Date today;
    uint64_t retry_ms; /* when to repeat a sweep or a check that failed, on the rate clock, or 0 */
    CarryOver carry_over;
    LIST_OF(struct LeaderboardQuery *) waiting; /* for records to be carried over */
} LeaderboardService;

/* The limits that the manual states. */
extern const Retention default_retention;

/* Call once a tick. It sweeps the leaderboards each day, and after the scenes are reloaded. */
void leaderboard_poll(LeaderboardService *service);

/* False while leaderboard_poll has work in progress. */
bool leaderboard_is_idle(const LeaderboardService *service);
void leaderboard_service_free(LeaderboardService *service);

/* Each query runs on the database thread, and retains the session until it has been answered. */
void on_ask_leaderboard(LeaderboardService *service, Session *session, const Message *message,
                        bool within_limit);
void on_ask_bests(LeaderboardService *service, Session *session, const Message *message,
                  bool within_limit);
void on_ask_replay(LeaderboardService *service, Session *session, const Message *message,
                   bool within_limit);
