/* The window's class requests. A screen sends one and carries on, since the client keeps the class
 * up to date by itself. The ClientSession owns the latest replies, for screens that wait for one.
 */
#pragma once

#include "client/window/session/session.h"

/* Each returns the request's number, or 0. A failure, now or later, sets the session's error. */
uint32_t session_class_request(ClientSession *session, const Message *action);
uint32_t session_assign(ClientSession *session, const LessonSceneDef *scenes, size_t count,
                        uint32_t due, uint32_t seconds);

/* Fetches a pupil's replay, which then opens as any other does. */
void session_open_class_replay(ClientSession *session, uint32_t pupil, uint32_t assignment);

/* Returns NULL until the request has been answered, and again once many others have been. */
const ClassReply *session_class_reply(const ClientSession *session, uint32_t number);

/* For session.c. */
void session_on_class_reply(ClientSession *session, const Event *event);
void session_free_class_replies(ClientSession *session);
