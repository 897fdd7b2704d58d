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

int complain_of_refusal(const char *program, const Refusal *why) {
    if (!why->reason[0])
        return complain(program, "The server refused, and gave no reason. (%s)",
                        reason_name(REASON_MALFORMED));
    const char *advice = "";
    if (refusal_is(why, REASON_WRONG_PASSWORD)) advice = " Give it with --password.";
    if (refusal_is(why, REASON_ROOM_PASSWORD)) advice = " Give it with --room-password.";
    if (refusal_is(why, REASON_KEY_CHANGED)) advice = " If so, give that with --server-key.";
    return complain(program, "%s%s (%s)", why->message, advice, why->reason);
}
