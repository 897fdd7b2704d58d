#include "client/ctl/output.h"

#include "common/json/writer.h"

#include <stdio.h>

const Option json_option = {"json", NULL, "Print only JSON"};

void print_json(cJSON *tree) {
    Buffer line = {0};
    json_write_compact(&line, tree);
    puts(buffer_text(&line));
    fflush(stdout);
    buffer_free(&line);
    cJSON_Delete(tree);
}

void add_scene_entry(cJSON *list, const char *id, const char *kind, const char *title) {
    cJSON *entry = json_add_object(list);
    cJSON_AddStringToObject(entry, "id", id);
    cJSON_AddStringToObject(entry, "kind", kind);
    cJSON_AddStringToObject(entry, "title", title);
}

int print_connection_error(const char *program, const Error *err) {
    if (!err->reason[0])
        return cli_error(program, "The server refused, and gave no reason. (%s)",
                         reason_name(REASON_MALFORMED));
    const char *advice = "";
    if (error_is(err, REASON_WRONG_PASSWORD)) advice = " Give it with --password.";
    if (error_is(err, REASON_ROOM_PASSWORD)) advice = " Give it with --room-password.";
    if (error_is(err, REASON_KEY_CHANGED)) advice = " If so, give that with --server-key.";
    return cli_error(program, "%s%s (%s)", err->message, advice, err->reason);
}
