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
    size_t errors_before;
    const char *verbs[MAX_VERBS + 1];
    Buffer action; /* of the current line */
    uint32_t count;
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

static void read_action(ScriptReader *reader, uint32_t verb, const JsonValue *command,
                        ScriptLine *line) {
    const Scene *scene = reader->scene;
    Buffer *frames = &reader->action;
    buffer_clear(frames);
    line->type = LINE_ACTION;
    if (verb == VERB_TUNE) {
        tune_from_json(command, frames);
    } else if (verb >= COMMON_VERBS) {
        scene->kind->text->action_from_json(scene->spec, reader->verbs[verb], command, frames);
    } else {
        Message action = read_common_action(common_verbs[verb], command);
        message_write(frames, &action);
    }
    line->action = buffer_bytes(frames);
}

static Message action_of(const ScriptLine *line) {
    Bytes frame = line->action;
    Message action = {0};
    message_read(&frame, &action);
    return action;
}

static void add_line(ScriptSeat *seat, const ScriptLine *line) {
    MessageType type = line->type == LINE_ACTION ? action_of(line).type : 0;
    if (!seat->first_seat_change && (type == MSG_SIT || type == MSG_STAND))
        seat->first_seat_change = type;
    script_queue_push(&seat->lines, line);
}

static bool fail_storing(ErrorList *errors) {
    error_list_add(errors, NULL, "there is not enough memory, or room in /tmp, to hold its lines");
    return false;
}

static void read_command(ScriptReader *reader, cJSON *tree, size_t number) {
    JsonValue command = json_root(tree, reader->errors);
    if (!cJSON_IsObject(tree)) {
        json_unexpected(&command, "an object such as {\"x\":1,\"ticks\":50}");
        return;
    }
    ScriptSeat *seat = &reader->script->seats[extract_seat(reader, tree)];
    ScriptLine line = {.order = reader->count++, .number = (uint32_t)number};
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
    /* A script with an error is never run. */
    if (reader->errors->count > reader->errors_before) return;
    add_line(seat, &line);
    if (seat->lines.has_failed || reader->action.failed) fail_storing(reader->errors);
}

/* Puts the line number after the file's name in each error. */
static void read_line(void *context, cJSON *tree, size_t number) {
    ScriptReader *reader = context;
    const char *file = reader->errors->source;
    char source[1024];
    snprintf(source, sizeof source, "%.900s%sline %zu", file ? file : "", file ? ": " : "", number);
    reader->errors->source = source;
    read_command(reader, tree, number);
    reader->errors->source = file;
}

bool script_read(Script *script, const Scene *scene, TextReader *text, ErrorList *errors) {
    ScriptReader reader = {script, scene, errors, .errors_before = errors->count};
    for (size_t i = 0; i < COMMON_VERBS; i++) reader.verbs[i] = message_info(common_verbs[i]).name;
    size_t count = COMMON_VERBS;
    for (const char *const *verb = scene->kind->text->verbs; *verb && count < MAX_VERBS; verb++)
        reader.verbs[count++] = *verb;
    json_parse_series(text, errors, read_line, &reader);
    buffer_free(&reader.action);
    return errors->count == reader.errors_before;
}

void script_free(Script *script) {
    for (size_t seat = 0; seat < MAX_SEATS; seat++) script_queue_free(&script->seats[seat].lines);
    *script = (Script){0};
}

/* ---- Running a script ---- */

typedef enum { LINE_DONE, LINE_NOT_YET, LINE_REFUSED } LineOutcome;

static void fetch_line(ScriptRunner *runner, uint32_t seat) {
    Timeline *timeline = &runner->timelines[seat];
    ScriptQueue *lines = &runner->script->seats[seat].lines;
    timeline->has_next = script_queue_pop(lines, &timeline->next);
    runner->has_failed |= lines->has_failed;
}

ScriptRunner script_runner_make(Script *script, Game *game) {
    ScriptRunner runner = {.script = script, .game = game};
    for (uint32_t seat = 0; seat < game->scene->players; seat++) {
        fetch_line(&runner, seat);
        bool joins_late = script->seats[seat].first_seat_change == MSG_SIT;
        Error ignored;
        if ((seat == 0 || runner.timelines[seat].has_next) && !joins_late)
            game_apply(game, seat, &(Message){.type = MSG_SIT}, &ignored);
    }
    return runner;
}

static LineOutcome run_action(ScriptRunner *runner, uint32_t seat, ErrorList *errors) {
    Timeline *timeline = &runner->timelines[seat];
    Message action = action_of(&timeline->next);
    Error err;
    ActionResult result = game_apply(runner->game, seat, &action, &err);
    if (result != ACTION_REFUSED || error_is(&err, REASON_GAME_OVER)) {
        timeline->move_in_progress = result == ACTION_IN_PROGRESS;
        return LINE_DONE;
    }
    /* Retry later, as `ferryctl play` waits for each answer before it sends the next line. */
    if (timeline->move_in_progress && error_is(&err, REASON_BUSY)) return LINE_NOT_YET;
    char place[32];
    snprintf(place, sizeof place, "line %u", timeline->next.number);
    error_list_add(errors, place, "refused before tick %u: %s (%s)", runner->tick + 1, err.message,
                   err.reason);
    return LINE_REFUSED;
}

static LineOutcome run_line(ScriptRunner *runner, uint32_t seat, ErrorList *errors) {
    const ScriptLine *line = &runner->timelines[seat].next;
    if (line->type == LINE_ACTION) return run_action(runner, seat, errors);
    if (line->type == LINE_INPUT) game_set_input(runner->game, seat, line->input);
    runner->timelines[seat].move_in_progress = false;
    return line->type == LINE_WAIT_IDLE && game_busy(runner->game) ? LINE_NOT_YET : LINE_DONE;
}

/* Returns the seat whose due line comes first in the file, or NO_SEAT if no line is due. */
static uint32_t first_due(const ScriptRunner *runner) {
    uint32_t first = NO_SEAT;
    for (uint32_t seat = 0; seat < runner->game->scene->players; seat++) {
        const Timeline *timeline = &runner->timelines[seat];
        if (timeline->due <= runner->tick && timeline->has_next &&
            (first == NO_SEAT || timeline->next.order < runner->timelines[first].next.order))
            first = seat;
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

/* Whether it would matter if the line were not played. A recording ends with its players standing
 * up, and nobody can steer a level so as to stop on the very tick of the win. */
static bool is_missed(const ScriptLine *line, Status status) {
    if (line->type == LINE_ACTION) {
        MessageType type = action_of(line).type;
        return status == STATUS_PLAYING ? type != MSG_STAND
                                        : message_info(type).route == ROUTE_GAME_ACTION;
    }
    if (status == STATUS_PLAYING) return line->ticks > 0;
    return status == STATUS_LOST && line->type == LINE_INPUT && !input_is_idle(line->input);
}

static void note_if_ignored(ScriptRunner *runner, const ScriptLine *line) {
    Status status = game_status(runner->game);
    if (!runner->first_ignored_line && status != STATUS_PLAYING && is_missed(line, status))
        runner->first_ignored_line = line->number;
}

bool script_runner_step(ScriptRunner *runner, ErrorList *errors) {
    for (uint32_t seat; (seat = first_due(runner)) != NO_SEAT;) {
        Timeline *timeline = &runner->timelines[seat];
        note_if_ignored(runner, &timeline->next);
        timeline->current_line = timeline->next.number;
        LineOutcome outcome = run_line(runner, seat, errors);
        if (outcome == LINE_REFUSED) return false;
        timeline->due += outcome == LINE_DONE ? timeline->next.ticks : 1;
        if (outcome == LINE_DONE) fetch_line(runner, seat);
    }
    if (runner->has_failed) return fail_storing(errors);
    release_finished_inputs(runner);
    if (game_status(runner->game) == STATUS_PLAYING) {
        game_step(runner->game);
        game_log_hash_if_due(runner->game);
    }
    runner->tick++;
    return true;
}

static uint32_t find_leftover(ScriptRunner *runner, uint32_t seat, Status status) {
    const Timeline *timeline = &runner->timelines[seat];
    if (status == STATUS_PLAYING && timeline->due > runner->tick) return timeline->current_line;
    while (timeline->has_next && !is_missed(&timeline->next, status)) fetch_line(runner, seat);
    return timeline->has_next ? timeline->next.number : 0;
}

uint32_t script_runner_finish(ScriptRunner *runner) {
    Status status = game_status(runner->game);
    uint32_t first = status == STATUS_PLAYING ? 0 : runner->first_ignored_line;
    for (uint32_t seat = 0; seat < runner->game->scene->players; seat++) {
        uint32_t line = find_leftover(runner, seat, status);
        if (line && (!first || line < first)) first = line;
    }
    return first;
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
