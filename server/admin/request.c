#include "server/admin/request.h"

#include "common/json/reader.h"
#include "common/json/writer.h"
#include "common/os/admin_socket.h"
#include "server/admin/commands.h"
#include "server/base/log.h"

#include <stdlib.h>

typedef struct {
    const char *name;
    AdminStep *begin;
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

static const Command *read_command(AdminRequest *request, const JsonValue *json) {
    const char *names[COUNT_OF(commands) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(commands); i++) names[i] = commands[i].name;
    JsonValue verb = json_field(json, "do"), reason = json_field(json, "reason");
    json_require(&verb, "a command such as \"status\"");
    uint32_t index = json_choice(&verb, names, COUNT_OF(commands));
    if (index == COUNT_OF(commands)) return NULL;
    const Command *command = &commands[index];
    json_object(json, (const char *[]){"version", "do", command->operand, command->extra, NULL});
    json_text(&reason, request->reason_text, sizeof request->reason_text);
    if (!command->operand) return command;
    JsonValue operand = json_field(json, command->operand);
    buffer_append_text(&request->operand, cJSON_GetStringValue(operand.node));
    if (request->operand.size == 0) json_unexpected(&operand, "some text");
    return command;
}

static bool check_version(AdminRequest *request, const JsonValue *json) {
    JsonValue version = json_field(json, "version");
    return json_uint(&version, 1, UINT32_MAX, 0) == ADMIN_VERSION ||
           error_set(&request->err, REASON_VERSION,
                     "This server, Ferry %s, takes commands with \"version\":%d. Use the ferryctl "
                     "that came with it.",
                     FERRY_VERSION, ADMIN_VERSION);
}

/* Gives NULL after filling in the call's refusal. */
static const Command *read_line(AdminRequest *request, Bytes line) {
    ErrorList errors = {0};
    cJSON *tree = json_parse(line, &errors);
    JsonValue json = json_root(tree, &errors);
    const Command *command =
        tree && check_version(request, &json) ? read_command(request, &json) : NULL;
    if (errors.count > 0) {
        char fault[MAX_SENTENCE];
        error_list_first(&errors, fault, sizeof fault);
        error_set(&request->err, REASON_BAD_COMMAND, "%s", fault);
        command = NULL;
    }
    buffer_free(&errors.lines);
    cJSON_Delete(tree);
    return command;
}

AdminRequest *admin_request_create(AdminContext context, Bytes line) {
    AdminRequest *request = calloc(1, sizeof *request);
    if (!request) return NULL;
    request->context = context;
    const Command *command = read_line(request, line);
    request->next = command ? command->begin : NULL;
    request->has_failed = !command;
    return request;
}

static void take_step(AdminRequest *request) {
    AdminStep *step = request->next;
    request->next = NULL;
    request->has_failed = !step(request);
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

void admin_write_error(const Error *err, Buffer *answer) {
    cJSON *tree = new_answer(false);
    cJSON_AddStringToObject(tree, "reason", err->reason);
    cJSON_AddStringToObject(tree, "message", err->message);
    write_answer(tree, answer);
}

bool admin_request_poll(AdminRequest *request, Buffer *answer) {
    if (request->next && !request->has_db_job) take_step(request);
    if (request->next) return false;
    if (request->has_failed) {
        admin_write_error(&request->err, answer);
        return true;
    }
    cJSON *tree = new_answer(true);
    cJSON_AddItemReferenceToObject(tree, "result", request->result);
    write_answer(tree, answer);
    return true;
}

void admin_request_release(AdminRequest *request) {
    request->is_released = true;
    if (request->has_db_job) return;
    cJSON_Delete(request->result);
    buffer_free(&request->operand);
    free(request);
}

static void finish_job(DbJob *job) {
    AdminRequest *request = (AdminRequest *)job;
    request->has_db_job = false;
    take_step(request);
    if (request->is_released) admin_request_release(request);
}

bool admin_request_submit(AdminRequest *request, bool (*run)(DbJob *job, Db *db), bool writes,
                          AdminStep *next) {
    request->job = (DbJob){run, finish_job, .writes = writes};
    request->next = next;
    request->has_db_job = true;
    db_submit(request->context.server->db, &request->job);
    return true;
}

bool admin_request_report(AdminRequest *request, const char *format, ...) {
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    log_line(LOG_INFO, "admin: %s", buffer_text(&message));
    request->result = cJSON_CreateObject();
    cJSON_AddStringToObject(request->result, "message", buffer_text(&message));
    buffer_free(&message);
    return true;
}

bool admin_request_check_stored(AdminRequest *request) {
    return request->job.succeeded ||
           error_set(&request->err, REASON_STORAGE,
                     "That was not done. The server could not store it, as %s.",
                     request->job.err.message);
}
