#include "common/replay/script.h"

#include "common/replay/script_commands.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <stdlib.h>

static const MessageType common_verbs[] = {MSG_INPUT, MSG_WAIT, MSG_TUNE,   MSG_SIT,  MSG_STAND,
                                           MSG_UNDO,  MSG_REDO, MSG_ASSIST, MSG_CLOCK};

enum { VERB_INPUT, VERB_WAIT, VERB_TUNE, COMMON_VERBS = COUNT_OF(common_verbs), MAX_VERBS = 32 };

typedef struct {
    Script *script;
    const Scene *scene;
    ErrorList *errors;
    const char *verbs[MAX_VERBS + 1];
} ScriptReader;

/* The seat whose body has this name, or NO_SEAT. */
static uint32_t find_seat(const char *text, uint32_t players) {
    if (text_matches(text, "player")) return 0;
    for (uint32_t seat = 0; seat < players; seat++) {
        char name[24];
        snprintf(name, sizeof name, "player%u", seat);
        if (text_matches(text, name)) return seat;
    }
    return NO_SEAT;
}

static uint32_t read_seat(const JsonValue *player, uint32_t players) {
    const char *text = cJSON_GetStringValue(player->node);
    uint32_t seat = text ? find_seat(text, players) : NO_SEAT;
    if (seat != NO_SEAT) return seat;
    ErrorList ignored = {0};
    JsonValue unreported = json_root(player->node, &ignored);
    seat = json_uint(&unreported, 0, players - 1, 0);
    if (ignored.count > 0)
        json_unexpected(player, "a seat from 0 to %u, or its body's name, such as \"player\"",
                        players - 1);
    buffer_free(&ignored.lines);
    return seat;
}

/* Takes "player" out, so that what is left is a command as the kinds know it. */
static uint32_t extract_seat(const ScriptReader *reader, cJSON *tree) {
    JsonValue command = json_root(tree, reader->errors), player = json_field(&command, "player");
    uint32_t seat = read_seat(&player, reader->scene->players);
    size_t found = 0;
    for (cJSON *field = tree->child, *next; field; field = next) {
        next = field->next;
        if (!text_matches(field->string, "player")) continue;
        cJSON_Delete(cJSON_DetachItemViaPointer(tree, field));
        found++;
    }
    if (found > 1)
        error_list_add(reader->errors, "player", "found this key repeated, expected it once");
    return seat;
}

static void read_input(const ScriptReader *reader, const JsonValue *command, ScriptLine *line) {
    static const char *const other_keys[] = {"do", "ticks", "player", NULL};
    line->input = input_from_json(command, other_keys);
    JsonValue ticks = json_field(command, "ticks");
    line->ticks = json_uint(&ticks, 0, UINT32_MAX, 1);
    line->type = reader->scene->kind->realtime ? LINE_INPUT : LINE_WAIT;
    if (line->type == LINE_WAIT && !reader->script->ignored_input_line && json_has_input(command))
        reader->script->ignored_input_line = line->number;
}

static void read_wait(const JsonValue *command, ScriptLine *line) {
    static const char *const keys[] = {"do", "ticks", "player", NULL};
    json_object(command, keys);
    JsonValue ticks = json_field(command, "ticks");
    line->ticks = json_uint(&ticks, 0, UINT32_MAX, 0);
    line->type = line->ticks > 0 ? LINE_WAIT : LINE_WAIT_IDLE;
}

static Message read_common_action(MessageType type, const JsonValue *command) {
    const char *key = type == MSG_ASSIST ? "ends_clock" : type == MSG_CLOCK ? "played" : NULL;
    json_object(command, (const char *const[]){"do", "player", key, NULL});
    if (!key) return (Message){.type = type};
    JsonValue value = json_field(command, key);
    return type == MSG_ASSIST ? (Message){type, .assist = {json_bool(&value, false)}}
                              : (Message){type, .clock = {json_uint(&value, 0, UINT32_MAX, 0)}};
}

static void read_action(const ScriptReader *reader, uint32_t verb, const JsonValue *command,
                        ScriptLine *line) {
    const Scene *scene = reader->scene;
    Buffer *frames = &reader->script->frames;
    line->type = LINE_ACTION;
    line->frame = frames->size;
    if (verb == VERB_TUNE) {
        tune_from_json(command, frames);
    } else if (verb >= COMMON_VERBS) {
        scene->kind->text->action_from_json(scene->spec, reader->verbs[verb], command, frames);
    } else {
        Message action = read_common_action(common_verbs[verb], command);
        message_write(frames, &action);
    }
}

static void read_command(const ScriptReader *reader, cJSON *tree, size_t number) {
    JsonValue command = json_root(tree, reader->errors);
    if (!cJSON_IsObject(tree)) {
        json_unexpected(&command, "an object such as {\"x\":1,\"ticks\":50}");
        return;
    }
    ScriptLine line = {.seat = extract_seat(reader, tree), .number = number};
    JsonValue named = json_field(&command, "do");
    uint32_t verb =
        json_present(&named) ? json_choice(&named, reader->verbs, MAX_VERBS) : VERB_INPUT;
    if (verb == MAX_VERBS) return;
    if (verb == VERB_INPUT)
        read_input(reader, &command, &line);
    else if (verb == VERB_WAIT)
        read_wait(&command, &line);
    else
        read_action(reader, verb, &command, &line);
    if (!LIST_PUSH(reader->script->lines, line) || reader->script->frames.failed)
        error_list_add(reader->errors, NULL, "there is not enough memory to read it");
}

/* Each fault of a line names the line after the file. */
static void read_line(void *context, cJSON *tree, size_t number) {
    const ScriptReader *reader = context;
    const char *file = reader->errors->source;
    char source[1024];
    snprintf(source, sizeof source, "%.900s%sline %zu", file ? file : "", file ? ": " : "", number);
    reader->errors->source = source;
    read_command(reader, tree, number);
    reader->errors->source = file;
}

bool script_read(Script *script, const Scene *scene, Bytes file, ErrorList *errors) {
    ScriptReader reader = {script, scene, .errors = errors};
    for (size_t i = 0; i < COMMON_VERBS; i++) reader.verbs[i] = message_info(common_verbs[i]).name;
    size_t count = COMMON_VERBS, errors_before = errors->count;
    for (const char *const *verb = scene->kind->text->verbs; *verb && count < MAX_VERBS; verb++)
        reader.verbs[count++] = *verb;
    json_parse_series(file, errors, read_line, &reader);
    return errors->count == errors_before;
}

void script_free(Script *script) {
    free(script->lines.items);
    buffer_free(&script->frames);
    *script = (Script){0};
}

Message script_action(const Script *script, const ScriptLine *line) {
    Bytes frame = bytes_after(buffer_bytes(&script->frames), line->frame);
    Message action = {0};
    message_read(&frame, &action);
    return action;
}
