/* The state of a ClientSession, which its modules share, and its last error. It owns everything in
 * it but the profile. Screens include session.h. */
#pragma once

#include "client/core/net/server_connection.h"
#include "client/core/play_options.h"
#include "client/window/config/error_text.h"
#include "client/window/session/auto_land.h"
#include "client/window/session/knocking.h"
#include "client/window/session/replay_player.h"
#include "client/window/session/scene_choice.h"
#include "common/kinds/crossing/generator/generator.h"
#include "common/text/name.h"

typedef enum {
    SESSION_NONE,
    SESSION_PRIVATE, /* solo play, on a server that this window runs */
    SESSION_HOSTING, /* on a server that this window runs for others too */
    SESSION_GUEST,   /* on somebody else's server */
} SessionKind;

enum { FEED_LINES = 50 };

typedef struct {
    char text[MAX_NAME + MAX_CHAT + 8];
    bool is_chat;
    bool is_routine;   /* It is your own chat, action or ranking, so it is no news to you. */
    size_t message_at; /* where a chat message begins after its speaker's name, or SIZE_MAX */
} FeedLine;

/* The commands from one slider or drag, of which only the newest matters. */
typedef struct {
    uint64_t source;
    MessageType type;
    Buffer queued;      /* the encoded command that has yet to be sent, or empty */
    uint32_t in_flight; /* the number of the command that awaits its answer, or 0 */
    uint64_t sent_ms;
} CommandStream;

/* An export of a race's results to a CSV file. */
typedef struct {
    uint32_t in_flight; /* the number of the command that asks for the results, or 0 */
    bool is_saved;
    char outcome[MAX_SENTENCE + 1024]; /* where the file was saved, or why it was not; or empty */
} CsvExport;

enum { KEPT_CLASS_REPLIES = 16 };

/* The answer to a class request. See class_session.h. */
typedef struct {
    uint32_t number;
    Error error; /* Its reason is empty for success. */
    Buffer rows;
} ClassReply;

/* What is shown on a server, outside any room or class. */
typedef enum {
    LOBBY_ROOMS,
    LOBBY_TEACH,   /* the teacher's only class is to open, as soon as the classes are listed */
    LOBBY_CLASSES, /* this device's classes */
    LOBBY_WHO,     /* the question whether the user is still the pupil of `asked_about` */
} Lobby;

/* What the window knows of classes, beyond the client's copy of one. See class_session.h. */
typedef struct {
    Lobby lobby;
    ListedClass asked_about;
    bool teaches;     /* The user has asked to teach, or has been a class's teacher. */
    bool has_listing; /* The client's `class_listing` is up to date. */
    bool has_been_inside;
    bool is_signing_out;
    char name_to_give[MAX_TYPED + 1]; /* by a visitor whose device is no pupil's, or empty */
    char known_name[MAX_TYPED + 1];   /* of a pupil to go on as without a question, or empty */
    uint32_t awaited_request;         /* the number of one that decides a visitor's page, or 0 */

    ClassGameId game;       /* that the client had joined before it was last updated */
    uint32_t games_entered; /* It counts up, so that the game screen can start afresh. */
    uint32_t running_round; /* as of the last status */
    uint32_t ended_round;   /* that has ended since the pupil last opened a game, or 0 */
    bool is_notice_a_hint;  /* The session's notice is from the teacher. */

    ClassGameId shown_replay; /* as of the last status */
    ClassGameId asked_replay;
    uint32_t replay_request; /* the number of the request for that, or 0 */
} ClassVisit;

/* What a session needs in order to connect once this window's own server is ready. */
typedef struct {
    const Profile *profile; /* NULL unless the session is waiting for that */
    PlayOptions options;
    Name name;
    Buffer scene;
} PendingStart;

typedef struct {
    SessionKind kind;
    bool stops_server;  /* the server is to stop once the last session's connection has closed */
    LocalServer server; /* the local leaderboard borrows it between sessions */
    PendingStart pending;
    Client client;
    char name[MAX_TYPED + 1], password[MAX_TYPED + 1]; /* that the client logs in with */
    bool has_logged_in; /* this stays set after the session has stopped */
    bool is_joining;
    char wanted_room[MAX_TYPED + 1]; /* these two are from the latest join */
    bool wants_to_watch;
    RoomWait room_wait;
    DismissedKnocks dismissed_knocks;
    /* The scene that was asked for to play alone, until the game screen takes it. The server first
     * returns any game that is waiting, so that the player can be asked before it is replaced. */
    SceneChoice wanted_scene;
    bool has_room_list;
    uint64_t listed_ms;
    Timeout connect_timeout;
    uint64_t closing_since_ms;
    JoinDef first_join; /* what the session was started with, without the scene */

    Difficulty difficulty; /* that was last asked for by name; it outlives the session */

    CommandStream stream;
    MessageType last_action;
    CsvExport last_export;
    AutoLand auto_land;

    ClassReply class_replies[KEPT_CLASS_REPLIES]; /* a ring buffer */
    size_t class_reply_count;
    ClassVisit classes;

    ReplayPlayer *replay;          /* one that was fetched, until it is taken */
    char replay_id[MAX_TYPED + 1]; /* of the one that is being fetched, or empty */

    FeedLine feed[FEED_LINES]; /* a ring buffer */
    size_t feed_count;
    char notice[MAX_SENTENCE + 1]; /* a message that stays until it is dismissed, or empty */

    Error error; /* the last one; its reason is empty if there is none */
    uint64_t error_ms;
} ClientSession;

/* NULL clears the error. */
void session_set_error(ClientSession *session, const Error *error);
bool session_has_error(const ClientSession *session);
/* Over a game or a replay, an error is shown only for as long as this is true. */
bool session_has_recent_error(const ClientSession *session);
