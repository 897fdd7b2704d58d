#include "client/ctl/class/call.h"

#include "client/ctl/output.h"
#include "client/ctl/table.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <string.h>

/* ---- Requests ---- */

bool call_await(ClassCall *call, uint32_t request) {
    call->query.request = request;
    return request && query_wait(&call->query, &call->err);
}

bool call_request(ClassCall *call, Message action) {
    return call_await(call, client_class_request(&call->query.client, &action, &call->err));
}

/* ---- Finding what was named ---- */

/* What was typed, and the things that have been found to match it. */
typedef struct {
    const char *typed;
    char folded[MAX_TYPED + 1];
    uint32_t number; /* or 0 */
    size_t count;
    Buffer choices;
} Search;

static Search search_for(const char *typed) {
    Search search = {.typed = typed};
    text_copy_folded(search.folded, sizeof search.folded, bytes_of_text(typed));
    parse_uint(search.folded + (search.folded[0] == '#'), 1, UINT32_MAX, &search.number);
    return search;
}

static bool matches_text(const Search *search, const char *text) {
    return search->folded[0] && text_matches(text, search->folded);
}

static bool matches_item(const Search *search, uint32_t id, const char *name) {
    bool is_only_id = search->number && search->folded[0] == '#';
    return id == search->number || (!is_only_id && matches_text(search, name));
}

/* Returns the buffer in which to describe the match. */
static Buffer *add_match(Search *search) {
    if (search->count++ > 0) buffer_append_text(&search->choices, " or ");
    return &search->choices;
}

static bool end_search(Search *search, const char *noun, const char *lister, Reason if_none,
                       Error *err) {
    if (search->count == 0)
        error_set(err, if_none, "There is no %s \"%s\". 'ferryctl class %s' lists them.", noun,
                  search->typed, lister);
    if (search->count > 1)
        error_set(err, REASON_AMBIGUOUS, "\"%s\" could be more than one %s. Give %s.",
                  search->typed, noun, buffer_text(&search->choices));
    buffer_free(&search->choices);
    return search->count == 1;
}

bool call_find_pupil(ClassCall *call, const char *typed, PupilGroup group, Pupil *found) {
    static const char *const nouns[] = {[AMONG_APPROVED] = "approved pupil",
                                        [AMONG_WAITING] = "waiting pupil",
                                        [AMONG_ALL] = "pupil"};
    Search search = search_for(typed);
    for (size_t i = 0; i < call->state->pupils.count; i++) {
        const Pupil *pupil = &call->state->pupils.items[i];
        if (!(group & (pupil->is_waiting ? AMONG_WAITING : AMONG_APPROVED)) ||
            !(matches_item(&search, pupil->id, pupil->name) ||
              matches_text(&search, pupil->nickname)))
            continue;
        *found = *pupil;
        buffer_printf(add_match(&search), "'#%u' for %s%s", pupil->id, pupil->name,
                      pupil->is_waiting ? " (waiting)" : "");
    }
    return end_search(&search, nouns[group], "pupils", REASON_NO_SUCH_PUPIL, &call->err);
}

bool call_find_assignment(ClassCall *call, const char *typed, Assignment *found) {
    Search search = search_for(typed);
    for (size_t i = 0; i < call->state->assignments.count; i++) {
        const Assignment *assignment = &call->state->assignments.items[i];
        if (!matches_item(&search, assignment->id, assignment->scene)) continue;
        *found = *assignment;
        buffer_printf(add_match(&search), "'#%u' for lesson %u", assignment->id,
                      assignment->lesson);
    }
    return end_search(&search, "assignment", "assignments", REASON_NO_SUCH_ASSIGNMENT, &call->err);
}

/* ---- Entering the class ---- */

static bool matches_class(const Search *search, const char *name, const ClassCode *class_code) {
    ClassCode code;
    return matches_text(search, name) ||
           (class_code_parse(bytes_of_text(search->typed), &code, NULL, &(Error){0}) &&
            class_codes_equal(&code, class_code));
}

/* A profile cannot make two classes of one name, but it can be made a teacher of a second. */
static bool enter_listed_class(ClassCall *call, const char *name) {
    Client *client = &call->query.client;
    if (!call_request(call, (Message){.type = MSG_ASK_CLASSES})) return false;
    Search search = search_for(name);
    ClassCode teacher_code = {""};
    for (size_t i = 0; i < client->class_listing.count; i++) {
        const ListedClass *listed = &client->class_listing.items[i];
        if (listed->role != CLASS_TEACHER ||
            !matches_class(&search, listed->name, &listed->class_code))
            continue;
        teacher_code = listed->your_code;
        buffer_printf(add_match(&search), "the code %s", listed->class_code.text);
    }
    if (search.count == 0)
        return error_set(&call->err, REASON_NOT_IN_CLASS,
                         "This profile teaches no class \"%s\" on that server. See 'ferryctl class "
                         "list', or give the class's --teacher-code.",
                         name);
    return end_search(&search, "class", "list", REASON_NOT_IN_CLASS, &call->err) &&
           client_enter_class(client, teacher_code.text, &call->err);
}

bool call_enter_class(ClassCall *call, const char *name, bool wants_marks) {
    if (!call->query.code && !enter_listed_class(call, name)) return false;
    /* Both requests follow the code at once, and no reply is reported before the overview. */
    uint32_t request =
        client_class_request(&call->query.client, &(Message){.type = MSG_ASK_CLASS}, &call->err);
    if (!request || !(wants_marks ? call_request(call, (Message){.type = MSG_ASK_MARKS})
                                  : call_await(call, request)))
        return false;
    if (!call->state->has_overview)
        return error_set(&call->err, REASON_BUSY, "The server did not send the roster. Try again.");
    if (!call->query.code || !name) return true;
    const ClassStatus *status = &call->state->status;
    Search search = search_for(name);
    return matches_class(&search, status->name, &status->class_code) ||
           error_set(&call->err, REASON_NOT_IN_CLASS,
                     "That teacher's code belongs to the class \"%s\", and not to \"%s\".",
                     status->name, name);
}

/* ---- Printing ---- */

bool call_print(const ClassCall *call, cJSON *result, const char *format, ...) {
    if (call->values[OPTION_JSON]) {
        print_json(result);
        return true;
    }
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    cJSON_Delete(result);
    return true;
}

static void keep_columns(cJSON *row, const char *columns) {
    for (cJSON *field = row->child, *next; field; field = next) {
        next = field->next;
        bool is_kept = false;
        for (const char *key = columns; *key; key += strspn(key, " ")) {
            Bytes word = {(const uint8_t *)key, strcspn(key, " ")};
            is_kept |= bytes_equal(word, bytes_of_text(field->string));
            key += word.size;
        }
        if (!is_kept) cJSON_Delete(cJSON_DetachItemViaPointer(row, field));
    }
}

bool call_print_list(const ClassCall *call, cJSON *list, const char *columns,
                     const char *if_empty) {
    if (call->values[OPTION_JSON] || !list) {
        print_json(list);
        return true;
    }
    for (cJSON *row = list->child; row; row = row->next) keep_columns(row, columns);
    print_table(list, if_empty);
    cJSON_Delete(list);
    return true;
}
