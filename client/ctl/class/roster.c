/* The commands that make, change and delete a class and its roster. */
#include "client/core/classes/cards.h"
#include "client/ctl/class/commands.h"
#include "client/ctl/output.h"
#include "common/json/writer.h"
#include "common/os/files.h"

#include <stdlib.h>

static bool check_length(ClassCall *call, const char *name) {
    return bytes_of_text(name).size <= MAX_TYPED ||
           error_set(&call->err, REASON_BAD_NAME, "That name is too long.");
}

/* Returns the only row of the latest reply. */
static bool read_row(ClassCall *call, MessageType type, Message *row) {
    Bytes rows = buffer_bytes(&call->query.rows);
    return (message_read(&rows, row) && row->type == type) ||
           error_set(&call->err, REASON_MALFORMED, "The server's answer makes no sense.");
}

/* ---- Classes ---- */

static cJSON *class_to_json(const char *name, const char *code, const char *teacher_code) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "name", name);
    cJSON_AddStringToObject(object, "code", code);
    cJSON_AddStringToObject(object, "teacher_code", teacher_code);
    return object;
}

static cJSON *current_class_to_json(const ClassCall *call) {
    const ClassStatus *status = &call->state->status;
    return class_to_json(status->name, status->class_code.text, status->your_code.text);
}

bool class_create(ClassCall *call) {
    Message row, create = {MSG_CREATE_CLASS, .create_class = {bytes_of_text(call->operands[0])}};
    /* A connection that has given a teacher's code can use only that class. */
    client_leave_class(&call->query.client);
    if (!check_length(call, call->operands[0]) || !call_request(call, create) ||
        !read_row(call, MSG_LISTED_CLASS, &row))
        return false;
    ListedClass made = listed_class_from_message(&row);
    return call_print(call, class_to_json(made.name, made.class_code.text, made.your_code.text),
                      "Made the class \"%s\".\n"
                      "Pupils ask to join with the code %s.\n"
                      "The teacher's code is %s. Keep it secret: it opens the class on any device.",
                      made.name, made.class_code.text, made.your_code.text);
}

bool class_list(ClassCall *call) {
    if (!call_request(call, (Message){.type = MSG_ASK_CLASSES})) return false;
    const ClassListing *listing = &call->query.client.class_listing;
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < listing->count; i++) {
        const ListedClass *listed = &listing->items[i];
        if (listed->role == CLASS_TEACHER)
            cJSON_AddItemToArray(
                list, class_to_json(listed->name, listed->class_code.text, listed->your_code.text));
    }
    return call_print_list(call, list, "name code teacher_code",
                           "This profile teaches no class on that server.");
}

static bool has_marks(const ClassCall *call, uint32_t pupil) {
    const MarkList *marks = &call->state->marks;
    for (size_t i = 0; i < marks->count; i++)
        if (marks->items[i].attempts > 0 && (!pupil || marks->items[i].pupil == pupil)) return true;
    return false;
}

/* `pupil` is 0 for the whole class. */
static bool check_deletion(ClassCall *call, uint32_t pupil, const char *name) {
    return call->values[OPTION_YES] || !has_marks(call, pupil) ||
           error_set(&call->err, REASON_NOT_ALLOWED,
                     "That would delete the marks of %s for good. Export them with 'ferryctl class "
                     "marks --csv', and then add --yes.",
                     name);
}

bool class_delete(ClassCall *call) {
    ClassStatus status = call->state->status;
    if (!check_deletion(call, 0, status.name) ||
        !call_request(call, (Message){.type = MSG_DELETE_CLASS}))
        return false;
    cJSON *result = cJSON_CreateObject();
    cJSON_AddStringToObject(result, "deleted", status.name);
    return call_print(call, result, "Deleted the class \"%s\".", status.name);
}

/* ---- Pupils ---- */

static cJSON *pupil_to_json(const Pupil *pupil) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddNumberToObject(object, "id", pupil->id);
    cJSON_AddStringToObject(object, "name", pupil->name);
    json_add_text_or_null(object, "code", pupil->code.text);
    json_add_text_or_null(object, "nickname", pupil->nickname);
    cJSON_AddBoolToObject(object, "waiting", pupil->is_waiting);
    return object;
}

static bool print_pupils(const ClassCall *call, const PupilList *pupils, const char *if_empty) {
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < pupils->count; i++)
        cJSON_AddItemToArray(list, pupil_to_json(&pupils->items[i]));
    return call_print_list(call, list, "id name code nickname waiting", if_empty);
}

/* Makes a request, and adds the pupils of its reply to the list. */
static bool request_pupils(ClassCall *call, Message action, PupilList *pupils) {
    if (!call_request(call, action)) return false;
    Bytes rows = buffer_bytes(&call->query.rows);
    for (Message row; rows.size > 0 && message_read(&rows, &row);)
        if (row.type == MSG_PUPIL && !LIST_PUSH(*pupils, pupil_from_message(&row)))
            return error_out_of_memory(&call->err);
    return true;
}

/* Finds all the operands before anything changes. A pupil who is named twice is listed once. */
static bool find_pupils(ClassCall *call, PupilGroup group, PupilList *pupils) {
    for (size_t i = 0; i < call->operand_count; i++) {
        Pupil pupil;
        if (!call_find_pupil(call, call->operands[i], group, &pupil)) return false;
        if (!pupil_list_find(pupils, pupil.id) && !LIST_PUSH(*pupils, pupil))
            return error_out_of_memory(&call->err);
    }
    return true;
}

bool class_add(ClassCall *call) {
    PupilList added = {0};
    Message add = {MSG_ADD_PUPILS, .add_pupils = {buffer_bytes(&call->names)}};
    bool succeeded = (!call->names.failed || error_out_of_memory(&call->err)) &&
                     request_pupils(call, add, &added) && print_pupils(call, &added, "");
    free(added.items);
    return succeeded;
}

bool class_pupils(ClassCall *call) {
    return print_pupils(call, &call->state->pupils, "The class has no pupils yet.");
}

bool class_approve(ClassCall *call) {
    PupilList named = {0}, approved = {0};
    Pupil same = {0};
    const char *as = call->values[OPTION_AS];
    bool succeeded = find_pupils(call, AMONG_WAITING, &named) &&
                     (!as || call_find_pupil(call, as, AMONG_APPROVED, &same));
    if (call->values[OPTION_ALL])
        succeeded = request_pupils(call, (Message){.type = MSG_APPROVE}, &approved);
    for (size_t i = 0; succeeded && i < named.count; i++)
        succeeded = request_pupils(
            call, (Message){MSG_APPROVE, .approve = {named.items[i].id, same.id}}, &approved);
    if (succeeded) print_pupils(call, &approved, "Nobody is waiting.");
    free(named.items);
    free(approved.items);
    return succeeded;
}

static bool add_waiting_pupils(ClassCall *call, PupilList *pupils) {
    const PupilList *all = &call->state->pupils;
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i].is_waiting && !LIST_PUSH(*pupils, all->items[i]))
            return error_out_of_memory(&call->err);
    return true;
}

bool class_remove(ClassCall *call) {
    PupilList named = {0};
    bool are_waiting = call->values[OPTION_WAITING] != NULL,
         succeeded = are_waiting ? add_waiting_pupils(call, &named) &&
                                       call_request(call, (Message){.type = MSG_REMOVE_PUPIL})
                                 : find_pupils(call, AMONG_ALL, &named);
    for (size_t i = 0; succeeded && i < named.count; i++)
        succeeded = check_deletion(call, named.items[i].id, named.items[i].name);
    cJSON *list = cJSON_CreateArray();
    Buffer names = {0};
    for (size_t i = 0; succeeded && i < named.count; i++) {
        const Pupil *pupil = &named.items[i];
        succeeded = are_waiting ||
                    call_request(call, (Message){MSG_REMOVE_PUPIL, .remove_pupil = {pupil->id}});
        cJSON *entry = json_add_object(list);
        cJSON_AddNumberToObject(entry, "id", pupil->id);
        cJSON_AddStringToObject(entry, "name", pupil->name);
        buffer_printf(&names, "%s%s", i > 0 ? ", " : "", pupil->name);
    }
    if (succeeded)
        call_print(call, list, "Removed %s.", named.count > 0 ? buffer_text(&names) : "nobody");
    else
        cJSON_Delete(list);
    buffer_free(&names);
    free(named.items);
    return succeeded;
}

/* ---- Names and codes ---- */

bool class_rename(ClassCall *call) {
    const char *typed = call->operands[call->operand_count - 1];
    Bytes name = bytes_of_text(typed);
    if (!check_length(call, typed)) return false;
    if (call->values[OPTION_CLASS])
        return call_request(call, (Message){MSG_RENAME_CLASS, .rename_class = {name}}) &&
               call_print(call, current_class_to_json(call), "The class is now called \"%s\".",
                          call->state->status.name);
    Pupil old;
    Message row;
    if (!call_find_pupil(call, call->operands[0], AMONG_ALL, &old) ||
        !call_request(call, (Message){MSG_RENAME_PUPIL, .rename_pupil = {old.id, name}}) ||
        !read_row(call, MSG_PUPIL, &row))
        return false;
    Pupil pupil = pupil_from_message(&row);
    return call_print(call, pupil_to_json(&pupil), "%s is now called %s.", old.name, pupil.name);
}

bool class_recode(ClassCall *call) {
    const ClassStatus *status = &call->state->status;
    if (call->values[OPTION_CLASS])
        return call_request(call, (Message){MSG_REPLACE_CODE, .replace_code = {CODE_CLASS, 0}}) &&
               call_print(call, current_class_to_json(call),
                          "The class's code is now %s. Anyone who was waiting must ask again.",
                          status->class_code.text);
    if (call->values[OPTION_TEACHERS])
        return call_request(call, (Message){MSG_REPLACE_CODE, .replace_code = {CODE_TEACHER, 0}}) &&
               call_print(call, current_class_to_json(call),
                          "The teacher's code is now %s. Other teachers' devices are signed out.",
                          status->your_code.text);
    Pupil pupil;
    Message row;
    if (!call_find_pupil(call, call->operands[0], AMONG_APPROVED, &pupil) ||
        !call_request(call, (Message){MSG_REPLACE_CODE, .replace_code = {CODE_PUPIL, pupil.id}}) ||
        !read_row(call, MSG_PUPIL, &row))
        return false;
    pupil = pupil_from_message(&row);
    return call_print(call, pupil_to_json(&pupil),
                      "The code of %s is now %s. Their devices are signed out.", pupil.name,
                      pupil.code.text);
}

/* The link that the server gives out, or else the one that was dialled. */
static void write_server_link(const Client *client, Buffer *link) {
    const ServerUrl *dialled = &client->connection.def.address;
    if (!client->server_info.has_web)
        buffer_append_text(link, dialled->text);
    else if (!link_write_server(client->server_info.link, link))
        url_write_link(dialled, link);
}

bool class_cards(ClassCall *call) {
    const char *path = call->values[OPTION_OUT];
    size_t count = pupil_list_count(&call->state->pupils, false);
    if (count == 0)
        return error_set(&call->err, REASON_NO_SUCH_PUPIL, "Add pupils first. Each gets a card.");
    Buffer link = {0}, page = {0};
    write_server_link(&call->query.client, &link);
    class_cards_write_html(call->state, buffer_text(&link), &page);
    bool is_saved = ((!link.failed && !page.failed) || error_out_of_memory(&call->err)) &&
                    keep_old_copy(call->program, path, buffer_bytes(&page), &call->err) &&
                    private_file_write(path, buffer_bytes(&page), REPLACE_OLD, &call->err);
    if (is_saved) {
        cJSON *result = cJSON_CreateObject();
        cJSON_AddStringToObject(result, "file", path);
        cJSON_AddNumberToObject(result, "cards", (double)count);
        cJSON_AddStringToObject(result, "link", buffer_text(&link));
        call_print(call, result,
                   "Saved %zu card%s for %s. Open the file in a browser to print it, and keep it "
                   "to yourself.",
                   count, count == 1 ? "" : "s", buffer_text(&link));
    }
    buffer_free(&link);
    buffer_free(&page);
    return is_saved;
}
