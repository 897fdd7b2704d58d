#include "server/room/sync/snapshots.h"

#include <stdlib.h>

enum { MAX_REPORTED_WAIT = 63, NO_BASELINE = KEPT_SNAPSHOTS };

/* One part in one round of sending. Each baseline is encoded once, however many share it. */
typedef struct {
    const SnapshotHistory *history;
    SnapshotPart frame;
    size_t row_count;
    Buffer encodings[KEPT_SNAPSHOTS + 1]; /* by the ticks since the baseline, in snapshots */
} Round;

/* Used again for each member, to save allocations. */
typedef struct {
    Buffer spare_rows, own, frame;
} Scratch;

bool broadcast_open(SnapshotSender *broadcast, const Scene *scene) {
    if (!scene->kind->realtime) return true;
    broadcast->part_count = snapshot_part_count(scene->kind->realtime->pose_count(scene->spec));
    broadcast->parts = calloc(broadcast->part_count, sizeof *broadcast->parts);
    return broadcast->parts != NULL;
}

void broadcast_close(SnapshotSender *broadcast) {
    free(broadcast->parts);
    *broadcast = (SnapshotSender){0};
}

static void begin_round(Round *round, SnapshotHistory *history, const Game *game, size_t part) {
    const Scene *scene = game->scene;
    const RealtimeKind *steered = scene->kind->realtime;
    *round = (Round){history,
                     {.tick = game->tick},
                     .row_count = snapshot_rows_in_part(steered->pose_count(scene->spec), part)};
    for (size_t i = 0, index = part * POSES_PER_PART; i < round->row_count; i++, index++) {
        Pose pose = steered->pose(scene->spec, game->state, index);
        round->frame.rows[i] = snapshot_pack_pose(&pose, index);
    }
    const SnapshotPart *last = snapshot_history_get(history, 0);
    if (!last || !snapshot_rows_equal(last, &round->frame) || !snapshot_is_still(last))
        snapshot_history_add(history, &round->frame);
}

static bool is_behind(const Round *round, uint32_t confirmed) {
    return confirmed < snapshot_history_get(round->history, 0)->tick;
}

/* Fills in the age and the rows. Rows against a baseline too old to be shared go into `spare`. */
static void encode(Round *round, uint32_t confirmed, Buffer *spare, Message *snapshot) {
    uint32_t age = round->frame.tick - confirmed;
    bool is_usable = confirmed > 0 && age > 0 && age % TICKS_PER_SNAPSHOT == 0;
    const SnapshotPart *kept =
        is_usable ? snapshot_history_at_tick(round->history, confirmed) : NULL;
    size_t slot = kept ? age / TICKS_PER_SNAPSHOT - 1 : NO_BASELINE;
    Buffer *rows = kept && slot >= NO_BASELINE ? spare : &round->encodings[slot];
    if (rows->size == 0 && kept) {
        /* The part stood as it was from the kept frame until the tick that the client knows. */
        SnapshotPart baseline = *kept;
        baseline.tick = confirmed;
        snapshot_write(rows, &round->frame, &baseline, round->row_count);
    } else if (rows->size == 0) {
        snapshot_write(rows, &round->frame, NULL, round->row_count);
    }
    snapshot->snapshot.age = kept ? age : 0;
    snapshot->snapshot.rows = buffer_bytes(rows);
}

static void add_private_state(Game *game, Member *member, Buffer *own, Message *snapshot) {
    InputBuffer *helm = &member->inputs;
    uint32_t waited = game->tick - helm->heard_tick;
    snapshot->snapshot.serial = waited <= MAX_REPORTED_WAIT ? helm->serial : 0;
    snapshot->snapshot.waited = waited <= MAX_REPORTED_WAIT ? waited : 0;
    snapshot->snapshot.missed = helm->missed;
    helm->missed = false;
    if (member->part != PART_PLAYER) return;
    Stream stream = stream_writer(own);
    game->scene->kind->realtime->stream_mover(game->scene->spec, game->state, member->seat,
                                              &stream);
    snapshot->snapshot.own = buffer_bytes(own);
}

static void send_parts(Round *rounds, size_t count, Game *game, Member *member, Scratch *scratch) {
    const InputBuffer *helm = &member->inputs;
    /* The first part goes last, and with any other, because a client predicts when it comes. */
    bool sent_any = false;
    for (size_t part = count; part-- > 0;) {
        if (!is_behind(&rounds[part], helm->confirmed[part]) && !(part == 0 && sent_any)) continue;
        buffer_clear(&scratch->spare_rows);
        buffer_clear(&scratch->own);
        buffer_clear(&scratch->frame);
        Message snapshot = {MSG_SNAPSHOT, .snapshot = {.game = member->game,
                                                       .epoch = helm->epoch,
                                                       .tick = game->tick,
                                                       .part = (uint32_t)part}};
        encode(&rounds[part], helm->confirmed[part], &scratch->spare_rows, &snapshot);
        if (part == 0) add_private_state(game, member, &scratch->own, &snapshot);
        if (message_write(&scratch->frame, &snapshot))
            session_send_frames(member->session, buffer_bytes(&scratch->frame));
        sent_any = true;
    }
}

void snapshots_send(SnapshotSender *broadcast, Game *game, uint32_t index, uint32_t epoch,
                    const MemberList *members) {
    if (!broadcast->parts || game->tick % TICKS_PER_SNAPSHOT != 0) return;
    Round rounds[MAX_PARTS];
    Scratch scratch = {0};
    for (size_t part = 0; part < broadcast->part_count; part++)
        begin_round(&rounds[part], &broadcast->parts[part], game, part);
    for (size_t i = 0; i < members->count; i++) {
        Member *member = members->items[i];
        if (member->away || !member->has_full_state || member->game != index ||
            !member_sees(member, index))
            continue;
        input_buffer_set_epoch(&member->inputs, epoch);
        send_parts(rounds, broadcast->part_count, game, member, &scratch);
    }
    buffer_free(&scratch.spare_rows);
    buffer_free(&scratch.own);
    buffer_free(&scratch.frame);
    for (size_t part = 0; part < broadcast->part_count; part++)
        for (size_t i = 0; i < COUNT_OF(rounds[part].encodings); i++)
            buffer_free(&rounds[part].encodings[i]);
}
