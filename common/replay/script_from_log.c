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
} Deed;

typedef struct {
    const Scene *scene;
    Buffer *out;
    LIST_OF(Deed) deeds;
    struct {
        bool has_lines, has_sat;
        uint64_t tick; /* how far the lines so far reach */
    } seats[MAX_SEATS];
} Transcript;

static bool read_deeds(Transcript *transcript, Bytes log, uint32_t last_tick) {
    size_t latest[MAX_SEATS] = {0}; /* counted from 1 */
    for (uint32_t tick = 0; log.size > 0;) {
        Deed deed = {.until = last_tick};
        if (!action_log_read(&log, &deed.entry) || deed.entry.tick < tick ||
            deed.entry.seat >= transcript->scene->players)
            return false;
        tick = deed.entry.tick;
        if (tick > last_tick) break;
        if (deed.entry.action.type == MSG_CHECK) continue;
        if (!LIST_PUSH(transcript->deeds, deed)) return false;
        size_t *before = &latest[deed.entry.seat];
        if (*before > 0) transcript->deeds.items[*before - 1].until = tick;
        *before = transcript->deeds.count;
    }
    return true;
}

static cJSON *begin_line(uint32_t seat) {
    cJSON *line = cJSON_CreateObject();
    if (seat > 0) cJSON_AddNumberToObject(line, "player", seat);
    return line;
}

static void end_line(Transcript *transcript, cJSON *line) {
    json_write_compact(transcript->out, line);
    buffer_append_byte(transcript->out, '\n');
    cJSON_Delete(line);
}

static void wait_until(Transcript *transcript, uint32_t seat, uint64_t tick) {
    uint64_t *reached = &transcript->seats[seat].tick;
    if (*reached >= tick) return;
    cJSON *line = begin_line(seat);
    cJSON_AddStringToObject(line, "do", "wait");
    cJSON_AddNumberToObject(line, "ticks", (double)(tick - *reached));
    end_line(transcript, line);
    *reached = tick;
}

static bool write_deed(Transcript *transcript, const Deed *deed) {
    const Message *action = &deed->entry.action;
    uint32_t seat = deed->entry.seat, ticks = deed->until - deed->entry.tick;
    /* It changed nothing, and would be read as if they had been there from the start. */
    if (action->type == MSG_STAND && !transcript->seats[seat].has_sat) return true;
    transcript->seats[seat].has_sat |= action->type == MSG_SIT;
    transcript->seats[seat].has_lines = true;
    wait_until(transcript, seat, deed->entry.tick);

    cJSON *line = begin_line(seat);
    bool is_written = true;
    if (action->type == MSG_INPUT) {
        input_to_json(input_from_action(action), line);
        cJSON_AddNumberToObject(line, "ticks", ticks);
        transcript->seats[seat].tick += ticks;
    } else {
        is_written = action_to_json(transcript->scene, action, line);
    }
    end_line(transcript, line);
    return is_written;
}

static void write_ending(Transcript *transcript, uint32_t seat, uint32_t last_tick) {
    if (transcript->seats[seat].has_sat) {
        /* Or they would let go of their keys too soon. */
        if (transcript->scene->kind->realtime) wait_until(transcript, seat, last_tick);
    } else if (seat == 0 || transcript->seats[seat].has_lines) {
        /* The way to keep such a seat empty is to have its player come too late. */
        wait_until(transcript, seat, (uint64_t)last_tick + 1);
        cJSON *line = begin_line(seat);
        cJSON_AddStringToObject(line, "do", "sit");
        end_line(transcript, line);
    }
}

bool script_from_log(const Scene *scene, Bytes log, uint32_t last_tick, Buffer *out) {
    Transcript transcript = {.scene = scene, .out = out};
    bool is_good = read_deeds(&transcript, log, last_tick);
    for (size_t i = 0; is_good && i < transcript.deeds.count; i++)
        is_good = write_deed(&transcript, &transcript.deeds.items[i]);
    for (uint32_t seat = 0; is_good && seat < scene->players; seat++)
        write_ending(&transcript, seat, last_tick);
    free(transcript.deeds.items);
    return is_good && !out->failed;
}
