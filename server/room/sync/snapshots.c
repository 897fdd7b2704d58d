#include "server/room/sync/snapshots.h"

#include "common/base/prefetch.h"
#include "server/room/sync/input_buffer.h"

#include <stdlib.h>

enum { MAX_REPORTED_WAIT = 63, NO_BASELINE = KEPT_SNAPSHOTS, MEMBERS_PER_PREFETCH = 16 };

/* Sending reads about this much of the start of a connection. */
enum { HOT_CONNECTION_BYTES = 4 * CACHE_LINE };

/* Where some encoded rows are in a buffer. The size is 0 if they have not been encoded yet. */
typedef struct {
    uint32_t offset, size;
} Encoding;

/* Encodes one part of a snapshot, once for each baseline however many clients share it. */
typedef struct {
    const SnapshotHistory *history;
    SnapshotPart current;
    size_t row_count;
    Encoding encodings[KEPT_SNAPSHOTS + 1]; /* indexed by the baseline's age in snapshots */
} PartEncoder;

/* `rows` holds all of the game's encodings. The other buffers are reused for each member. */
typedef struct {
    Buffer rows, spare_rows, own, frame;
} Scratch;

static void begin_part(PartEncoder *encoder, SnapshotHistory *history, const Game *game,
                       size_t part) {
    const Scene *scene = game->scene;
    const RealtimeKind *realtime = scene->kind->realtime;
    size_t row_count = snapshot_rows_in_part(realtime->pose_count(scene->spec), part);
    *encoder = (PartEncoder){history, {.tick = game->tick}, .row_count = row_count};
    for (size_t i = 0, index = part * POSES_PER_PART; i < encoder->row_count; i++, index++) {
        Pose pose = realtime->pose(scene->spec, game->state, index);
        encoder->current.rows[i] = snapshot_pack_pose(&pose, index);
    }
    const SnapshotPart *last = snapshot_history_get(history, 0);
    if (!last || !snapshot_rows_equal(last, &encoder->current) || !snapshot_is_still(last))
        snapshot_history_add(history, &encoder->current);
}

static bool is_behind(const PartEncoder *encoder, uint32_t confirmed) {
    return confirmed < snapshot_history_get(encoder->history, 0)->tick;
}

/* Sets the snapshot's age and rows. Rows against a baseline that is too old are not shared. */
static void encode(PartEncoder *encoder, uint32_t confirmed, Scratch *scratch, Message *snapshot) {
    uint32_t age = encoder->current.tick - confirmed;
    bool is_usable = confirmed > 0 && age > 0 && age % TICKS_PER_SNAPSHOT == 0;
    const SnapshotPart *base =
        is_usable ? snapshot_history_at_tick(encoder->history, confirmed) : NULL;
    size_t slot = base ? age / TICKS_PER_SNAPSHOT - 1 : NO_BASELINE;
    bool is_shared = !base || slot < NO_BASELINE;
    Buffer *rows = is_shared ? &scratch->rows : &scratch->spare_rows;
    Encoding unshared = {0}, *encoding = is_shared ? &encoder->encodings[slot] : &unshared;
    size_t end = rows->size;
    if (encoding->size == 0 && base) {
        /* The history skips unchanged parts, so this one was current at the confirmed tick. */
        SnapshotPart baseline = *base;
        baseline.tick = confirmed;
        snapshot_write(rows, &encoder->current, &baseline, encoder->row_count);
    } else if (encoding->size == 0) {
        snapshot_write(rows, &encoder->current, NULL, encoder->row_count);
    }
    if (encoding->size == 0) *encoding = (Encoding){(uint32_t)end, (uint32_t)(rows->size - end)};
    snapshot->snapshot.age = base ? age : 0;
    snapshot->snapshot.rows = (Bytes){rows->data + encoding->offset, encoding->size};
}

static void add_private_state(Game *game, Member *member, Buffer *own, Message *snapshot) {
    InputBuffer *inputs = &member->inputs;
    uint32_t waited = game->tick - inputs->received_tick;
    snapshot->snapshot.serial = waited <= MAX_REPORTED_WAIT ? inputs->serial : 0;
    snapshot->snapshot.waited = waited <= MAX_REPORTED_WAIT ? waited : 0;
    snapshot->snapshot.missed = inputs->missed;
    inputs->missed = false;
    if (member->part != PART_PLAYER) return;
    Stream stream = stream_writer(own);
    game->scene->kind->realtime->stream_mover(game->scene->spec, game->state, member->seat,
                                              &stream);
    snapshot->snapshot.own = buffer_bytes(own);
}

static void send_parts(PartEncoder *encoders, size_t count, Game *game, Member *member,
                       Scratch *scratch) {
    const InputBuffer *inputs = &member->inputs;
    /* Part 0 goes last, and with any other part, because it starts the client's prediction. */
    bool sent_any = false;
    for (size_t part = count; part-- > 0;) {
        if (!is_behind(&encoders[part], inputs->confirmed[part]) && !(part == 0 && sent_any))
            continue;
        buffer_clear(&scratch->spare_rows);
        buffer_clear(&scratch->own);
        buffer_clear(&scratch->frame);
        Message snapshot = {MSG_SNAPSHOT, .snapshot = {.game = member->game,
                                                       .epoch = inputs->epoch,
                                                       .tick = game->tick,
                                                       .part = (uint32_t)part}};
        encode(&encoders[part], inputs->confirmed[part], scratch, &snapshot);
        if (part == 0) add_private_state(game, member, &scratch->own, &snapshot);
        if (!scratch->rows.failed && message_write(&scratch->frame, &snapshot))
            session_send_frames(member->session, buffer_bytes(&scratch->frame));
        sent_any = true;
    }
}

/* Each loop follows the pointers that the one before it has prefetched. */
static void prefetch_members(const MemberList *members, size_t first) {
    size_t left = members->count - first;
    size_t count = left < MEMBERS_PER_PREFETCH ? left : MEMBERS_PER_PREFETCH;
    Member *const *next = &members->items[first];
    for (size_t i = 0; i < count; i++) PREFETCH_UP_TO(next[i], inputs.inputs);
    for (size_t i = 0; i < count; i++) prefetch(&next[i]->session->sender);
    for (size_t i = 0; i < count; i++) {
        const void *connection = next[i]->session->sender.context;
        if (connection) prefetch_bytes(connection, HOT_CONNECTION_BYTES);
    }
}

void snapshots_send(Room *room, uint32_t index) {
    const Scene *scene = room->saved.scene;
    SavedGame *entry = room_game(room, index);
    Game *game = &entry->game;
    if (!scene->kind->realtime || game->tick % TICKS_PER_SNAPSHOT != 0) return;
    size_t part_count = snapshot_part_count(scene->kind->realtime->pose_count(scene->spec));
    LiveGame *live = &room->live_games[index];
    if (!live->snapshots) live->snapshots = calloc(part_count, sizeof *live->snapshots);
    if (!live->snapshots) return;
    PartEncoder encoders[MAX_PARTS];
    uint8_t space[4][MAX_PLAINTEXT];
    Scratch scratch = {BUFFER_IN(space[0]), BUFFER_IN(space[1]), BUFFER_IN(space[2]),
                       BUFFER_IN(space[3])};
    for (size_t part = 0; part < part_count; part++)
        begin_part(&encoders[part], &live->snapshots[part], game, part);
    for (size_t i = 0; i < room->members.count; i++) {
        if (i % MEMBERS_PER_PREFETCH == 0) prefetch_members(&room->members, i);
        Member *member = room->members.items[i];
        if (member->away || !member->has_full_state || member->game != index ||
            !member_sees(member, index))
            continue;
        input_buffer_set_epoch(&member->inputs, entry->epoch);
        send_parts(encoders, part_count, game, member, &scratch);
    }
    buffer_free(&scratch.spare_rows);
    buffer_free(&scratch.own);
    buffer_free(&scratch.frame);
    buffer_free(&scratch.rows);
}
