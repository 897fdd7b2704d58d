#include "client/window/config/json_file.h"

#include "common/base/file.h"
#include "protocol/protocol.h"

bool json_file_read(JsonFileDef def, Error *err) {
    Buffer file = {0};
    ErrorList errors = {.source = def.source};
    bool is_read = file_read(def.path, def.max_size, &file, err);
    cJSON *tree = is_read ? json_parse(buffer_bytes(&file), &errors) : NULL;
    JsonValue root = json_root(tree, &errors);
    if (tree) def.read(def.context, &root);
    char first_error[MAX_SENTENCE];
    error_list_first(&errors, first_error, sizeof first_error);
    cJSON_Delete(tree);
    buffer_free(&errors.lines);
    buffer_free(&file);
    return is_read && (errors.count == 0 || error_set(err, REASON_SYSTEM, "%s", first_error));
}
