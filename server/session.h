/* What the server knows of one key. A session outlives a connection, so that a client can come
 * back to its seat and learn the answers that it missed. The lobby owns sessions. */
#pragma once

#include "common/codec/message.h"
#include "common/link/keys.h"
#include "common/text/name.h"

typedef struct Member Member;

/* Where a session's messages go. All zeroes while it has no connection. */
typedef struct {
    void (*send)(void *context, Bytes frames);
    void *context;
} Outlet;

typedef struct {
    uint32_t number; /* 0 if the slot was never used */
    bool answered;
    Refusal *refusal; /* NULL for success */
} CommandSlot;

typedef struct {
    PublicKey key;
    Name name;
    bool bot;
    uint32_t run; /* tells one start of the client from the next */
    Outlet outlet;
    Member *member; /* its place in a room, or NULL */
    Buffer upload;  /* the scene file that its next join or change of scene may use */
    uint32_t last_command;
    CommandSlot commands[COMMAND_WINDOW];
    size_t holders; /* rooms that still owe it an answer */
} Session;

typedef enum { COMMAND_NEW, COMMAND_REPEATED, COMMAND_OUT_OF_WINDOW } CommandNovelty;

/* Forgets the commands of the run before. */
void session_begin_run(Session *session, uint32_t run);
void session_destroy(Session *session);

/* Both do nothing while there is no connection. */
void session_send(const Session *session, const Message *message);
void session_send_frames(const Session *session, Bytes frames);

/* A repeated command is not to be applied again; its answer, once there is one, is sent again. */
CommandNovelty session_take_command(Session *session, uint32_t number);

/* Sends and keeps the answer. `refusal` is NULL for success. */
void session_answer(Session *session, uint32_t number, const Refusal *refusal);
