#include "server/admin/request.h"

#include "common/json/reader.h"
#include "common/json/writer.h"
#include "common/os/admin_socket.h"
#include "server/admin/commands.h"
#include "server/base/log.h"

#include <stdlib.h>

typedef struct {
    const char *name;
    CallStep *begin;
    const char *operand, *extra; /* its keys */
} Command;

static const Command commands[] = {
    {"status", .begin = admin_status},
    {"rooms", .begin = admin_rooms},
    {"players", .begin = admin_players},
    {"bans", .begin = admin_bans},
    {"mutes", .begin = admin_mutes},
    {"kick", admin_kick, "who", "reason"},
    {"mute", admin_mute, "who", "reason"},
    {"unmute", admin_unmute, .operand = "who"},
    {"ban", admin_ban, "who", "reason"},
    {"unban", admin_unban, .operand = "who"},
    {"close", admin_close, "room", "reason"},
    {"announce", admin_announce, .operand = "text"},
    {"remove-record", admin_remove_record, .operand = "id"},
    {"backup", admin_backup, .operand = "file"},
};

static const Command *read_command(Call *call, const JsonValue *request) {
    const char *names[COUNT_OF(commands) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(commands); i++) names[i] = commands[i].name;
    JsonValue verb = json_field(request, "do"), reason = json_field(request, "reason");
    json_require(&verb, "a command such as \"status\"");
    uint32_t index = json_choice(&verb, names, COUNT_OF(commands));
    if (index == COUNT_OF(commands)) return NULL;
    const Command *command = &commands[index];
    json_object(request, (const char *[]){"version", "do", command->operand, command->extra, NULL});
    json_text(&reason, call->grounds, sizeof call->grounds);
    if (!command->operand) return command;
    JsonValue operand = json_field(request, command->operand);
    buffer_append_text(&call->subject, cJSON_GetStringValue(operand.node));
    if (call->subject.size == 0) json_unexpected(&operand, "some text");
    return command;
}

static bool check_version(Call *call, const JsonValue *request) {
    JsonValue version = json_field(request, "version");
    return json_uint(&version, 1, UINT32_MAX, 0) == ADMIN_VERSION ||
           refuse(&call->why, REASON_VERSION,
                  "This server, Ferry %s, takes commands with \"version\":%d. Use the ferryctl "
                  "that came with it.",
                  FERRY_VERSION, ADMIN_VERSION);
}

/* Gives NULL after filling in the call's refusal. */
static const Command *read_line(Call *call, Bytes line) {
    Faults faults = {0};
    cJSON *tree = json_parse(line, &faults);
    JsonValue request = json_root(tree, &faults);
    const Command *command =
        tree && check_version(call, &request) ? read_command(call, &request) : NULL;
    if (faults.count > 0) {
        char fault[MAX_SENTENCE];
        faults_first(&faults, fault, sizeof fault);
        refuse(&call->why, REASON_BAD_COMMAND, "%s", fault);
        command = NULL;
    }
    buffer_free(&faults.lines);
    cJSON_Delete(tree);
    return command;
}

Call *call_begin(Office office, Bytes line) {
    Call *call = calloc(1, sizeof *call);
    if (!call) return NULL;
    call->office = office;
    const Command *command = read_line(call, line);
    call->next = command ? command->begin : NULL;
    call->is_refused = !command;
    return call;
}

static void take_step(Call *call) {
    CallStep *step = call->next;
    call->next = NULL;
    call->is_refused = !step(call);
}

static cJSON *new_answer(bool is_ok) {
    cJSON *answer = cJSON_CreateObject();
    cJSON_AddNumberToObject(answer, "version", ADMIN_VERSION);
    cJSON_AddBoolToObject(answer, "ok", is_ok);
    return answer;
}

static void write_answer(cJSON *tree, Buffer *line) {
    json_write_compact(line, tree);
    buffer_append_byte(line, '\n');
    cJSON_Delete(tree);
}

void call_write_refusal(const Refusal *why, Buffer *answer) {
    cJSON *tree = new_answer(false);
    cJSON_AddStringToObject(tree, "reason", why->reason);
    cJSON_AddStringToObject(tree, "message", why->message);
    write_answer(tree, answer);
}

bool call_poll(Call *call, Buffer *answer) {
    if (call->next && !call->is_on_disk) take_step(call);
    if (call->next) return false;
    if (call->is_refused) {
        call_write_refusal(&call->why, answer);
        return true;
    }
    cJSON *tree = new_answer(true);
    cJSON_AddItemReferenceToObject(tree, "result", call->result);
    write_answer(tree, answer);
    return true;
}

void call_release(Call *call) {
    call->is_released = true;
    if (call->is_on_disk) return;
    cJSON_Delete(call->result);
    buffer_free(&call->subject);
    free(call);
}

static void finish_job(DiskJob *job) {
    Call *call = (Call *)job;
    call->is_on_disk = false;
    take_step(call);
    if (call->is_released) call_release(call);
}

bool call_use_disk(Call *call, void (*run)(DiskJob *job, Sql *sql), bool writes, CallStep *next) {
    call->job = (DiskJob){run, finish_job, .writes = writes};
    call->next = next;
    call->is_on_disk = true;
    disk_give(call->office.lobby->disk, &call->job);
    return true;
}

bool call_report(Call *call, const char *format, ...) {
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    log_line(LOG_INFO, "admin: %s", buffer_text(&message));
    call->result = cJSON_CreateObject();
    cJSON_AddStringToObject(call->result, "message", buffer_text(&message));
    buffer_free(&message);
    return true;
}

bool call_was_stored(Call *call) {
    return call->job.worked || refuse(&call->why, REASON_STORAGE,
                                      "That was not done. The server could not store it, as %s.",
                                      call->job.why.message);
}
