/* Each entry of the log becomes a line, in the log's order, which is how playback.h settles a tie.
 * Waits bring each player's timeline to the tick of their next entry. */
#include "common/game/action_log.h"
#include "common/json/writer.h"
#include "common/replay/script.h"
#include "common/replay/script_commands.h"

#include <stdlib.h>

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
        uint64_t tick; /* how far the lines so far reach */
    } seats[MAX_SEATS];
} ScriptWriter;

static bool read_entries(ScriptWriter *writer, Bytes log, uint32_t last_tick) {
    size_t latest[MAX_SEATS] = {0}; /* counted from 1 */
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
    /* It changed nothing, and would be read as if they had been there from the start. */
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
        /* Or they would let go of their keys too soon. */
        if (writer->scene->kind->realtime) wait_until(writer, seat, last_tick);
    } else if (seat == 0 || writer->seats[seat].has_lines) {
        /* The way to keep such a seat empty is to have its player come too late. */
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
