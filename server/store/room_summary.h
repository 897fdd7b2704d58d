/* What the server needs to know of a room without loading it: how to list it, how long to keep it,
 * and whose quota it uses. It is stored with each commit. A RoomSummary owns its listing. */
#pragma once

#include "server/store/claim.h"
#include "server/store/saved_room.h"

/* What becomes of a room once it is empty. */
typedef enum {
    FATE_CLOSED,    /* It holds nothing that anyone would come back for. */
    FATE_ABANDONED, /* It waits for a while, but gives way at a quota. */
    FATE_KEPT,      /* Its owner keeps it, and it holds work, so it never gives way. */
} RoomFate;

typedef struct {
    uint64_t name_hash;
    uint64_t address, maker; /* hashes of the maker's address, which may be 0, and of their key */
    uint64_t used_s;         /* the server's uptime at the room's last commit */
    uint32_t bytes;          /* what it counts for in a quota */
    RoomFate fate;
    bool keep, locked, is_alone;
    bool is_occupied; /* Not stored. It was taken over with its members, and waits to be loaded. */
    uint16_t listing_size;
    uint8_t *listing; /* its `listed_room` frame, with nobody in the room */
} RoomSummary;

/* For how many seconds of uptime an empty room is kept. */
uint32_t room_fate_seconds(RoomFate fate);

/* Whether it has a game in progress, or is a race that has results. */
bool saved_room_holds_work(const SavedRoom *room);
RoomFate saved_room_fate(const SavedRoom *room);

/* The message points into the room, and counts no players or spectators. */
Message saved_room_listing(const SavedRoom *room);

/* These two return false if memory runs out. */
bool room_summary_copy(const RoomSummary *summary, RoomSummary *copy);
bool room_summary_make(const SavedRoom *room, size_t image_size, uint64_t used_s,
                       RoomSummary *summary);
void room_summary_free(RoomSummary *summary);

/* The message points into the summary. */
Message room_summary_listing(const RoomSummary *summary);
Name room_summary_name(const RoomSummary *summary);

uint64_t room_summary_maker(const PublicKey *key);

/* The claim that a node of a fleet needs for the room. */
ClaimId saved_room_claim(const SavedRoom *room);
ClaimId room_summary_claim(const RoomSummary *summary);

void room_summary_write(const RoomSummary *summary, Buffer *out);
/* Returns false if the bytes are invalid or memory runs out. */
bool room_summary_read(Bytes bytes, RoomSummary *summary);
