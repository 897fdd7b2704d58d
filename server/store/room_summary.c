#include "server/store/room_summary.h"

#include "common/base/utf8.h"
#include "common/math/hash.h"
#include "server/base/limits.h"

#include <stdlib.h>
#include <string.h>

uint32_t room_fate_seconds(RoomFate fate) {
    uint32_t days = fate == FATE_KEPT ? KEPT_DAYS : fate == FATE_ABANDONED ? ABANDONED_DAYS : 0;
    return days * SECONDS_PER_DAY;
}

bool saved_room_holds_work(const SavedRoom *room) {
    const Game *game = &room->games.items[0].game;
    return room->race ? room->has_results : game->started && game_status(game) == STATUS_PLAYING;
}

RoomFate saved_room_fate(const SavedRoom *room) {
    bool holds_work = saved_room_holds_work(room);
    /* A player who only lost the connection comes back to the scene that they last chose. */
    if (room->is_alone) return holds_work || !room->was_left ? FATE_ABANDONED : FATE_CLOSED;
    if (holds_work && room->permissions.keep) return FATE_KEPT;
    return holds_work || room->permissions.keep ? FATE_ABANDONED : FATE_CLOSED;
}

Message saved_room_listing(const SavedRoom *room) {
    return (Message){MSG_LISTED_ROOM,
                     .listed_room = {.name = room->name.text,
                                     .scene = room->scene->id,
                                     .title = room->scene->title,
                                     .mode = room->race ? MODE_RACE : MODE_COOP,
                                     .seats = room->race ? MAX_SEATS : room->scene->players,
                                     .has_password = room->has_password}};
}

/* A server may hold very many summaries, so this allocates no more than the listing needs. */
static bool set_listing(RoomSummary *summary, Bytes frame) {
    summary->listing = frame.size > 0 ? malloc(frame.size) : NULL;
    if (!summary->listing) return false;
    memcpy(summary->listing, frame.data, frame.size);
    summary->listing_size = (uint16_t)frame.size;
    return true;
}

uint64_t room_summary_maker(const PublicKey *key) {
    return hash_bytes((Bytes){key->bytes, sizeof key->bytes});
}

ClaimId saved_room_claim(const SavedRoom *room) {
    if (room->work) return (ClaimId){CLAIM_CLASS, room->work->class_id};
    return room->is_alone ? (ClaimId){CLAIM_ALONE, room_summary_maker(&room->maker)}
                          : (ClaimId){CLAIM_ROOM, room->name.folded_hash};
}

ClaimId room_summary_claim(const RoomSummary *summary) {
    return summary->is_alone ? (ClaimId){CLAIM_ALONE, summary->maker}
                             : (ClaimId){CLAIM_ROOM, summary->name_hash};
}

bool room_summary_make(const SavedRoom *room, size_t image_size, uint64_t used_s,
                       RoomSummary *summary) {
    size_t bytes = STORED_ROOM_OVERHEAD + image_size + room->scene->canonical.size;
    for (size_t i = 0; i < room->games.count; i++)
        bytes += room->games.items[i].game.log.size + room->games.items[i].before_restart.log.size;
    *summary = (RoomSummary){.name_hash = room->name.folded_hash,
                             .address = room->maker_address,
                             .maker = room_summary_maker(&room->maker),
                             .used_s = used_s,
                             .bytes = (uint32_t)bytes,
                             .fate = saved_room_fate(room),
                             .keep = room->permissions.keep,
                             .locked = room->permissions.locked,
                             .is_alone = room->is_alone};
    Buffer frame = {0};
    Message listing = saved_room_listing(room);
    bool is_made = message_write(&frame, &listing) && set_listing(summary, buffer_bytes(&frame));
    buffer_free(&frame);
    return is_made;
}

bool room_summary_copy(const RoomSummary *summary, RoomSummary *copy) {
    *copy = *summary;
    copy->is_occupied = false;
    return set_listing(copy, (Bytes){summary->listing, summary->listing_size});
}

void room_summary_free(RoomSummary *summary) {
    free(summary->listing);
    *summary = (RoomSummary){0};
}

Message room_summary_listing(const RoomSummary *summary) {
    Message listing;
    message_read(&(Bytes){summary->listing, summary->listing_size}, &listing);
    return listing;
}

Name room_summary_name(const RoomSummary *summary) {
    Name name = {.folded_hash = summary->name_hash};
    text_copy(name.text, sizeof name.text, room_summary_listing(summary).listed_room.name);
    return name;
}

static void stream_summary(Stream *stream, RoomSummary *summary, Bytes *listing) {
    uint32_t fate = summary->fate;
    stream_uint64_le(stream, &summary->name_hash);
    stream_uint64_le(stream, &summary->address);
    stream_uint64_le(stream, &summary->maker);
    stream_uint64_le(stream, &summary->used_s);
    stream_uint(stream, &summary->bytes, 0, UINT32_MAX);
    stream_uint(stream, &fate, FATE_CLOSED, FATE_KEPT);
    stream_flag(stream, &summary->keep);
    stream_flag(stream, &summary->locked);
    stream_flag(stream, &summary->is_alone);
    stream_bytes(stream, listing, MAX_PLAINTEXT);
    summary->fate = (RoomFate)fate;
}

void room_summary_write(const RoomSummary *summary, Buffer *out) {
    RoomSummary copy = *summary;
    Stream stream = stream_writer(out);
    stream_summary(&stream, &copy, &(Bytes){summary->listing, summary->listing_size});
}

bool room_summary_read(Bytes bytes, RoomSummary *summary) {
    *summary = (RoomSummary){0};
    Stream stream = stream_reader(bytes);
    Bytes listing = {0};
    stream_summary(&stream, summary, &listing);
    return stream_ok(&stream) && set_listing(summary, listing);
}
