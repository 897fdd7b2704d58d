#include "common/replay/script.h"

#include "common/game/action_log.h"
#include "common/json/writer.h"
#include "common/replay/script_commands.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <stdlib.h>

/* ---- Reading a script ---- */

static const MessageType common_verbs[] = {MSG_INPUT, MSG_WAIT, MSG_TUNE,   MSG_SIT,  MSG_STAND,
                                           MSG_UNDO,  MSG_REDO, MSG_ASSIST, MSG_CLOCK};

enum { VERB_INPUT, VERB_WAIT, VERB_TUNE, COMMON_VERBS = COUNT_OF(common_verbs), MAX_VERBS = 32 };

typedef struct {
    Script *script;
    const Scene *scene;
    ErrorList *errors;
    const char *verbs[MAX_VERBS + 1];
} ScriptReader;

/* Returns the seat whose body has this name, or NO_SEAT. */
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

/* Reads "player" and removes it, which leaves a command in the form that the kinds accept. */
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

/* Puts the line number after the file's name in each error. */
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

/* ---- Running a script ---- */

typedef enum { LINE_DONE, LINE_NOT_YET, LINE_REFUSED } LineOutcome;

static size_t next_line_of(const Script *script, uint32_t seat, size_t from) {
    while (from < script->lines.count && script->lines.items[from].seat != seat) from++;
    return from;
}

/* Returns whether the seat's first `sit` or `stand` line is a `sit`. */
static bool joins_late(const Script *script, uint32_t seat) {
    for (size_t i = 0; i < script->lines.count; i++) {
        const ScriptLine *line = &script->lines.items[i];
        if (line->seat != seat || line->type != LINE_ACTION) continue;
        MessageType type = script_action(script, line).type;
        if (type == MSG_SIT || type == MSG_STAND) return type == MSG_SIT;
    }
    return false;
}

ScriptRunner script_runner_make(const Script *script, Game *game) {
    ScriptRunner runner = {.script = script, .game = game};
    for (uint32_t seat = 0; seat < game->scene->players; seat++) {
        size_t first = runner.timelines[seat].next = next_line_of(script, seat, 0);
        Error ignored;
        if ((seat == 0 || first < script->lines.count) && !joins_late(script, seat))
            game_apply(game, seat, &(Message){.type = MSG_SIT}, &ignored);
    }
    return runner;
}

static LineOutcome run_action(ScriptRunner *runner, const ScriptLine *line, ErrorList *errors) {
    Timeline *timeline = &runner->timelines[line->seat];
    Message action = script_action(runner->script, line);
    Error err;
    ActionResult result = game_apply(runner->game, line->seat, &action, &err);
    if (result != ACTION_REFUSED || error_is(&err, REASON_GAME_OVER)) {
        timeline->move_in_progress = result == ACTION_IN_PROGRESS;
        return LINE_DONE;
    }
    /* Retry later, as `ferryctl play` waits for each answer before it sends the next line. */
    if (timeline->move_in_progress && error_is(&err, REASON_BUSY)) return LINE_NOT_YET;
    char place[32];
    snprintf(place, sizeof place, "line %zu", line->number);
    error_list_add(errors, place, "refused before tick %u: %s (%s)", runner->tick + 1, err.message,
                   err.reason);
    return LINE_REFUSED;
}

static LineOutcome run_line(ScriptRunner *runner, const ScriptLine *line, ErrorList *errors) {
    if (line->type == LINE_ACTION) return run_action(runner, line, errors);
    if (line->type == LINE_INPUT) game_set_input(runner->game, line->seat, line->input);
    runner->timelines[line->seat].move_in_progress = false;
    return line->type == LINE_WAIT_IDLE && game_busy(runner->game) ? LINE_NOT_YET : LINE_DONE;
}

/* Returns the timeline whose due line comes first in the file, or NULL if no line is due. */
static Timeline *first_due(ScriptRunner *runner) {
    Timeline *first = NULL;
    for (uint32_t seat = 0; seat < runner->game->scene->players; seat++) {
        Timeline *timeline = &runner->timelines[seat];
        if (timeline->due <= runner->tick && timeline->next < runner->script->lines.count &&
            (!first || timeline->next < first->next))
            first = timeline;
    }
    return first;
}

/* Releases the keys of each timeline that is still due, because it has just run out of lines. */
static void release_finished_inputs(ScriptRunner *runner) {
    Game *game = runner->game;
    const RealtimeKind *realtime = game->scene->kind->realtime;
    for (uint32_t seat = 0; realtime && seat < game->scene->players; seat++)
        if (runner->timelines[seat].due == runner->tick)
            game_set_input(game, seat, input_released(realtime->current_input(game->state, seat)));
}

bool script_runner_step(ScriptRunner *runner, ErrorList *errors) {
    const Script *script = runner->script;
    for (Timeline *timeline; (timeline = first_due(runner));) {
        const ScriptLine *line = &script->lines.items[timeline->next];
        LineOutcome outcome = run_line(runner, line, errors);
        if (outcome == LINE_REFUSED) return false;
        timeline->due += outcome == LINE_DONE ? line->ticks : 1;
        if (outcome == LINE_DONE)
            timeline->next = next_line_of(script, line->seat, timeline->next + 1);
    }
    release_finished_inputs(runner);
    if (game_status(runner->game) == STATUS_PLAYING) {
        game_step(runner->game);
        game_log_hash_if_due(runner->game);
    }
    runner->tick++;
    return true;
}

/* ---- Writing a script from a log
 *
 * Each log entry becomes a line, in the log's order, which is also how the runner breaks ties.
 * Waits bring each player's timeline to the tick of that player's next entry. */

typedef struct {
    LogEntry entry;
    uint32_t until; /* the tick of the same seat's next entry, or the last tick */
} TimedEntry;

typedef struct {
    const Scene *scene;
    Buffer *out;
    LIST_OF(TimedEntry) entries;
    struct {
        bool has_lines, has_sat;
        uint64_t tick; /* the tick that this seat's lines have reached */
    } seats[MAX_SEATS];
} ScriptWriter;

static bool read_entries(ScriptWriter *writer, Bytes log, uint32_t last_tick) {
    size_t latest[MAX_SEATS] = {0}; /* for each seat, its latest entry, counted from 1 */
    for (uint32_t tick = 0; log.size > 0;) {
        TimedEntry timed = {.until = last_tick};
        if (!action_log_read(&log, &timed.entry) || timed.entry.tick < tick ||
            timed.entry.seat >= writer->scene->players)
            return false;
        tick = timed.entry.tick;
        if (tick > last_tick) break;
        if (timed.entry.action.type == MSG_CHECK) continue;
        if (!LIST_PUSH(writer->entries, timed)) return false;
        size_t *before = &latest[timed.entry.seat];
        if (*before > 0) writer->entries.items[*before - 1].until = tick;
        *before = writer->entries.count;
    }
    return true;
}

static cJSON *begin_line(uint32_t seat) {
    cJSON *line = cJSON_CreateObject();
    if (seat > 0) cJSON_AddNumberToObject(line, "player", seat);
    return line;
}

static void end_line(ScriptWriter *writer, cJSON *line) {
    json_write_compact(writer->out, line);
    buffer_append_byte(writer->out, '\n');
    cJSON_Delete(line);
}

static void wait_until(ScriptWriter *writer, uint32_t seat, uint64_t tick) {
    uint64_t *reached = &writer->seats[seat].tick;
    if (*reached >= tick) return;
    cJSON *line = begin_line(seat);
    cJSON_AddStringToObject(line, "do", "wait");
    cJSON_AddNumberToObject(line, "ticks", (double)(tick - *reached));
    end_line(writer, line);
    *reached = tick;
}

static bool write_entry(ScriptWriter *writer, const TimedEntry *timed) {
    const Message *action = &timed->entry.action;
    uint32_t seat = timed->entry.seat, ticks = timed->until - timed->entry.tick;
    /* Such a `stand` changed nothing, and a reader would seat the player from the start. */
    if (action->type == MSG_STAND && !writer->seats[seat].has_sat) return true;
    writer->seats[seat].has_sat |= action->type == MSG_SIT;
    writer->seats[seat].has_lines = true;
    wait_until(writer, seat, timed->entry.tick);

    cJSON *line = begin_line(seat);
    bool is_written = true;
    if (action->type == MSG_INPUT) {
        input_to_json(input_from_action(action), line);
        cJSON_AddNumberToObject(line, "ticks", ticks);
        writer->seats[seat].tick += ticks;
    } else {
        is_written = action_to_json(writer->scene, action, line);
    }
    end_line(writer, line);
    return is_written;
}

static void write_ending(ScriptWriter *writer, uint32_t seat, uint32_t last_tick) {
    if (writer->seats[seat].has_sat) {
        /* Without this wait, the runner would release the player's keys too soon. */
        if (writer->scene->kind->realtime) wait_until(writer, seat, last_tick);
    } else if (seat == 0 || writer->seats[seat].has_lines) {
        /* The runner would seat this player from the start, so make them sit after the end. */
        wait_until(writer, seat, (uint64_t)last_tick + 1);
        cJSON *line = begin_line(seat);
        cJSON_AddStringToObject(line, "do", "sit");
        end_line(writer, line);
    }
}

bool script_from_log(const Scene *scene, Bytes log, uint32_t last_tick, Buffer *out) {
    ScriptWriter writer = {.scene = scene, .out = out};
    bool ok = read_entries(&writer, log, last_tick);
    for (size_t i = 0; ok && i < writer.entries.count; i++)
        ok = write_entry(&writer, &writer.entries.items[i]);
    for (uint32_t seat = 0; ok && seat < scene->players; seat++)
        write_ending(&writer, seat, last_tick);
    free(writer.entries.items);
    return ok && !out->failed;
}
