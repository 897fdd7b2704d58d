#include "server/store/saved_room.h"

#include "common/text/unicode.h"

#include <stdlib.h>
#include <string.h>

enum { IMAGE_FORMAT = 1, MAX_GAME_STATE = 4 << 20, MAX_MEMBERS = 4096 };

bool key_list_has(const KeyList *list, const PublicKey *key) {
    for (size_t i = 0; i < list->count; i++)
        if (keys_equal(&list->items[i], key)) return true;
    return false;
}

bool key_list_add(KeyList *list, const PublicKey *key) {
    if (key_list_has(list, key)) return true;
    if (list->count == MAX_LISTED_KEYS) LIST_REMOVE(*list, 0);
    return LIST_PUSH(*list, *key);
}

void saved_game_free(SavedGame *entry) {
    game_free(&entry->game);
    game_free(&entry->before_restart);
}

void saved_games_free(SavedGameList *games) {
    for (size_t i = 0; i < games->count; i++) saved_game_free(&games->items[i]);
    free(games->items);
    *games = (SavedGameList){0};
}

void saved_room_free(SavedRoom *room) {
    saved_games_free(&room->games);
    free(room->members.items);
    free(room->kicked.items);
    free(room->admitted.items);
    free(room->race);
    buffer_free(&room->results);
    scene_release(room->scene);
    *room = (SavedRoom){0};
}

/* ---- The image, which these functions both read and write ---- */

static void stream_uint32(Stream *stream, uint32_t *value) {
    stream_uint(stream, value, 0, UINT32_MAX);
}

/* Takes and returns the value, so that it can have any integer or enum type. */
static uint32_t stream_choice(Stream *stream, size_t value, uint32_t max) {
    uint32_t choice = (uint32_t)value;
    stream_uint(stream, &choice, 0, max);
    return choice;
}

static void stream_chars(Stream *stream, char *chars, size_t capacity) {
    const char *text = chars;
    stream_text(stream, &text, capacity - 1);
    if (!stream->output && stream_ok(stream)) text_copy(chars, capacity, text);
}

static void stream_array(Stream *stream, uint8_t *array, size_t size) {
    Bytes bytes = {array, size};
    stream_bytes(stream, &bytes, size);
    stream_require(stream, bytes.size == size);
    if (!stream->output && stream_ok(stream)) memcpy(array, bytes.data, size);
}

static void stream_name(Stream *stream, Name *name) {
    stream_chars(stream, name->text, sizeof name->text);
    uint32_t low = stream_choice(stream, (uint32_t)name->folded_hash, UINT32_MAX);
    uint64_t high = stream_choice(stream, name->folded_hash >> 32, UINT32_MAX);
    if (!stream->output) name->folded_hash = high << 32 | low;
}

static void stream_standing(Stream *stream, Standing *standing) {
    stream_chars(stream, standing->name, sizeof standing->name);
    stream_uint(stream, &standing->team, 0, MAX_TEAMS);
    standing->outcome = stream_choice(stream, standing->outcome, OUTCOME_UNFINISHED);
    stream_uint(stream, &standing->place, 0, MAX_GAMES);
    stream_uint32(stream, &standing->ticks);
    stream_uint32(stream, &standing->cost);
    stream_uint32(stream, &standing->turns);
    stream_uint(stream, &standing->percent, 0, 100);
    stream_uint32(stream, &standing->restarts);
    stream_flag(stream, &standing->assisted);
}

static void stream_race(Stream *stream, Race *race, uint32_t games) {
    race->phase = stream_choice(stream, race->phase, PHASE_FINISHED);
    stream_uint32(stream, &race->round);
    stream_uint32(stream, &race->ticks);
    stream_uint(stream, &race->standing_count, 0, games);
    for (uint32_t i = 0; i < race->standing_count; i++)
        stream_standing(stream, &race->standings[i]);
    stream_uint(stream, &race->entrant_count, 0, MAX_SEATS);
    for (Entrant *entrant = race->entrants; entrant < race->entrants + race->entrant_count;
         entrant++) {
        stream_uint32(stream, &entrant->member);
        stream_uint(stream, &entrant->game, 0, games - 1);
        stream_uint(stream, &entrant->seat, 0, MAX_SEATS - 1);
        stream_chars(stream, entrant->name, sizeof entrant->name);
        stream_flag(stream, &entrant->bot);
        stream_flag(stream, &entrant->has_left);
    }
}

/* Starts the room's next game for reading, and gives it the parts that are outside the image. */
static bool add_game(SavedRoom *room, EncodedRoom *encoded) {
    size_t index = room->games.count;
    /* The database has no rows for a game with an empty log. */
    if (index == encoded->games.count && !LIST_PUSH(encoded->games, (EncodedGame){0})) return false;
    if (!LIST_PUSH(room->games, (SavedGame){0})) return false;
    const EncodedGame *stored = &encoded->games.items[index];
    SavedGame *entry = &room->games.items[index];
    if (!game_init(&entry->game, room->scene, room->practice)) return false;
    buffer_append(&entry->game.log, buffer_bytes(&stored->log.bytes));
    if (stored->before_restart_state.size > 0) {
        Game *before = &entry->before_restart;
        if (!game_init(before, room->scene, room->practice)) return false;
        Stream state = stream_reader(buffer_bytes(&stored->before_restart_state));
        game_stream_state(before, &state);
        buffer_append(&before->log, buffer_bytes(&stored->before_restart_log));
        if (!stream_ok(&state) || before->log.failed) return false;
    }
    return !entry->game.log.failed;
}

static void stream_game(Stream *stream, SavedGame *entry) {
    stream_uint(stream, &entry->epoch, 1, UINT32_MAX);
    stream_uint32(stream, &entry->restarts);
    stream_flag(stream, &entry->game.is_unlogged);
    stream_flag(stream, &entry->before_restart.is_unlogged);
    stream_flag(stream, &entry->game.was_stepped);
    stream_flag(stream, &entry->before_restart.was_stepped);
    if (stream->output) {
        size_t start = stream->output->size;
        game_stream_state(&entry->game, stream);
        stream_insert_length(stream, start, MAX_GAME_STATE);
        return;
    }
    Bytes bytes = {0};
    stream_bytes(stream, &bytes, MAX_GAME_STATE);
    Stream state = stream_reader(bytes);
    game_stream_state(&entry->game, &state);
    stream_require(stream, stream_ok(&state));
}

static void stream_member(Stream *stream, SavedMember *member, uint32_t games) {
    stream_array(stream, member->key.bytes, sizeof member->key.bytes);
    stream_uint32(stream, &member->client_instance);
    stream_uint(stream, &member->id, 1, UINT32_MAX);
    stream_name(stream, &member->name);
    stream_name(stream, &member->wanted_name);
    stream_flag(stream, &member->bot);
    member->part = stream_choice(stream, member->part, PART_WAITING);
    stream_uint(stream, &member->game, 0, games - 1);
    stream_uint(stream, &member->seat, 0, MAX_SEATS - 1);
    stream_uint(stream, &member->team, 0, MAX_TEAMS);
    for (CommandReceipt *receipt = member->receipts; receipt < member->receipts + COMMAND_WINDOW;
         receipt++) {
        stream_uint32(stream, &receipt->number);
        if (receipt->number) stream_chars(stream, receipt->reason, sizeof receipt->reason);
    }
}

static void stream_keys(Stream *stream, KeyList *keys) {
    uint32_t count = stream_choice(stream, keys->count, MAX_LISTED_KEYS);
    for (uint32_t i = 0; i < count && stream_ok(stream); i++) {
        if (!stream->output) stream_require(stream, LIST_PUSH(*keys, (PublicKey){0}));
        if (stream_ok(stream)) stream_array(stream, keys->items[i].bytes, KEY_SIZE);
    }
}

static void stream_settings(Stream *stream, SavedRoom *room) {
    stream_name(stream, &room->name);
    stream_flag(stream, &room->practice);
    stream_flag(stream, &room->is_log_requested);
    stream_flag(stream, &room->has_password);
    stream_array(stream, room->password.bytes, sizeof room->password.bytes);
    stream_flag(stream, &room->paused);
    stream_flag(stream, &room->permissions.chat);
    stream_flag(stream, &room->permissions.hints);
    stream_flag(stream, &room->permissions.undo);
    stream_flag(stream, &room->permissions.boards);
    stream_flag(stream, &room->permissions.keep);
    stream_flag(stream, &room->permissions.locked);
    stream_keys(stream, &room->kicked);
    stream_keys(stream, &room->admitted);
    stream_array(stream, room->permanent_owner.bytes, sizeof room->permanent_owner.bytes);
    stream_uint32(stream, &room->owner);
    stream_uint32(stream, &room->last_member_id);
    stream_uint32(stream, &room->last_epoch);
}

/* `stored` is used only for reading. */
static void stream_image_start(Stream *stream, SavedRoom *room, EncodedRoom *stored) {
    uint32_t format = IMAGE_FORMAT, revision = room->scene->kind->revision;
    stream_uint(stream, &format, IMAGE_FORMAT, IMAGE_FORMAT);
    stream_uint(stream, &revision, revision, revision);
    stream_settings(stream, room);

    uint32_t games = (uint32_t)room->games.count;
    stream_uint(stream, &games, 1, MAX_GAMES);
    for (uint32_t i = 0; i < games && stream_ok(stream); i++) {
        if (stored) stream_require(stream, add_game(room, stored));
        if (stream_ok(stream)) stream_game(stream, &room->games.items[i]);
    }
}

static void stream_image_end(Stream *stream, SavedMemberList *members, Race **race, size_t games) {
    uint32_t count = stream_choice(stream, members->count, MAX_MEMBERS);
    for (uint32_t i = 0; i < count && stream_ok(stream); i++) {
        if (!stream->output) stream_require(stream, LIST_PUSH(*members, (SavedMember){0}));
        if (stream_ok(stream)) stream_member(stream, &members->items[i], (uint32_t)games);
    }
    if (!stream_choice(stream, *race != NULL, 1)) return;
    if (!*race) *race = calloc(1, sizeof **race);
    stream_require(stream, *race);
    if (*race) stream_race(stream, *race, (uint32_t)games);
}

bool saved_room_decode(EncodedRoom *stored, SavedRoom *room) {
    *room = (SavedRoom){.scene = scene_retain(stored->scene)};
    Stream image = stream_reader(buffer_bytes(&stored->image));
    stream_image_start(&image, room, stored);
    stream_image_end(&image, &room->members, &room->race, room->games.count);
    buffer_append(&room->results, buffer_bytes(&stored->results.bytes));
    if (!stream_ok(&image) || room->results.failed) {
        saved_room_free(room);
        return false;
    }
    stored->name = room->name;
    for (size_t i = 0; i < room->games.count; i++)
        stored->games.items[i].epoch = room->games.items[i].epoch;
    return true;
}

/* A buffer that is shorter than its stored copy has been cleared, so all of it is new. */
static bool copy_tail(Tail *tail, const Buffer *whole, size_t stored_size) {
    tail->from = stored_size <= whole->size ? stored_size : 0;
    buffer_append(&tail->bytes, bytes_after(buffer_bytes(whole), tail->from));
    return !tail->bytes.failed && !whole->failed;
}

static bool encode_game(SavedGame *entry, const EncodedGame *stored, EncodedGame *change) {
    change->epoch = entry->epoch;
    change->is_new = !stored || stored->epoch != entry->epoch;
    if (!copy_tail(&change->log, &entry->game.log, change->is_new ? 0 : stored->log.bytes.size))
        return false;
    Game *before = &entry->before_restart;
    if (!change->is_new || !before->scene) return true;
    Stream state = stream_writer(&change->before_restart_state);
    game_stream_state(before, &state);
    buffer_append(&change->before_restart_log, buffer_bytes(&before->log));
    return stream_ok(&state) && !change->before_restart_log.failed && !before->log.failed;
}

bool saved_room_encode(SavedRoom *room, const EncodedRoom *stored, EncodedRoom *change) {
    *change = (EncodedRoom){.name = room->name,
                            .scene = scene_retain(room->scene),
                            .scene_is_new = stored->scene != room->scene,
                            .race = room->race ? malloc(sizeof(Race)) : NULL};
    if (room->race && !change->race) return false;
    if (room->race) *change->race = *room->race;
    for (size_t i = 0; i < room->games.count; i++) {
        const EncodedGame *game = i < stored->games.count ? &stored->games.items[i] : NULL;
        if (!LIST_PUSH(change->games, (EncodedGame){0}) ||
            !encode_game(&room->games.items[i], game, &change->games.items[i]))
            return false;
    }
    Stream image = stream_writer(&change->image);
    stream_image_start(&image, room, NULL);
    return stream_ok(&image) &&
           copy_tail(&change->results, &room->results, stored->results.bytes.size);
}

bool encoded_room_finish_image(EncodedRoom *change) {
    Stream image = stream_writer(&change->image);
    stream_image_end(&image, &change->members, &change->race, change->games.count);
    return stream_ok(&image);
}

/* Makes the tail whole by moving the stored bytes in front of it. */
static void join_tail(Tail *tail, Tail *stored) {
    if (tail->from == 0) return;
    buffer_append(&stored->bytes, buffer_bytes(&tail->bytes));
    buffer_free(&tail->bytes);
    *tail = *stored;
    *stored = (Tail){0};
}

void encoded_room_apply(EncodedRoom *stored, EncodedRoom *change) {
    join_tail(&change->results, &stored->results);
    for (size_t i = 0; i < change->games.count && i < stored->games.count; i++) {
        EncodedGame *game = &change->games.items[i], *old = &stored->games.items[i];
        if (game->is_new) continue;
        join_tail(&game->log, &old->log);
        game->before_restart_state = old->before_restart_state;
        game->before_restart_log = old->before_restart_log;
        old->before_restart_state = old->before_restart_log = (Buffer){0};
    }
    encoded_room_free(stored);
    *stored = *change;
    *change = (EncodedRoom){0};
}

void encoded_room_free(EncodedRoom *room) {
    for (size_t i = 0; i < room->games.count; i++) {
        buffer_free(&room->games.items[i].log.bytes);
        buffer_free(&room->games.items[i].before_restart_state);
        buffer_free(&room->games.items[i].before_restart_log);
    }
    free(room->games.items);
    free(room->members.items);
    free(room->race);
    buffer_free(&room->image);
    buffer_free(&room->results.bytes);
    scene_release(room->scene);
    *room = (EncodedRoom){0};
}
