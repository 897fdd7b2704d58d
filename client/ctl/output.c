#include "client/ctl/output.h"

#include "client/core/os/old_copy.h"
#include "client/core/scene_aliases.h"
#include "client/core/state/hints.h"
#include "client/core/text/leaderboard.h"
#include "client/core/text/race.h"
#include "common/json/writer.h"
#include "common/os/files.h"
#include "common/replay/replay.h"

#include <stdio.h>

const Option json_option = {"json", NULL, "Print only JSON"};

Usage json_only_usage(const char *program, const char *operand, const char *summary) {
    size_t operands = *operand ? 1 : 0;
    return (Usage){program, operand, summary, &json_option, 1, operands, operands};
}

Scene *open_scene_or_report(const char *given) {
    ErrorList errors = {0};
    Scene *scene = scene_alias_open(given, &errors);
    fputs(buffer_text(&errors.lines), stderr);
    buffer_free(&errors.lines);
    return scene;
}

void print_json(cJSON *tree) {
    Buffer line = {0};
    json_write_compact(&line, tree);
    puts(buffer_text(&line));
    fflush(stdout);
    buffer_free(&line);
    cJSON_Delete(tree);
}

void add_scene_entry(cJSON *list, const char *id, const char *kind, const char *title) {
    cJSON *entry = json_add_object(list);
    cJSON_AddStringToObject(entry, "id", id);
    cJSON_AddStringToObject(entry, "kind", kind);
    cJSON_AddStringToObject(entry, "title", title);
}

cJSON *catalog_to_json(const Catalog *catalog) {
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < catalog->scenes.count; i++) {
        const Scene *scene = catalog->scenes.items[i];
        add_scene_entry(list, scene->id, scene->kind->name, scene->title);
    }
    return list;
}

int print_connection_error(const char *program, const Error *err) {
    if (!err->reason[0])
        return cli_error(program, "The server refused, and gave no reason. (%s)",
                         reason_name(REASON_MALFORMED));
    const char *advice = "";
    if (error_is(err, REASON_WRONG_PASSWORD)) advice = " Give it with --password.";
    if (error_is(err, REASON_ROOM_PASSWORD)) advice = " Give it with --room-password.";
    if (error_is(err, REASON_KEY_CHANGED)) advice = " If so, give that with --server-key.";
    return cli_error(program, "%s%s (%s)", err->message, advice, err->reason);
}

cJSON *records_to_json(const Leaderboard *board) {
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < board->records.count; i++) {
        const Record *record = &board->records.items[i];
        cJSON *entry = json_add_object(list);
        Buffer date = {0};
        describe_record_date(record, &date);
        cJSON_AddStringToObject(entry, "name", record->name);
        cJSON_AddNumberToObject(entry, "cost", record->cost);
        cJSON_AddNumberToObject(entry, "ticks", record->ticks);
        cJSON_AddStringToObject(entry, "replay", record->replay);
        cJSON_AddNumberToObject(entry, "place", record->place);
        cJSON_AddStringToObject(entry, "fingerprint", record->fingerprint);
        cJSON_AddBoolToObject(entry, "bot", record->bot);
        cJSON_AddNumberToObject(entry, "players", record->players);
        cJSON_AddStringToObject(entry, "date", buffer_text(&date));
        cJSON_AddBoolToObject(entry, "yours", record->yours);
        buffer_free(&date);
    }
    return list;
}

cJSON *best_to_json(const PersonalBest *best) {
    if (!best->scene[0]) return cJSON_CreateNull();
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddNumberToObject(entry, "cost", best->cost);
    cJSON_AddNumberToObject(entry, "ticks", best->ticks);
    cJSON_AddBoolToObject(entry, "counts", best->is_ranked);
    json_add_limit(entry, "place", best->place);
    return entry;
}

static void describe_record(const Record *record, Buffer *out) {
    describe_place(record->place, out);
    buffer_printf(out, ": %s (%s%s", record->name, record->fingerprint,
                  record->bot || record->players > 1 ? ", " : "");
    describe_record_tags(record, out);
    buffer_printf(out, "), a cost of %u in ", record->cost);
    describe_race_time(record->ticks, out);
    buffer_append_text(out, ", on ");
    describe_record_date(record, out);
    buffer_printf(out, ". Replay %s.\n", record->replay);
}

void print_records_only(const Leaderboard *board) {
    Buffer out = {0};
    for (size_t i = 0; i < board->records.count; i++)
        describe_record(&board->records.items[i], &out);
    fputs(buffer_text(&out), stdout);
    buffer_free(&out);
}

void print_leaderboard(const Leaderboard *board, size_t max_records) {
    Buffer out = {0};
    size_t count = board->records.count;
    for (size_t i = 0; i < count && i < max_records; i++)
        describe_record(&board->records.items[i], &out);
    if (count > max_records) buffer_printf(&out, "The board has %zu more. ", count - max_records);
    if (count == 0 && (!board->is_open || !board->yours.scene[0]))
        buffer_append_text(&out, empty_leaderboard_text(board));
    else
        describe_your_best(board, &out);
    if (board->earlier_versions > 0) {
        buffer_append_byte(&out, '\n');
        describe_earlier_records(board, &out);
        buffer_append_text(&out, " To see them, add --earlier 1 to ferryctl records.");
    }
    puts(buffer_text(&out));
    buffer_free(&out);
}

bool keep_old_copy(const char *program, const char *path, Bytes content, Error *err) {
    Error notice = {0};
    bool is_kept = old_copy_make(path, content, &notice, err);
    if (notice.message[0]) cli_error(program, "%s", notice.message);
    return is_kept;
}

static void print_saved(const char *path, size_t size, bool as_json) {
    if (!as_json) {
        printf("Saved %zu bytes. Watch it with ferry, or check it with ferryctl replay verify.\n",
               size);
        return;
    }
    cJSON *result = cJSON_CreateObject();
    cJSON_AddStringToObject(result, "file", path);
    cJSON_AddNumberToObject(result, "bytes", (double)size);
    print_json(result);
}

/* A server must not be able to write arbitrary bytes to the user's file. */
static bool check_is_replay(Bytes file, Error *err) {
    Replay replay;
    Error read_error;
    if (!replay_read(file, &replay, &read_error))
        return error_set(err, REASON_MALFORMED, "What the server sent was not saved. %s",
                         read_error.message);
    replay_free(&replay);
    return true;
}

bool save_fetched_replay(const char *program, const char *path, Bytes file, bool as_json,
                         Error *err) {
    bool is_saved = check_is_replay(file, err) && keep_old_copy(program, path, file, err) &&
                    private_file_write(path, file, REPLACE_OLD, err);
    if (is_saved) print_saved(path, file.size, as_json);
    return is_saved;
}

void add_json_move(const Scene *scene, const char *key, const Buffer *move, cJSON *parent) {
    Message action;
    if (!client_hints_read_move(scene, move, &action)) {
        cJSON_AddNullToObject(parent, key);
        return;
    }
    cJSON *object = cJSON_AddObjectToObject(parent, key);
    scene->kind->text->action_to_json(scene->spec, &action, object);
    if (action.type == MSG_CROSS) cJSON_DeleteItemFromObject(object, "do");
}
