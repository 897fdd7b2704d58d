#include "client/core/classes/class_state.h"

#include "common/base/utf8.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LISTED_CLASSES = 4096 };

/* How many seconds without progress count as much as one loss, and as one per cent still to go. */
enum { SECONDS_PER_LOSS = 30, SECONDS_PER_PERCENT = 1 };

void client_class_set_status(ClientClass *state, const Message *message, uint64_t now_ms) {
    const __typeof__(message->class_status) *sent = &message->class_status;
    ClassStatus *status = &state->status;
    *status = (ClassStatus){
        .role = sent->role,
        .you = sent->you,
        .your_code = class_code_from_text(sent->your_code),
        .class_code = class_code_from_text(sent->class_code),
        .settings = {sent->chat, sent->hints, sent->undo, sent->real_names, sent->joining},
        .revision = sent->revision,
        .is_paused = sent->paused,
        .has_raised_hand = sent->hand,
        .round = sent->round,
        .is_round_running = sent->round_running,
        .seconds_left = sent->seconds_left,
        .received_ms = now_ms,
        .shown_pupil = sent->shown_pupil,
        .shown_assignment = sent->shown_assignment,
        .is_replay_shown = sent->shown_replay,
    };
    text_copy(status->name, sizeof status->name, sent->name);
    text_copy(status->your_name, sizeof status->your_name, sent->your_name);
    text_copy(status->nickname, sizeof status->nickname, sent->nickname);
    state->has_status = true;
}

uint32_t class_status_seconds_left(const ClassStatus *status, uint64_t now_ms) {
    uint64_t passed = status->is_paused || status->shown_pupil || now_ms < status->received_ms
                          ? 0
                          : (now_ms - status->received_ms) / 1000;
    return passed < status->seconds_left ? status->seconds_left - (uint32_t)passed : 0;
}

/* ---- Marks ---- */

static uint64_t mark_key(uint32_t pupil, uint32_t assignment) {
    return (uint64_t)pupil << 32 | assignment;
}

/* Returns the index of the first mark that does not come before that one. */
static size_t search_marks(const MarkList *marks, uint32_t pupil, uint32_t assignment) {
    size_t low = 0, high = marks->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const Mark *mark = &marks->items[middle];
        if (mark_key(mark->pupil, mark->assignment) < mark_key(pupil, assignment))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool has_mark_at(const MarkList *marks, size_t index, uint32_t pupil, uint32_t assignment) {
    return index < marks->count && marks->items[index].pupil == pupil &&
           marks->items[index].assignment == assignment;
}

Mark client_class_mark(const ClientClass *state, uint32_t pupil, uint32_t assignment) {
    size_t index = search_marks(&state->marks, pupil, assignment);
    return has_mark_at(&state->marks, index, pupil, assignment)
               ? state->marks.items[index]
               : (Mark){.pupil = pupil, .assignment = assignment};
}

bool client_class_put_mark(ClientClass *state, Mark mark) {
    MarkList *marks = &state->marks;
    size_t index = search_marks(marks, mark.pupil, mark.assignment);
    if (!has_mark_at(marks, index, mark.pupil, mark.assignment)) {
        if (marks->count == (size_t)MAX_PUPILS * MAX_ASSIGNMENTS || !LIST_PUSH(*marks, mark))
            return false;
        memmove(&marks->items[index + 1], &marks->items[index],
                (marks->count - 1 - index) * sizeof mark);
    }
    marks->items[index] = mark;
    return true;
}

bool client_class_read_marks(ClientClass *state, Bytes rows) {
    state->marks.count = 0;
    for (Message row; rows.size > 0;)
        if (!message_read(&rows, &row) ||
            (row.type == MSG_MARK && !client_class_put_mark(state, mark_from_message(&row))))
            return false;
    return true;
}

/* ---- The other replies ---- */

static bool add_overview_row(ClientClass *state, const Message *row) {
    if (row->type == MSG_PUPIL)
        return state->pupils.count < MAX_PUPILS + MAX_WAITING_PUPILS &&
               LIST_PUSH(state->pupils, pupil_from_message(row));
    if (row->type == MSG_ASSIGNMENT)
        return state->assignments.count < MAX_ASSIGNMENTS &&
               LIST_PUSH(state->assignments, assignment_from_message(row));
    return row->type != MSG_MARK || client_class_put_mark(state, mark_from_message(row));
}

bool client_class_read_overview(ClientClass *state, Bytes rows) {
    state->pupils.count = state->assignments.count = 0;
    state->has_overview = true;
    for (Message row; rows.size > 0;)
        if (!message_read(&rows, &row) || !add_overview_row(state, &row)) return false;
    return true;
}

bool class_listing_read(ClassListing *listing, Bytes rows) {
    listing->count = 0;
    for (Message row; rows.size > 0;)
        if (!message_read(&rows, &row) || listing->count == MAX_LISTED_CLASSES ||
            (row.type == MSG_LISTED_CLASS && !LIST_PUSH(*listing, listed_class_from_message(&row))))
            return false;
    return true;
}

static LivePupil live_pupil_of(const Message *row) {
    const __typeof__(row->live_pupil) *sent = &row->live_pupil;
    LivePupil pupil = {sent->pupil,
                       sent->presence,
                       sent->hand,
                       sent->solved,
                       sent->has_distance,
                       sent->assignment,
                       sent->attempts,
                       sent->losses,
                       sent->distance,
                       sent->percent,
                       sent->stalled_seconds,
                       sent->status,
                       .view_size = sent->view.size};
    if (pupil.view_size > 0) memcpy(pupil.view, sent->view.data, pupil.view_size);
    return pupil;
}

uint64_t live_pupil_need(const LivePupil *pupil) {
    uint64_t group = pupil->has_raised_hand ? 4
                     : pupil->is_solved     ? 0
                                            : 1 + (uint64_t)pupil->presence;
    uint64_t seconds = pupil->stalled_seconds + (uint64_t)SECONDS_PER_LOSS * pupil->losses +
                       (uint64_t)SECONDS_PER_PERCENT * (100 - pupil->percent);
    return group << 48 | (pupil->is_solved ? 0 : seconds);
}

static int compare_need(const void *a, const void *b) {
    const LivePupil *first = a, *second = b;
    if (live_pupil_need(first) != live_pupil_need(second))
        return live_pupil_need(first) > live_pupil_need(second) ? -1 : 1;
    return (first->pupil > second->pupil) - (first->pupil < second->pupil);
}

bool client_class_read_live(ClientClass *state, Bytes rows) {
    LivePupils *live = &state->live;
    live->count = 0;
    for (Message row; rows.size > 0;)
        if (!message_read(&rows, &row) ||
            (row.type == MSG_LIVE_PUPIL &&
             (live->count == MAX_PUPILS || !LIST_PUSH(*live, live_pupil_of(&row)))))
            return false;
    if (live->count > 0) qsort(live->items, live->count, sizeof *live->items, compare_need);
    return true;
}

bool client_class_has_won_round(const ClientClass *state) {
    Mark mark = client_class_mark(state, state->status.you, state->status.round);
    return mark.is_solved && !mark.is_after_round;
}

const Assignment *client_class_next_assignment(const ClientClass *state) {
    const ClassStatus *status = &state->status;
    const Assignment *next = NULL;
    for (size_t i = 0; i < state->assignments.count; i++) {
        const Assignment *assignment = &state->assignments.items[i];
        if (status->is_round_running && assignment->id == status->round &&
            !client_class_has_won_round(state))
            return assignment;
        if (client_class_mark(state, status->you, assignment->id).is_solved) continue;
        if (!next || (next->stage != STAGE_HOMEWORK && assignment->stage == STAGE_HOMEWORK))
            next = assignment;
    }
    return next;
}

void client_class_free(ClientClass *state) {
    free(state->pupils.items);
    free(state->assignments.items);
    free(state->marks.items);
    free(state->live.items);
    *state = (ClientClass){0};
}
