/* The window's part in a class: entering and leaving one, making requests, and following what the
 * teacher shows. A screen sends a request and carries on, since the client keeps the class up to
 * date by itself. The ClientSession owns the latest replies, for screens that wait for one. */
#pragma once

#include "client/window/session/session_state.h"

/* Each returns the request's number, or 0. A failure, now or later, sets the session's error. */
uint32_t session_class_request(ClientSession *session, const Message *action);
uint32_t session_assign(ClientSession *session, const LessonSceneDef *scenes, size_t count,
                        uint32_t due, uint32_t seconds);

/* Fetches a pupil's replay, which then opens as any other does. */
void session_open_class_replay(ClientSession *session, uint32_t pupil, uint32_t assignment);

/* Returns NULL until the request has been answered, and again once many others have been. */
const ClassReply *session_class_reply(const ClientSession *session, uint32_t number);

/* Entering and leaving. A successful `create_class` request enters its class by itself. */

/* Changes what is shown outside a class, and lists this device's classes if that needs them. */
void session_open_lobby(ClientSession *session, Lobby lobby);

/* Takes a code of any kind, as it was typed. A failure, now or later, sets the session's error. */
void session_enter_class(ClientSession *session, const char *code);
/* Enters one of this device's classes, as whom the listing says. */
void session_enter_listed_class(ClientSession *session, const ListedClass *listed);
/* The same, except that a browser, which pupils may share, first asks who is there. */
void session_choose_class(ClientSession *session, const ListedClass *listed);

/* Says who a visitor is, so that they need not be asked. A device that is no pupil's asks to join
 * as `name_to_give`, and one that is `known_name`'s goes on as that pupil. Either may be NULL. */
void session_name_visitor(ClientSession *session, const char *name_to_give, const char *known_name);

/* Makes the server forget that this device is the pupil's. An approved pupil leaves the class. */
void session_sign_out(ClientSession *session);
/* Outside a class, does that in each listed class that has a pupil of that name. */
void session_forget_pupil(ClientSession *session, const char *name);

/* Whether the session has ended because its code no longer opens a class. */
bool session_has_lost_code(const ClientSession *session);

/* Tells a host what stopping their server will do to a class. The text is static and translated. */
const char *stop_teaching_warning(void);

/* Showing a pupil's board or replay to the class. */

bool session_is_showing(const ClientSession *session, ClassGameId work, bool is_replay);
void session_show_work(ClientSession *session, ClassGameId work, bool is_replay);
/* Does nothing unless the user is a teacher, and that is what is being shown. */
void session_stop_showing(ClientSession *session, ClassGameId work, bool is_replay);

/* Whether a replay must close, because its class has been left or no longer lets the user see it.
 */
bool session_is_replay_withdrawn(const ClientSession *session, const ReplayPlayer *replay);

/* For session.c. */
void session_on_class_event(ClientSession *session, const Event *event);
void session_free_class_replies(ClientSession *session);
