/* `ferryctl admin` sends one command to the admin socket of a server on this computer, or has
 * ferryd restore a backup. */
#include "client/core/os/os_posix.h"
#include "client/ctl/output.h"
#include "client/ctl/subcommands.h"
#include "client/ctl/table.h"
#include "common/base/error.h"
#include "common/json/parse.h"
#include "common/json/writer.h"
#include "common/os/admin_socket.h"
#include "common/os/files.h"
#include "common/text/suggestion.h"
#include "common/text/unicode.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

static const char PROGRAM[] = "ferryctl admin";

/* ---- The admin socket ---- */

static bool explain_connect_error(const char *folder, int error, Error *err) {
    if (error == UV_EACCES || error == UV_EPERM)
        return error_set(err, REASON_NOT_ALLOWED,
                         "You have no permission to manage the server of %s. Run this as the user "
                         "that it runs as, or as root.",
                         folder);
    if (error == UV_ENOENT || error == UV_ECONNREFUSED)
        return error_set(err, REASON_NO_SERVER,
                         "No server is running with the data folder %s. Start ferryd, or name its "
                         "folder with --data. If it is running, see its log.",
                         folder);
    return error_set(err, REASON_SYSTEM, "%s/" ADMIN_SOCKET " cannot be reached: %s.", folder,
                     uv_strerror(error));
}

static cJSON *parse_result(const Buffer *line, Error *err) {
    cJSON *answer = cJSON_Parse(buffer_text(line));
    cJSON *result = cJSON_DetachItemFromObjectCaseSensitive(answer, "result");
    const char *reason = json_text_of(answer, "reason"), *warning = json_text_of(answer, "warning");
    if (warning[0]) fprintf(stderr, "%s: %s\n", PROGRAM, warning);
    if (!result && reason[0])
        *err = error_from_wire(reason, json_text_of(answer, "message"));
    else if (!result)
        error_set(err, REASON_INTERRUPTED,
                  "The server stopped before it answered, so that may not have been done.");
    cJSON_Delete(answer);
    return result;
}

/* Blocks until the server answers. Returns the result, which the caller deletes, or NULL. */
static cJSON *admin_request(const char *folder, const cJSON *request, Error *err) {
    int connection = admin_socket_connect(folder);
    if (connection < 0) {
        explain_connect_error(folder, connection, err);
        return NULL;
    }
    Buffer line = {0}, answer = {0};
    json_write_compact(&line, request);
    buffer_append_byte(&line, '\n');
    os_socket_request(connection, buffer_bytes(&line), &answer);
    cJSON *result = parse_result(&answer, err);
    buffer_free(&line);
    buffer_free(&answer);
    return result;
}

/* ---- Printing results ---- */

static Cell field(const cJSON *object, const char *key) {
    return cell_of(cJSON_GetObjectItemCaseSensitive(object, key));
}

static double number(const cJSON *object, const char *key) {
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNumber(value) ? value->valuedouble : 0;
}

static void print_admin_status(const cJSON *status) {
    unsigned long seconds = (unsigned long)number(status, "uptime"), days = seconds / 86400;
    printf("Version:  %s\nUptime:   ", field(status, "version").text);
    if (days > 0) printf("%lu day%s, ", days, days == 1 ? "" : "s");
    printf("%lu:%02lu:%02lu\n", seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
    if (number(status, "nodes") > 0) printf("Nodes:    %s\n", field(status, "nodes").text);
    printf("Clients:  %s\nRooms:    %s\n", field(status, "clients").text,
           field(status, "rooms").text);
    if (cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(status, "storage_healthy")))
        puts("Storage:  healthy");
    else
        printf("Storage:  failing, as %s\n", field(status, "storage_trouble").text);
    double bytes = number(status, "database_bytes"); /* 0 if the database cannot be asked */
    if (bytes > 0) printf("Database: %.1f MB\n", bytes / 1e6);
}

static void print_admin_report(const cJSON *result) {
    puts(field(result, "message").text);
    if (cJSON_IsFalse(cJSON_GetObjectItemCaseSensitive(result, "stored")))
        puts("The server's storage is failing, so a restart may undo that.");
}

/* ---- Commands ---- */

enum { OPTION_DATA, OPTION_REASON, OPTION_JSON, OPTION_COUNT };

typedef struct {
    const char *name, *help;
    const char *if_empty;      /* printed when the command returns an empty list */
    const char *operand, *key; /* the operand's name in the help, and in the request */
    bool takes_reason;
} AdminCommand;

static const AdminCommand commands[] = {
    {"status", .help = "Show the version, uptime, clients, rooms and storage"},
    {"nodes", "List the nodes of the fleet, with their clients and rooms", .if_empty = ""},
    {"rooms", "List the rooms", .if_empty = "There are no rooms."},
    {"players", "List everyone, with their keys, addresses and transports",
     .if_empty = "Nobody is here."},
    {"kick", "Send someone away", NULL, "WHO", "who", true},
    {"mute", "Stop someone from chatting", NULL, "WHO", "who", true},
    {"unmute", "Lift a mute", NULL, "WHO", "who", false},
    {"mutes", "List the mutes", .if_empty = "Nobody is muted."},
    {"ban", "Send someone away, and keep them out", NULL, "WHO", "who", true},
    {"unban", "Lift a ban", NULL, "WHO", "who", false},
    {"bans", "List the bans", .if_empty = "Nobody is banned."},
    {"add-host", "Let someone make rooms and classes, and close any room", NULL, "WHO", "who",
     false},
    {"add-teacher", "Let someone make rooms and classes where only the host may", NULL, "WHO",
     "who", false},
    {"remove-host", "Take either right away", NULL, "WHO", "who", false},
    {"hosts", "List the hosts and teachers", .if_empty = "Nobody has been named as a host."},
    {"close", "Put everyone out of a room, and delete it", NULL, "ROOM", "room", true},
    {"classes", "List the classes", .if_empty = "There are no classes."},
    {"recode-class", "Give a class's teachers a new code", NULL, "ID", "id", false},
    {"delete-class", "Delete a class and all its marks", NULL, "ID", "id", false},
    {"announce", "Show a notice to everyone", NULL, "TEXT", "text", false},
    {"remove-record", "Delete a record and its replay", NULL, "ID", "id", false},
    {"backup", "Copy the database to a new file", NULL, "FILE", "file", false},
    {"restore", "Put a backup in the place of a stopped server's database", NULL, "FILE", NULL,
     false},
};

static void write_summary(Buffer *summary) {
    buffer_append_text(summary, "Manages the server that is running on this computer.\n");
    for (const AdminCommand *command = commands; command < commands + COUNT_OF(commands); command++)
        buffer_printf(summary, "\n  %s %-*s %s", command->name, 17 - (int)strlen(command->name),
                      command->operand ? command->operand : "", command->help);
    buffer_append_text(summary, "\n\nWHO is a name, a key's fingerprint or its first four or more "
                                "digits, or an IP address.");
}

static int check_usage(const AdminCommand *command, const Arguments *arguments) {
    size_t wanted = command->operand ? 2 : 1;
    const char *reason = arguments->values[OPTION_REASON];
    if (arguments->operand_count < wanted || (command->operand && !arguments->operands[1][0]))
        return cli_usage_error(PROGRAM, "%s needs %s.", command->name, command->operand);
    if (arguments->operand_count > wanted)
        return cli_usage_error(PROGRAM, "%s did not expect '%s'.%s%s", command->name,
                               arguments->operands[wanted],
                               command->operand ? " Put quotes around text with spaces." : "",
                               command->takes_reason ? " Give a reason with --reason." : "");
    if (reason && !command->takes_reason)
        return cli_usage_error(PROGRAM, "%s takes no --reason.", command->name);
    if (!text_is_utf8(bytes_of_text(arguments->operands[wanted - 1])) ||
        !text_is_utf8(bytes_of_text(reason)))
        return cli_usage_error(PROGRAM, "It takes only UTF-8 text.");
    return KEEP_RUNNING;
}

static bool find_data_folder(const Arguments *arguments, Buffer *folder, Error *err) {
    const char *given = arguments->values[OPTION_DATA];
    buffer_append_text(folder, given ? given : getenv("FERRY_DATA"));
    return folder->size > 0 || default_data_folder(folder, err);
}

static cJSON *send_command(const AdminCommand *command, const char *operand,
                           const Arguments *arguments, Error *err) {
    const char *reason = arguments->values[OPTION_REASON];
    Buffer folder = {0};
    cJSON *request = cJSON_CreateObject();
    cJSON_AddNumberToObject(request, "version", ADMIN_VERSION);
    cJSON_AddStringToObject(request, "do", command->name);
    if (operand) cJSON_AddStringToObject(request, command->key, operand);
    if (reason && reason[0]) cJSON_AddStringToObject(request, "reason", reason);
    cJSON *result = find_data_folder(arguments, &folder, err)
                        ? admin_request(buffer_text(&folder), request, err)
                        : NULL;
    cJSON_Delete(request);
    buffer_free(&folder);
    return result;
}

/* The server writes the file and has another working folder, so it is given an absolute path. */
static cJSON *back_up(const AdminCommand *command, const Arguments *arguments, Error *err) {
    const char *file = arguments->operands[1];
    char cwd[4096];
    size_t size = sizeof cwd;
    Buffer path = {0}, temporary = {0};
    if (file[0] != '/' && uv_cwd(cwd, &size) == 0) buffer_printf(&path, "%s/", size > 1 ? cwd : "");
    buffer_append_text(&path, file);
    buffer_printf(&temporary, "%s" BACKUP_TEMP_SUFFIX, buffer_text(&path));
    bool had_temporary = file_exists(buffer_text(&temporary));
    cJSON *result = send_command(command, buffer_text(&path), arguments, err);
    if (!result && !had_temporary && error_is(err, REASON_INTERRUPTED))
        remove(buffer_text(&temporary));
    if (result && !file_exists(buffer_text(&path))) {
        error_set(err, REASON_STORAGE,
                  "The server wrote %s where only it can see it, as happens to /tmp under systemd. "
                  "Back up into its data folder instead.",
                  buffer_text(&path));
        cJSON_Delete(result);
        result = NULL;
    }
    buffer_free(&path);
    buffer_free(&temporary);
    return result;
}

/* Only ferryd can read a database, so it takes over this process. Returns only on failure. */
static int restore(const Arguments *arguments) {
    Buffer folder = {0};
    Error err;
    if (find_data_folder(arguments, &folder, &err)) {
        const char *words[7] = {"ferryd", "restore"}, **next = words + 2;
        if (arguments->values[OPTION_JSON]) *next++ = "--json";
        *next++ = "--";
        *next++ = buffer_text(&folder);
        *next = arguments->operands[1];
        os_exec_program(words, &err);
    }
    buffer_free(&folder);
    return cli_error(PROGRAM, "%s", err.message);
}

static int run_command(const AdminCommand *command, const Arguments *arguments) {
    int code = check_usage(command, arguments);
    if (code != KEEP_RUNNING) return code;
    if (strcmp(command->name, "restore") == 0) return restore(arguments);
    os_ignore_sigpipe();
    Error err;
    cJSON *result = strcmp(command->name, "backup") == 0
                        ? back_up(command, arguments, &err)
                        : send_command(command, command->operand ? arguments->operands[1] : NULL,
                                       arguments, &err);
    if (!result) return print_connection_error(PROGRAM, &err);
    if (arguments->values[OPTION_JSON]) {
        print_json(result);
        return EXIT_SUCCESS;
    }
    if (command->if_empty)
        print_table(result, command->if_empty);
    else
        (command->operand ? print_admin_report : print_admin_status)(result);
    cJSON_Delete(result);
    return EXIT_SUCCESS;
}

int run_admin(int argc, char **argv) {
    const Option rows[OPTION_COUNT] = {
        [OPTION_DATA] = {"data", "DIR",
                         "The server's data folder (default: FERRY_DATA, or ~/.local/state/ferry)"},
        [OPTION_REASON] = {"reason", "TEXT",
                           "What to tell those whom you kick, mute, ban or put out"},
        [OPTION_JSON] = json_option};
    Buffer summary = {0};
    write_summary(&summary);
    const Usage usage = {PROGRAM, "COMMAND", buffer_text(&summary), rows, OPTION_COUNT,
                         1,       SIZE_MAX};
    Arguments arguments;
    int code = options_parse(&usage, argc, argv, &arguments);
    buffer_free(&summary);
    if (code != KEEP_RUNNING) return code;
    const char *names[COUNT_OF(commands) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        names[i] = commands[i].name;
        if (strcmp(arguments.operands[0], names[i]) == 0)
            return run_command(&commands[i], &arguments);
    }
    return cli_usage_error(PROGRAM, "There is no command '%s'. %s", arguments.operands[0],
                           suggest(arguments.operands[0], names, IN_SINGLE_QUOTES).text);
}
