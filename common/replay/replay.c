#include "common/replay/replay.h"

#include "common/base/utf8.h"
#include "common/base/work.h"
#include "common/game/action_log.h"
#include "common/math/hash.h"

#include <string.h>

enum { CHECKSUM_SIZE = 8, MAX_ENVELOPE = 6 /* the format and the size */ };

/* Each byte of a replay is copied, hashed and then stored. */
enum { REPLAY_BYTE_WORK = 4 * BYTE_WORK };

/* The first byte and the line ending reveal a file that was copied in text mode. */
static const uint8_t MAGIC[] = {0x89, 'F', 'E', 'R', 'R', 'Y', '\r', '\n'};

/* The fields of a replay file. The scene and the log are borrowed. */
typedef struct {
    const char *kind;
    uint32_t revision;
    Bytes scene;
    bool started_as_practice;
    ReplayHeader header;
    Bytes log;
    ReplayResult result;
} ReplayBody;

static void stream_uint64(Stream *stream, uint64_t *value) {
    uint32_t high = (uint32_t)(*value >> 32), low = (uint32_t)*value;
    stream_uint(stream, &high, 0, UINT32_MAX);
    stream_uint(stream, &low, 0, UINT32_MAX);
    *value = (uint64_t)high << 32 | low;
}

static void stream_header(Stream *stream, ReplayHeader *header) {
    stream_uint64(stream, &header->ended);
    uint32_t seats = MAX_SEATS;
    while (seats > 0 && !header->names[seats - 1][0]) seats--;
    stream_uint(stream, &seats, 0, MAX_SEATS);
    for (uint32_t seat = 0; seat < seats; seat++) {
        const char *name = header->names[seat];
        stream_text(stream, &name, MAX_NAME);
        if (!stream->output) text_copy(header->names[seat], sizeof header->names[seat], name);
    }
}

static void stream_result(Stream *stream, ReplayResult *result) {
    uint32_t status = result->status;
    stream_uint(stream, &status, STATUS_PLAYING, STATUS_LOST);
    stream_require(stream, status != STATUS_PAUSED);
    result->status = status;
    stream_uint(stream, &result->cost, 0, UINT32_MAX);
    stream_uint(stream, &result->ticks_played, 0, UINT32_MAX);
    stream_uint(stream, &result->last_tick, 0, UINT32_MAX);
    stream_uint64(stream, &result->hash);
}

static void stream_body(Stream *stream, ReplayBody *body) {
    stream_text(stream, &body->kind, MAX_ID);
    stream_uint(stream, &body->revision, 1, UINT32_MAX);
    stream_bytes(stream, &body->scene, MAX_SCENE);
    stream_flag(stream, &body->started_as_practice);
    stream_header(stream, &body->header);
    stream_bytes(stream, &body->log, MAX_REPLAY_LOG);
    stream_result(stream, &body->result);
}

static void checksum(Bytes covered, uint8_t sum[CHECKSUM_SIZE]) {
    uint64_t hash = hash_bytes(covered);
    for (size_t i = 0; i < CHECKSUM_SIZE; i++) sum[i] = (uint8_t)(hash >> (8 * i));
}

bool replay_within_limits(const Game *game) {
    return game->ticks_played <= MAX_REPLAY_TICKS_PLAYED && game->tick <= MAX_REPLAY_TICKS &&
           game->log.size <= MAX_REPLAY_LOG;
}

ReplayResult replay_result_from_game(Game *game) {
    return (ReplayResult){game_status(game), game_score(game).cost, game->ticks_played, game->tick,
                          game_hash(game)};
}

static bool write_envelope(Bytes body, Buffer *out) {
    size_t start = out->size;
    buffer_append(out, (Bytes){MAGIC, sizeof MAGIC});
    Stream stream = stream_writer(out);
    stream_uint(&stream, &(uint32_t){REPLAY_FORMAT}, REPLAY_FORMAT, REPLAY_FORMAT);
    stream_bytes(&stream, &body, MAX_REPLAY_SIZE);
    uint8_t sum[CHECKSUM_SIZE];
    checksum(bytes_after(buffer_bytes(out), start), sum);
    buffer_append(out, (Bytes){sum, sizeof sum});
    if (!stream_ok(&stream)) buffer_truncate(out, start);
    return stream_ok(&stream);
}

static bool write_body(ReplayBody *body, Buffer *out) {
    Buffer written = {0};
    Stream stream = stream_writer(&written);
    stream_body(&stream, body);
    bool is_written = stream_ok(&stream) && write_envelope(buffer_bytes(&written), out);
    work_add(REPLAY_BYTE_WORK * written.size);
    buffer_free(&written);
    return is_written;
}

static bool write_game(Game *game, Bytes scene_file, const ReplayHeader *header, Buffer *out) {
    if (game->is_unlogged || game->log.failed || !replay_within_limits(game)) return false;
    const Scene *scene = game->scene;
    ReplayBody body = {.kind = scene->kind->name,
                       .revision = scene->revision,
                       .scene = scene_file,
                       .started_as_practice = game->started_as_practice,
                       .header = *header,
                       .log = buffer_bytes(&game->log),
                       .result = replay_result_from_game(game)};
    return write_body(&body, out);
}

bool replay_write(Game *game, const ReplayHeader *header, Buffer *out) {
    return write_game(game, buffer_bytes(&game->scene->canonical), header, out);
}

bool replay_write_bare(Game *game, uint64_t ended, Buffer *out) {
    return write_game(game, (Bytes){0}, &(ReplayHeader){.ended = ended}, out);
}

static bool error_damaged(Error *err, const char *cause) {
    return error_set(err, REASON_MALFORMED, "The replay has been altered or damaged: %s.", cause);
}

static bool read_envelope(Bytes file, Bytes *body, Error *err) {
    if (file.size == 0) return error_set(err, REASON_MALFORMED, "The file is empty.");
    if (memcmp(file.data, MAGIC, file.size < sizeof MAGIC ? file.size : sizeof MAGIC) != 0)
        return error_set(err, REASON_MALFORMED, "The file is not a Ferry replay.");
    if (file.size < sizeof MAGIC + MAX_ENVELOPE)
        return error_set(err, REASON_MALFORMED, "The replay is cut short, after %zu bytes.",
                         file.size);
    Stream stream = stream_reader(bytes_after(file, sizeof MAGIC));
    uint32_t format = 0, size = 0;
    stream_uint(&stream, &format, 1, UINT32_MAX);
    if (format > REPLAY_FORMAT)
        return error_set(
            err, REASON_VERSION,
            "The replay is in format %u, which needs a newer Ferry. This one reads %d.", format,
            REPLAY_FORMAT);
    stream_uint(&stream, &size, 0, MAX_REPLAY_SIZE);
    if (!stream_ok(&stream)) return error_damaged(err, "its format or size cannot be right");

    size_t covered = file.size - stream.input.size + size, whole = covered + CHECKSUM_SIZE;
    if (file.size < whole)
        return error_set(err, REASON_MALFORMED, "The replay is cut short: it has %zu of %zu bytes.",
                         file.size, whole);
    if (file.size > whole) return error_damaged(err, "more bytes follow its end");
    uint8_t sum[CHECKSUM_SIZE];
    checksum((Bytes){file.data, covered}, sum);
    *body = (Bytes){stream.input.data, size};
    return bytes_equal(bytes_after(file, covered), (Bytes){sum, sizeof sum}) ||
           error_damaged(err, "its checksum does not match");
}

static bool check_rules(const ReplayBody *body, Error *err) {
    const SceneKind *const *kind = scene_kinds;
    while (*kind && strcmp((*kind)->name, body->kind) != 0) kind++;
    if (!*kind)
        return error_set(err, REASON_VERSION,
                         "The replay is of the kind of scene \"%s\", which needs a newer Ferry.",
                         body->kind);
    return body->revision <= (*kind)->revision ||
           error_set(
               err, REASON_VERSION,
               "The replay follows revision %u of the %s rules, which needs a newer Ferry. This "
               "one has revision %u.",
               body->revision, body->kind, (*kind)->revision);
}

static bool check_length(const ReplayResult *result, Error *err) {
    return (result->ticks_played <= MAX_REPLAY_TICKS_PLAYED &&
            result->last_tick <= MAX_REPLAY_TICKS) ||
           error_set(
               err, REASON_MALFORMED,
               "The replay is longer than the limit of 30 minutes of play, or 4 hours in all.");
}

static bool read_scene(const ReplayBody *body, Replay *replay, Error *err) {
    ErrorList errors = {0};
    replay->scene =
        scene_parse_at_revision(body->scene, SCENE_FROM_AUTHOR, body->revision, &errors);
    char first_error[MAX_SENTENCE];
    error_list_first(&errors, first_error, sizeof first_error);
    buffer_free(&errors.lines);
    if (!replay->scene)
        return error_set(err, REASON_BAD_SCENE, "The replay's scene cannot be read: %s",
                         first_error);
    const SceneKind *kind = replay->scene->kind;
    if (strcmp(kind->name, body->kind) != 0)
        return error_damaged(err, "its scene is of another kind than its rules");
    return kind->check_playable(replay->scene->spec, err);
}

static bool check_log(const ReplayBody *body, uint32_t seats, Error *err) {
    uint32_t tick = 0;
    for (Bytes log = body->log; log.size > 0;) {
        LogEntry entry;
        if (!action_log_read(&log, &entry) || entry.seat >= seats || entry.tick < tick ||
            entry.tick > body->result.last_tick)
            return error_set(err, REASON_MALFORMED, "The replay's log is damaged after tick %u.",
                             tick);
        tick = entry.tick;
    }
    return true;
}

static bool read_body(Bytes file, ReplayBody *body, Error *err) {
    Bytes fields = {0};
    if (!read_envelope(file, &fields, err)) return false;
    Stream stream = stream_reader(fields);
    stream_body(&stream, body);
    return (stream_ok(&stream) && stream.input.size == 0) ||
           error_damaged(err, "its fields cannot be read");
}

bool replay_complete_bare(Bytes bare, Bytes scene_file, const char *name, Buffer *out, Error *err) {
    ReplayBody body = {0};
    if (!read_body(bare, &body, err)) return false;
    body.scene = scene_file;
    text_copy(body.header.names[0], sizeof body.header.names[0], name);
    return write_body(&body, out) || error_out_of_memory(err);
}

bool replay_read(Bytes file, Replay *replay, Error *err) {
    *replay = (Replay){0};
    ReplayBody body = {0};
    if (!read_body(file, &body, err)) return false;
    *replay = (Replay){body.header, .started_as_practice = body.started_as_practice,
                       .result = body.result};
    buffer_append(&replay->log, body.log);
    bool is_read = check_rules(&body, err) && check_length(&body.result, err) &&
                   read_scene(&body, replay, err) &&
                   check_log(&body, replay->scene->players, err) &&
                   (!replay->log.failed || error_out_of_memory(err));
    if (!is_read) replay_free(replay);
    return is_read;
}

void replay_free(Replay *replay) {
    scene_release(replay->scene);
    buffer_free(&replay->log);
    *replay = (Replay){0};
}
