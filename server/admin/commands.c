#include "server/admin/commands.h"

#include "common/json/reader.h"
#include "common/json/writer.h"
#include "common/os/admin_socket.h"
#include "server/admin/access.h"
#include "server/admin/actions.h"
#include "server/admin/classes.h"
#include "server/admin/reports.h"

#include <stdlib.h>

typedef struct {
    const char *name;
    AdminStep *begin;
    const char *operand, *extra; /* the JSON keys that it takes */
    BanKind kind;
} Command;

static const Command commands[] = {
    {"status", .begin = admin_status},
    {"nodes", .begin = admin_nodes},
    {"rooms", .begin = admin_rooms},
    {"players", .begin = admin_players},
    {"bans", admin_bans, .kind = BAN_LOGIN},
    {"mutes", admin_bans, .kind = BAN_CHAT},
    {"kick", admin_kick, "who", .extra = "reason"},
    {"mute", admin_ban, "who", "reason", BAN_CHAT},
    {"unmute", admin_unban, "who", .kind = BAN_CHAT},
    {"ban", admin_ban, "who", "reason", BAN_LOGIN},
    {"unban", admin_unban, "who", .kind = BAN_LOGIN},
    {"hosts", .begin = admin_hosts},
    {"add-host", admin_add_host, .operand = "who"},
    {"add-teacher", admin_add_teacher, .operand = "who"},
    {"remove-host", admin_remove_host, .operand = "who"},
    {"close", admin_close, "room", .extra = "reason"},
    {"classes", .begin = admin_classes},
    {"recode-class", admin_recode_class, .operand = "id"},
    {"delete-class", admin_delete_class, .operand = "id"},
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
    request->ban.kind = command->kind;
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

/* Returns NULL after setting the request's `err`. */
static const Command *read_line(AdminRequest *request, Bytes line) {
    ErrorList errors = {0};
    cJSON *tree = json_parse(line, &errors);
    JsonValue json = json_root(tree, &errors);
    const Command *command =
        tree && check_version(request, &json) ? read_command(request, &json) : NULL;
    if (errors.count > 0) {
        char first[MAX_SENTENCE];
        error_list_first(&errors, first, sizeof first);
        error_set(&request->err, REASON_BAD_COMMAND, "%s", first);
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

static cJSON *new_failure(const Error *err) {
    cJSON *tree = new_answer(false);
    cJSON_AddStringToObject(tree, "reason", err->reason);
    cJSON_AddStringToObject(tree, "message", err->message);
    return tree;
}

void admin_write_error(const Error *err, Buffer *answer) {
    write_answer(new_failure(err), answer);
}

/* Appends nothing unless a node was left out. */
static void write_warning(const AdminRequest *request, Buffer *out) {
    if (!fleet_question_explain(&request->question, out)) return;
    bool is_one = !request->question.err.reason[0] && request->question.silent.count == 1;
    if (request->has_stored_change)
        buffer_printf(out, ". The change is stored, and takes effect there when %s back.",
                      is_one ? "it is" : "they are");
    else
        buffer_printf(out, ", so %s clients and rooms were left out.", is_one ? "its" : "their");
}

bool admin_request_poll(AdminRequest *request, Buffer *answer) {
    if (!admin_advance(request)) return false;
    cJSON *tree = request->has_failed ? new_failure(&request->err) : new_answer(true);
    if (!request->has_failed) cJSON_AddItemReferenceToObject(tree, "result", request->result);
    Buffer warning = {0};
    write_warning(request, &warning);
    if (warning.size > 0) cJSON_AddStringToObject(tree, "warning", buffer_text(&warning));
    buffer_free(&warning);
    write_answer(tree, answer);
    return true;
}
