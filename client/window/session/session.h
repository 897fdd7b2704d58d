/* The window's connection to one server, from connecting to leaving. It holds the client, the
 * server process if this window runs one, the chat feed and the last error. A ClientSession starts
 * as all zeroes, must not be moved, and borrows the profile. */
#pragma once

#include "client/window/session/session_state.h"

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

/* Tells a host what stopping their server will do. The text is static and translated. */
const char *stop_hosting_warning(void);
/* The same, for closing a room. */
const char *close_room_warning(void);

/* Age 0 is the newest line. Returns NULL past the oldest. */
const FeedLine *session_feed_line(const ClientSession *session, size_t age);
