/* The events that a client reports to the program that runs it. An event and the strings that it
 * points to are valid only during the call. */
#pragma once

#include "common/base/error.h"
#include "common/codec/message.h"

typedef enum {
    EVENT_ONLINE, /* the first login; `name` is a room that holds a seat for this key, or "" */
    EVENT_RECONNECTING, /* `error` says why */
    EVENT_RECONNECTED,  /* the room, or in the lobby the room list, is up to date again */
    EVENT_ROOM_LIST,    /* a new room list has arrived */
    EVENT_ENTERED,      /* the whole room has arrived, after a join or a new login */
    EVENT_NOT_JOINED,   /* refused, or removed from the room; `number` is a KnockOutcome */
    EVENT_SCENE,
    EVENT_STATE,       /* `number` is the game, which may be another player's, or now hidden */
    EVENT_RACE,        /* a new phase or round; `text` is a sentence */
    EVENT_STANDING,    /* `number` is the game */
    EVENT_ANSWER,      /* `error` is NULL for success */
    EVENT_QUERY_REPLY, /* `number` is the QueryType, and `error` is NULL for success */
    EVENT_CHAT,
    EVENT_MARKER, /* the room's newest marker is by `name`, and `text` is a sentence about it */
    EVENT_NEWS,   /* `topic` names the news for programs, and `text` is a sentence */
    EVENT_CLASS,  /* the class's status or overview has changed, and perhaps the joined game */
    EVENT_CLASS_REPLY, /* `number` is the request's, and `error` is NULL for success */
    EVENT_CLASS_LEFT,  /* the code was wrong, or the device has been signed out; see `error` */
    EVENT_MARK,        /* your own mark for the assignment `number` has been stored */
    EVENT_ENDED,
} EventType;

typedef struct {
    EventType type;
    const char *topic, *name, *text;
    const Error *error;
    uint32_t number;
    bool is_other_game; /* the news is of an action in a game that you neither play nor follow */
    MessageType action; /* of a class request */
    Bytes rows;         /* of its reply, from all the pages */
} Event;

typedef struct {
    void (*on_event)(void *context, const Event *event);
    void *context;
} EventListener;

static inline void event_emit(const EventListener *listener, Event event) {
    if (listener->on_event) listener->on_event(listener->context, &event);
}

static inline void event_emit_notice(const EventListener *listener, const Error *notice) {
    event_emit(listener, (Event){EVENT_NEWS, .topic = "notice", .name = notice->reason,
                                 .text = notice->message});
}
