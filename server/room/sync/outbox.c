#include "server/room/sync/outbox.h"

#include <stdlib.h>

enum { KEPT_CAPACITY = 4096 };

Outbox outbox_empty(void) {
    return (Outbox){.open.number = 1};
}

static void clear_batch(Batch *batch) {
    if (batch->frames.capacity > KEPT_CAPACITY) buffer_free(&batch->frames);
    buffer_clear(&batch->frames);
    batch->letters.count = 0;
}

static void free_owed(OwedAnswer *owed) {
    owed->session->holders--;
    buffer_free(&owed->enclosure);
}

void outbox_free(Outbox *outbox) {
    for (size_t i = 0; i < outbox->owed.count; i++) free_owed(&outbox->owed.items[i]);
    free(outbox->owed.items);
    free(outbox->open.letters.items);
    free(outbox->sealed.letters.items);
    buffer_free(&outbox->open.frames);
    buffer_free(&outbox->sealed.frames);
}

static void add_letter(Outbox *outbox, Letter letter) {
    letter.end = outbox->open.frames.size;
    if (!LIST_PUSH(outbox->open.letters, letter)) outbox->open.frames.failed = true;
}

void outbox_address(Outbox *outbox, uint32_t to, bool greets) {
    add_letter(outbox, (Letter){.to = to, .about = ABOUT_THE_ROOM, .greets = greets});
}

void outbox_address_viewers(Outbox *outbox, uint32_t game) {
    add_letter(outbox, (Letter){.to = TO_EVERYONE, .about = game});
}

void outbox_post(Outbox *outbox, uint32_t to, const Message *message) {
    message_write(&outbox->open.frames, message);
    outbox_address(outbox, to, false);
}

void outbox_add_postscript(Outbox *outbox, uint32_t to, const Message *message) {
    Batch *batch = &outbox->sealed;
    if (!message_write(&batch->frames, message)) return;
    Letter letter = {to, ABOUT_THE_ROOM, .end = batch->frames.size};
    (void)LIST_PUSH(batch->letters, letter);
}

OwedAnswer *outbox_owe(Outbox *outbox, Session *session, uint32_t number) {
    OwedAnswer owed = {.session = session,
                       .run = session->run,
                       .runs_begun = session->runs_begun,
                       .number = number,
                       .taken_in = outbox->open.number};
    if (!LIST_PUSH(outbox->owed, owed)) return NULL;
    session->holders++;
    return &outbox->owed.items[outbox->owed.count - 1];
}

void outbox_settle(Outbox *outbox, OwedAnswer *owed, const Refusal *refusal) {
    owed->settled_in = outbox->open.number;
    owed->refused = refusal != NULL;
    if (refusal) owed->refusal = *refusal;
}

bool outbox_is_awaited(const OwedAnswer *owed) {
    return owed->runs_begun == owed->session->runs_begun;
}

static bool is_for(const Letter *letter, const Member *member) {
    return !member->away && (letter->about == ABOUT_THE_ROOM || member_sees(member, letter->about));
}

size_t outbox_weigh(const Outbox *outbox, size_t first, const Members *members) {
    size_t bytes = 0;
    for (size_t i = first; i < outbox->open.letters.count; i++) {
        const Letter *letter = &outbox->open.letters.items[i];
        size_t size = letter->end - (i > 0 ? letter[-1].end : 0);
        if (letter->to != TO_EVERYONE)
            bytes += size;
        else if (letter->about == ABOUT_THE_ROOM)
            bytes += size * members->count;
        else
            for (size_t j = 0; j < members->count; j++)
                bytes += is_for(letter, members->items[j]) ? size : 0;
    }
    return bytes;
}

bool outbox_has_news(const Outbox *outbox) {
    for (size_t i = 0; i < outbox->owed.count; i++)
        if (outbox->owed.items[i].settled_in) return true;
    return outbox->open.letters.count > 0 || outbox->open.frames.failed;
}

void outbox_seal(Outbox *outbox) {
    Batch emptied = outbox->sealed;
    outbox->sealed = outbox->open;
    outbox->open = emptied;
    outbox->open.number = outbox->sealed.number + 1;
}

static void hand_over(const Letter *letter, Bytes frames, Member *member) {
    if (!member || !is_for(letter, member)) return;
    if (letter->greets) member->listening = true;
    if (member->listening) session_send_frames(member->session, frames);
}

static void deliver_letter(const Letter *letter, Bytes frames, const Members *members) {
    if (letter->to != TO_EVERYONE)
        hand_over(letter, frames, members_find(members, letter->to));
    else
        for (size_t i = 0; i < members->count; i++) hand_over(letter, frames, members->items[i]);
}

static void pay(OwedAnswer *owed, const Members *members) {
    const Member *member = owed->session->member;
    /* Elsewhere it would be taken for news of another room. */
    if (owed->enclosure.size > 0 && !(member && members_find(members, member->id) == member))
        owed->refused = !refuse(&owed->refusal, REASON_NOT_IN_ROOM, "You have left the room.");
    if (!owed->refused && owed->enclosure.size > 0)
        session_send_frames(owed->session, buffer_bytes(&owed->enclosure));
    session_answer(owed->session, owed->number, owed->refused ? &owed->refusal : NULL);
}

void outbox_deliver(Outbox *outbox, const Members *members) {
    Batch *batch = &outbox->sealed;
    for (size_t i = 0, start = 0; i < batch->letters.count; i++) {
        const Letter *letter = &batch->letters.items[i];
        Bytes frames = bytes_after((Bytes){batch->frames.data, letter->end}, start);
        deliver_letter(letter, frames, members);
        start = letter->end;
    }
    size_t kept = 0;
    for (size_t i = 0; i < outbox->owed.count; i++) {
        OwedAnswer *owed = &outbox->owed.items[i];
        const Member *member = owed->session->member;
        /* Someone who has just come back sees what their command did only in their greeting. */
        if (owed->settled_in == batch->number && member && !member->away && !member->listening) {
            owed->settled_in = outbox->open.number;
            owed->stands_anyway = true;
        }
        if (owed->settled_in != batch->number) {
            if (kept++ != i) outbox->owed.items[kept - 1] = *owed;
            continue;
        }
        if (outbox_is_awaited(owed)) pay(owed, members);
        free_owed(owed);
    }
    outbox->owed.count = kept;
    clear_batch(batch);
}

void outbox_abandon(Outbox *outbox, const Refusal *refusal) {
    for (size_t i = 0; i < outbox->owed.count; i++) {
        OwedAnswer *owed = &outbox->owed.items[i];
        if (!owed->stands_anyway) buffer_free(&owed->enclosure);
        if (owed->stands_anyway)
            owed->settled_in = outbox->open.number;
        else if (owed->taken_in >= outbox->sealed.number)
            outbox_settle(outbox, owed, refusal);
        else
            owed->settled_in = 0; /* it was committed earlier, and will end again */
    }
    clear_batch(&outbox->sealed);
    clear_batch(&outbox->open);
}
