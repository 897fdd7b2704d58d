/* Converts messages between structs and frames, which are their encoded form. Both are generated
 * from protocol/messages.def. A Message owns nothing: its text and bytes point into the frame that
 * it was read from, or at whatever its writer supplied. */
#pragma once

#include "common/base/buffer.h"
#include "protocol/protocol.h"

typedef enum {
    MSG_UNKNOWN = 0, /* a type from a later version; skip it */
#define MESSAGE(constant, member, number, route, channel, fields) MSG_##constant = (number),
#include "protocol/messages.def"
#undef MESSAGE
} MessageType;

typedef enum {
    ROUTE_NONE,
    ROUTE_LINK,
    ROUTE_DISCOVERY,
    ROUTE_TO_SERVER,
    ROUTE_TO_CLIENT,
    ROUTE_ROOM_ACTION,
    ROUTE_GAME_ACTION,
    ROUTE_LOG_ONLY,
    ROUTE_CLASS_ACTION,
} Route;

/* A message with no fields is an empty struct, which gcc and clang allow. */
typedef struct {
    MessageType type;
    union {
#define UINT(name, min, max) uint32_t name;
#define REAL(name, min, max) double name;
#define FLAG(name) bool name;
#define TEXT(name, max) const char *name;
#define BYTES(name, max) Bytes name;
#define MESSAGE(constant, member, number, route, channel, fields)                                  \
    struct {                                                                                       \
        fields                                                                                     \
    } member;
#include "protocol/messages.def"
#undef MESSAGE
#undef BYTES
#undef TEXT
#undef FLAG
#undef REAL
#undef UINT
    };
} Message;

typedef struct {
    const char *name;
    Route route;
    Channel channel;
} MessageInfo;

MessageInfo message_info(MessageType type);

/* Appends one frame. Returns false, and appends nothing, if a field is out of range.
 * The message must not point into `out`. */
bool message_write(Buffer *out, const Message *message);

/* Reads one frame from the front of `frames`. Returns false if it is malformed. */
bool message_read(Bytes *frames, Message *message);

/* Splits off one frame without reading its fields. */
bool message_split(Bytes *frames, MessageType *type, Bytes *frame);

static inline void apply_switch(bool *setting, SwitchChange change) {
    if (change != SWITCH_SAME) *setting = change == SWITCH_ON;
}

/* Names for the protocol's enums, as the JSON output spells them. */
const char *mode_name(uint32_t mode);
const char *status_name(Status status);
const char *part_name(Part part);
const char *phase_name(RacePhase phase);
const char *outcome_name(Outcome outcome);
