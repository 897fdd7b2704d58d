#include "client/ctl/admin/rpc.h"

#include "client/core/os/os_posix.h"
#include "common/json/writer.h"
#include "common/os/admin_socket.h"

#include <uv.h>

static bool explain(const char *folder, int error, Refusal *why) {
    if (error == UV_EACCES || error == UV_EPERM)
        return refuse(why, REASON_NOT_ALLOWED,
                      "You have no permission to manage the server of %s. Run this as the user "
                      "that it runs as, or as root.",
                      folder);
    if (error == UV_ENOENT || error == UV_ECONNREFUSED)
        return refuse(why, REASON_NO_SERVER,
                      "No server is running with the data folder %s. Start ferryd, or name its "
                      "folder with --data. If it is running, see its log.",
                      folder);
    return refuse(why, REASON_SYSTEM, "%s/" ADMIN_SOCKET " cannot be reached: %s.", folder,
                  uv_strerror(error));
}

static cJSON *take_result(const Buffer *line, Refusal *why) {
    cJSON *answer = cJSON_Parse(buffer_text(line));
    cJSON *result = cJSON_DetachItemFromObjectCaseSensitive(answer, "result");
    const char *reason = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(answer, "reason")),
               *message = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(answer, "message"));
    if (!result && reason && message)
        *why = refusal_received(reason, message);
    else if (!result)
        refuse(why, REASON_INTERRUPTED,
               "The server stopped before it answered, so that may not have been done.");
    cJSON_Delete(answer);
    return result;
}

cJSON *admin_ask(const char *folder, const cJSON *request, Refusal *why) {
    int connection = admin_socket_connect(folder);
    if (connection < 0) {
        explain(folder, connection, why);
        return NULL;
    }
    Buffer line = {0}, answer = {0};
    json_write_compact(&line, request);
    buffer_append_byte(&line, '\n');
    system_converse(connection, buffer_bytes(&line), &answer);
    cJSON *result = take_result(&answer, why);
    buffer_free(&line);
    buffer_free(&answer);
    return result;
}
