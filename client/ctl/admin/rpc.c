#include "client/ctl/admin/rpc.h"

#include "client/core/os/os_posix.h"
#include "common/json/writer.h"
#include "common/os/admin_socket.h"

#include <uv.h>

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
    const char *reason = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(answer, "reason")),
               *message = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(answer, "message"));
    if (!result && reason && message)
        *err = error_from_wire(reason, message);
    else if (!result)
        error_set(err, REASON_INTERRUPTED,
                  "The server stopped before it answered, so that may not have been done.");
    cJSON_Delete(answer);
    return result;
}

cJSON *admin_request(const char *folder, const cJSON *request, Error *err) {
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
