/* A Client's part in a class: entering it with a code, making requests, and following the teacher.
 * The Client owns the results, in `class_state` and `class_listing`. protocol/CLASSES.md explains
 * each request. A class's game is joined with client_join, by a JoinDef that has an `assignment`.
 *
 * A client that is in a class can use nothing else of the server. It always has its profile's first
 * key, by which the server remembers its classes. */
#pragma once

#include "client/core/client_state.h"

/* Leaves any room or class, and gives a code of any kind. This leads to EVENT_CLASS, or to
 * EVENT_CLASS_LEFT with an error, after which the client is back where it was. A client that was
 * started with ClientDef.code has nowhere to go back to, so it gets EVENT_ENDED instead. */
bool client_enter_class(Client *client, const char *code, Error *err);

/* Logs in again without the code. The device stays signed in, until a `forget_class` request. */
void client_leave_class(Client *client);

/* Whether it has given a code, even if that has yet to be checked. */
bool client_is_in_class(const Client *client);

/* Sends one of the class actions, now or once the client is online. Returns the `number` of its
 * EVENT_CLASS_REPLY, or 0 after setting `err`. By then, the Client has the result of a request that
 * reads, and the status and the overview that follow from one that changes the class. A change that
 * loses its connection fails as `interrupted`. */
uint32_t client_class_request(Client *client, const Message *action, Error *err);
bool client_class_is_asking(const Client *client, MessageType action);

typedef struct {
    const char *scene; /* an id, a path, or daily, easy, medium or hard */
    bool is_listed;    /* A server supplied the id, so it must never be read as a path. */
} LessonSceneDef;

/* An `assign` request. `seconds` is the length of each live round, or 0 for homework. */
uint32_t client_assign(Client *client, const LessonSceneDef *scenes, size_t count, uint32_t due,
                       uint32_t seconds, Error *err);

/* The rest is for the Client's other modules. */

/* Asks for the overview, if that is out of date. */
void client_class_update(Client *client);

/* Returns false if the message is not about classes. */
bool client_on_class_message(Client *client, const Message *message);

/* Call after each login. Returns false if the server is too old. */
bool client_class_on_welcome(Client *client, Error *err);

/* Returns true if the goodbye only ends the class, and the client should connect again. */
bool client_class_on_goodbye(Client *client, const Error *err);

/* A node that redirects has ignored the requests that it has not answered, so they are due again.
 */
void client_class_on_redirect(Client *client);

void client_class_stop(Client *client);
