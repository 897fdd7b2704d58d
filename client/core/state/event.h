/* What a client tells the program that runs it. An event and its texts last only for the call. */
#pragma once

#include "common/base/error.h"

typedef enum {
    EVENT_ONLINE, /* the first login; `name` is a room that holds a seat for this key, or "" */
    EVENT_RECONNECTING, /* `error` says why */
    EVENT_RECONNECTED,
    EVENT_ROOM_LIST,  /* the client's listing is new */
    EVENT_ENTERED,    /* the client's room is new: after a join, and again after a reconnection */
    EVENT_NOT_JOINED, /* or put out of the room */
    EVENT_SCENE,
    EVENT_STATE,    /* `number` is the game, which may be another than yours, or no longer seen */
    EVENT_RACE,     /* a new phase or round; `text` is a sentence */
    EVENT_STANDING, /* `number` is the game */
    EVENT_ANSWER,   /* `error` is NULL for success */
    EVENT_QUERY_REPLY, /* a question is answered; `number` is its Subject, and `error` may say no */
    EVENT_CHAT,
    EVENT_NEWS, /* `topic` names it for programs, and `text` is a sentence */
    EVENT_ENDED,
} EventType;

typedef struct {
    EventType type;
    const char *topic, *name, *text;
    const Error *error;
    uint32_t number;
    bool is_other_game; /* news of a deed in a copy that you neither play nor follow */
} Event;

typedef struct {
    void (*on_event)(void *context, const Event *event);
    void *context;
} EventListener;

static inline void event_emit(const EventListener *listener, Event event) {
    if (listener->on_event) listener->on_event(listener->context, &event);
}
