/* The window's connection to one server, from connecting to leaving. It holds the client, the
 * server process if this window runs one, the chat feed and the last error. A ClientSession starts
 * as all zeroes, must not be moved, and borrows the profile. */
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

/* `address` is used only by a guest. If `options` names a room, the session joins it as soon as it
 * can. A failure, now or later, stops the session and sets its error. */
void session_start(ClientSession *session, SessionKind kind, const char *address,
                   const PlayOptions *options, const Profile *profile);
/* The same for a guest who enters a class by its code, which stands in for the password. */
void session_start_in_class(ClientSession *session, const char *address, const char *code,
                            const PlayOptions *options, const Profile *profile);
/* Starts a guest's session that joins no room. An earlier connection is dropped without leaving its
 * room, as if the program had been closed. */
void session_connect(ClientSession *session, ClientDef def);
/* The connection finishes closing, and this window's server stops, in later polls. */
void session_stop(ClientSession *session);
void session_poll(ClientSession *session);
/* Stops the session, and waits until its connection has closed and its server has exited. */
void session_free(ClientSession *session);

/* Whether nobody else can join the game, because its server or its room is private. */
bool session_is_solo(const ClientSession *session);

/* The date that decides the daily puzzle, by the server's clock if there is a server. */
Date session_today(const ClientSession *session);

/* Whether it has neither a room nor the list of rooms to show yet. */
bool session_is_connecting(const ClientSession *session);

/* Remembers the difficulty if the scene's name is one. The name may be NULL. */
void session_note_difficulty(ClientSession *session, const char *scene);

void session_join_room(ClientSession *session, const JoinDef *def);
/* For a guest. If the name is not the session's, this first logs in again. */
void session_join_room_as(ClientSession *session, const char *name, const JoinDef *def);
/* Also stops the session if there is no list of rooms to go back to, but never stops hosting,
 * or a browser's session. A teacher stops showing the board that they leave. */
void session_leave_room(ClientSession *session);

/* For a host. The outcome arrives as the session's notice or error. */
void session_close_room(ClientSession *session, const char *room);

void session_command(ClientSession *session, const Message *action);
/* The same, for a command that has no fields. */
void session_command_type(ClientSession *session, MessageType type);
/* Sends one of a stream of commands from `source`, which is any number but 0; with 0 this is
 * session_command. One command is in flight at a time, and only the newest waits behind it. Any
 * other command sends the waiting one first. */
void session_command_latest(ClientSession *session, uint64_t source, const Message *action);
/* Asks for a race's results, and saves them to a new file in the user's documents folder. */
void session_export_results(ClientSession *session);

/* Fetches a replay from the server. A failure sets the session's error. */
void session_request_replay(ClientSession *session, const char *id);
/* Returns that replay once it has arrived, or else NULL. The caller then owns it. */
ReplayPlayer *session_take_replay(ClientSession *session);

/* NULL clears the error. */
void session_set_error(ClientSession *session, const Error *error);
bool session_has_error(const ClientSession *session);
/* Over a game or a replay, an error is shown only for as long as this is true. */
bool session_has_recent_error(const ClientSession *session);

/* Tells a host what stopping their server will do. The text is static and translated. */
const char *stop_hosting_warning(void);
/* The same, for closing a room. */
const char *close_room_warning(void);

/* Age 0 is the newest line. Returns NULL past the oldest. */
const FeedLine *session_feed_line(const ClientSession *session, size_t age);
