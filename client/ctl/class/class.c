/* `ferryctl class` lists its commands, checks their arguments, and connects for them. */
#include "client/core/classes/due_date.h"
#include "client/ctl/class/commands.h"
#include "client/ctl/output.h"
#include "client/ctl/subcommands.h"
#include "common/base/file.h"
#include "common/text/encoding.h"
#include "common/text/unicode.h"

#include <stdlib.h>
#include <string.h>

static const Option flags[OPTION_COUNT] = {
    [OPTION_TEACHER_CODE] = {"teacher-code", "CODE",
                             "Become a teacher of the class (or set FERRY_TEACHER_CODE)"},
    [OPTION_DUE] = {"due", "DATE", "The last day that is on time, such as 2027-01-15"},
    [OPTION_LIVE] = {"live", "TIME", "Plan live rounds of this length: 5 for minutes, or 90s"},
    [OPTION_TIME] = {"time", "TIME", "The time left, if not as planned: 5 for minutes, or 90s"},
    [OPTION_ALL] = {"all", NULL, "Everyone who is waiting"},
    [OPTION_AS] = {"as", "PUPIL", "The request came from this pupil, who is on the roster"},
    [OPTION_WAITING] = {"waiting", NULL, "Turn away everyone who is waiting"},
    [OPTION_CLASS] = {"class", NULL, "The class itself, in place of a pupil"},
    [OPTION_TEACHERS] = {"teachers", NULL, "The teachers' code, in place of a pupil's"},
    [OPTION_RESTORE] = {"restore", NULL, "Give it back to the pupils"},
    [OPTION_YES] = {"yes", NULL, "Do it even if that deletes marks"},
    [OPTION_CHAT] = {"chat", "on|off", "Whether pupils may write to the whole class"},
    [OPTION_HINTS] = {"hints", "on|off", "Whether pupils may ask for hints and the map"},
    [OPTION_UNDO] = {"undo", "on|off", "Whether pupils may undo"},
    [OPTION_REAL_NAMES] = {"real-names", "on|off", "Whether the class sees names, or nicknames"},
    [OPTION_JOINING] = {"joining", "on|off", "Whether the class's code lets someone ask to join"},
    [OPTION_OUT] = {"out", "FILE", "Where to save it"},
    [OPTION_CSV] = {"csv", NULL, "Print a table for a spreadsheet"},
};

#define FLAG(name) (1U << OPTION_##name)
#define MANY SIZE_MAX

typedef struct {
    const char *name, *operands, *summary;
    bool (*run)(ClassCall *call);
    size_t min_operands, max_operands; /* after HOST, and after CLASS if it has one */
    uint32_t flags;                    /* besides those that every command takes */
    uint32_t instead_of_pupil;         /* Each of these flags stands for the first operand. */
    enum { NEEDS_CLASS, NEEDS_MARKS, NEEDS_NO_CLASS } needs;
} ClassCommand;

static const ClassCommand commands[] = {
    {"create", "NAME", "Make a class, and print its codes", class_create, 1, 1,
     .needs = NEEDS_NO_CLASS},
    {"list", "", "List the classes that this profile teaches", class_list, .needs = NEEDS_NO_CLASS},
    {"status", "", "Show the class's code, its switches and its round", .run = class_status},
    {"set", "", "Turn the class's switches on or off", class_set,
     .flags = FLAG(CHAT) | FLAG(HINTS) | FLAG(UNDO) | FLAG(REAL_NAMES) | FLAG(JOINING)},
    {"add", "NAME...", "Add pupils. For -, read a name from each line of the input", class_add, 1,
     .max_operands = MANY},
    {"pupils", "", "List the pupils and their codes, and who is waiting", .run = class_pupils},
    {"cards", "", "Save a page to print, with a card for each pupil's code", class_cards,
     .flags = FLAG(OUT)},
    {"approve", "PUPIL...", "Let in pupils who have asked to join", class_approve, 1, MANY,
     FLAG(AS), .instead_of_pupil = FLAG(ALL)},
    {"rename", "PUPIL NAME", "Rename a pupil or the class", class_rename, 2, 2,
     .instead_of_pupil = FLAG(CLASS)},
    {"remove", "PUPIL...", "Delete pupils and all their work", class_remove, 1, MANY, FLAG(YES),
     FLAG(WAITING), NEEDS_MARKS},
    {"recode", "PUPIL", "Replace a code, and sign out the devices that used it", class_recode, 1, 1,
     .instead_of_pupil = FLAG(CLASS) | FLAG(TEACHERS)},
    {"assign", "SCENE...", "Give a lesson, as homework or as live rounds", class_assign, 1, MANY,
     .flags = FLAG(DUE) | FLAG(LIVE)},
    {"assignments", "", "List the assignments of every lesson", .run = class_assignments},
    {"due", "ASSIGNMENT DATE|none", "Change when homework is due", class_due, 2, .max_operands = 2},
    {"withdraw", "ASSIGNMENT", "Hide an assignment from the pupils, and keep its marks",
     class_withdraw, 1, 1, .flags = FLAG(RESTORE)},
    {"start", "[ASSIGNMENT]", "Start that round, or the next one that is planned", class_start, 0,
     1, .flags = FLAG(TIME)},
    {"finish", "", "End the round that is running", .run = class_finish},
    {"pause", "", "Pause every pupil's game, and the round's clock", .run = class_pause},
    {"resume", "", "End the pause", .run = class_resume},
    {"live", "[ASSIGNMENT]", "Show what each pupil is doing, by who most needs help", class_live,
     .max_operands = 1},
    {"hint", "PUPIL [TEXT]", "Send a playing pupil your words, or else a best move", class_hint, 1,
     .max_operands = 2},
    {"marks", "", "Print the gradebook", class_marks, .flags = FLAG(CSV), .needs = NEEDS_MARKS},
    {"totals", "[LESSON]", "Print the points of a live lesson, by default the latest", class_totals,
     0, 1, .needs = NEEDS_MARKS},
    {"debrief", "ASSIGNMENT", "List the first mistakes in a river crossing, and who made each",
     class_debrief, 1, .max_operands = 1},
    {"replay", "PUPIL ASSIGNMENT", "Save the win that counts, or else the latest game",
     class_replay, 2, 2, .flags = FLAG(OUT)},
    {"delete", "", "Delete the class, with all its pupils and marks", class_delete,
     .flags = FLAG(YES), .needs = NEEDS_MARKS},
};

/* ---- Checking the arguments ---- */

static int check_operand_count(const ClassCommand *command, const Usage *usage,
                               const ClassCall *call) {
    const char *replacement = NULL;
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        if (!(command->instead_of_pupil >> i & 1) || !call->values[i]) continue;
        if (replacement)
            return cli_usage_error(call->program, "Give either --%s or --%s.", replacement,
                                   flags[i].name);
        replacement = flags[i].name;
    }
    size_t min = command->min_operands - (replacement != NULL),
           max = replacement ? min : command->max_operands;
    if (call->operand_count < min)
        return cli_usage_error(call->program, "It needs %s.", usage->operands);
    if (call->operand_count > max && replacement)
        return cli_usage_error(call->program, "Give either a pupil or --%s.", replacement);
    if (call->operand_count > max)
        return cli_usage_error(call->program,
                               "It did not expect '%s'. Put quotes around text with spaces.",
                               call->operands[max]);
    return KEEP_RUNNING;
}

/* Reads minutes, as "5" or "5m", or seconds, as "90s". */
static bool parse_round_time(const char *typed, uint32_t *seconds) {
    char digits[16];
    size_t size = strspn(typed, "0123456789");
    const char *unit = typed + size;
    text_copy(digits, size < sizeof digits ? size + 1 : sizeof digits, typed);
    uint32_t scale = strcmp(unit, "s") == 0 ? 1 : 60;
    if ((scale > 1 && *unit && strcmp(unit, "m") != 0) ||
        !parse_uint(digits, 1, MAX_ROUND_SECONDS / scale, seconds))
        return false;
    *seconds *= scale;
    return true;
}

static int read_values(const ClassCommand *command, ClassCall *call) {
    const char *const *values = call->values;
    const char *program = call->program, *due = values[OPTION_DUE],
               *time = values[OPTION_LIVE] ? values[OPTION_LIVE] : values[OPTION_TIME];
    if (command->run == class_due && !text_matches(call->operands[1], "none"))
        due = call->operands[1];
    if (due && time) return cli_usage_error(program, "Give either --due or --live.");
    if (due && !due_date_parse(due, &call->due, &call->err))
        return cli_usage_error(program, "%s", call->err.message);
    if (time && !parse_round_time(time, &call->seconds))
        return cli_usage_error(program,
                               "'%s' is not a round's time. Give minutes, as in 5, or seconds, as "
                               "in 90s, up to %d hours.",
                               time, MAX_ROUND_SECONDS / 3600);
    for (size_t i = OPTION_CHAT; i <= OPTION_JOINING; i++)
        if (values[i] && strcmp(values[i], "on") != 0 && strcmp(values[i], "off") != 0)
            return cli_usage_error(program, "--%s is '%s', and must be on or off.", flags[i].name,
                                   values[i]);
    if (values[OPTION_CSV] && values[OPTION_JSON])
        return cli_usage_error(program, "Give either --csv or --json.");
    if (values[OPTION_AS] && call->operand_count != 1)
        return cli_usage_error(program, "With --as, name one pupil who is waiting.");
    if (command->flags & FLAG(OUT) && !(values[OPTION_OUT] && *values[OPTION_OUT]))
        return cli_usage_error(program, "Name a file with --out.");
    return KEEP_RUNNING;
}

static bool read_column(Buffer *names, Error *err) {
    Buffer file = {0}, text = {0};
    bool is_read =
        file_read_stream(stdin, "standard input", (size_t)MAX_PUPILS * MAX_TYPED, &file, err) &&
        (encoding_decode(buffer_bytes(&file), &text) == ENCODING_OK ||
         error_set(err, REASON_BAD_NAME, "The names are not Unicode text. Save them as UTF-8."));
    buffer_append(names, buffer_bytes(&text));
    buffer_free(&file);
    buffer_free(&text);
    return is_read;
}

/* This comes before connecting, because someone may take a while to paste the names. */
static int read_names(ClassCall *call) {
    for (size_t i = 0; i < call->operand_count; i++) {
        const char *name = call->operands[i];
        if (strpbrk(name, "\r\n"))
            return cli_usage_error(call->program,
                                   "Name number %zu has a line break. To add a column of names, "
                                   "give - and send them to the standard input.",
                                   i + 1);
        if (text_is_utf8(bytes_of_text(name)) && !text_is_visible(bytes_of_text(name)))
            return cli_usage_error(call->program, "Name number %zu is blank.", i + 1);
        if (i > 0) buffer_append_byte(&call->names, '\n');
        if (strcmp(name, "-") != 0)
            buffer_append_text(&call->names, name);
        else if (!read_column(&call->names, &call->err))
            return print_connection_error(call->program, &call->err);
    }
    return KEEP_RUNNING;
}

/* ---- Running a command ---- */

static bool is_teacher_code(const char *typed, Error *err) {
    CodeKind kind;
    return class_code_parse(bytes_of_text(typed), &(ClassCode){""}, &kind, err) &&
           (kind == CODE_TEACHER ||
            error_set(err, REASON_NOT_TEACHER, "That is %s code, and not a teacher's.",
                      kind == CODE_CLASS ? "a class's" : "a pupil's"));
}

/* The code comes from the flag, a teacher's link or the environment, in that order. */
static bool connect_and_run(const ClassCommand *command, const PlayOptions *options,
                            char **operands, ClassCall *call) {
    ServerUrl url;
    if (!url_parse(operands[0], &url, &call->err)) return false;
    const char *code = call->values[OPTION_TEACHER_CODE], *variable = getenv("FERRY_TEACHER_CODE");
    if (!code && is_teacher_code(url.link.code, &(Error){0})) code = url.link.code;
    if (!code && variable && *variable) code = variable;
    if (code && !is_teacher_code(code, &call->err)) return false;
    call->query.code = code;
    call->state = &call->query.client.class_state;
    const char *name = command->needs == NEEDS_NO_CLASS ? NULL : operands[1];
    bool succeeded =
        query_open(&call->query, options, operands[0], &call->err) &&
        (!(name || code) || call_enter_class(call, name, command->needs == NEEDS_MARKS)) &&
        command->run(call);
    query_close(&call->query);
    return succeeded;
}

static void describe_options(const ClassCommand *command, Option rows[OPTION_COUNT]) {
    uint32_t taken = command->flags | command->instead_of_pupil | FLAG(TEACHER_CODE);
    for (size_t i = 0; i < OPTION_COUNT; i++) rows[i] = taken >> i & 1 ? flags[i] : (Option){0};
    play_options_describe(rows, CONNECT_OPTION_COUNT);
    rows[OPTION_JSON] = json_option;
}

static int run_command(int argc, char **argv) {
    const ClassCommand *command = commands;
    while (strcmp(command->name, argv[0]) != 0) command++;
    size_t skipped = command->needs == NEEDS_NO_CLASS ? 1 : 2;
    char program[32], operands[64], summary[96];
    snprintf(program, sizeof program, "ferryctl class %s", command->name);
    snprintf(operands, sizeof operands, "HOST[:PORT]%s%s%s", skipped == 2 ? " CLASS" : "",
             *command->operands ? " " : "", command->operands);
    snprintf(summary, sizeof summary, "%s.", command->summary);
    Option rows[OPTION_COUNT];
    describe_options(command, rows);
    const Usage usage = {program, operands, summary, rows, OPTION_COUNT, skipped, MANY};
    Arguments arguments;
    PlayOptions options;
    int result = query_parse(&usage, argc, argv, &arguments, &options);
    if (result != KEEP_RUNNING) return result;
    ClassCall call = {program, arguments.values, arguments.operands + skipped,
                      .operand_count = arguments.operand_count - skipped};
    result = check_operand_count(command, &usage, &call);
    if (result == KEEP_RUNNING) result = read_values(command, &call);
    if (result == KEEP_RUNNING && command->run == class_add) result = read_names(&call);
    if (result == KEEP_RUNNING)
        result = connect_and_run(command, &options, arguments.operands, &call)
                     ? EXIT_SUCCESS
                     : print_connection_error(program, &call.err);
    buffer_free(&call.names);
    return result;
}

int run_class(int argc, char **argv) {
    Subcommand subcommands[COUNT_OF(commands)];
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        subcommands[i] = (Subcommand){commands[i].name, run_command, commands[i].summary};
    return subcommand_run("ferryctl class",
                          "Teaches a class. Each subcommand takes HOST, and most then take CLASS, "
                          "which is its name.\n"
                          "A PUPIL is a name or an id, and an ASSIGNMENT is a scene or an id.\n"
                          "Pupils play with 'ferryctl play HOST --code CODE'.",
                          subcommands, COUNT_OF(commands), argc, argv);
}
