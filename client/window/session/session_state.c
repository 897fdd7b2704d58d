#include "client/window/session/session_state.h"

#include "client/window/platform/platform.h"

enum { ERROR_SHOWN_MS = 4000 };

void session_set_error(ClientSession *session, const Error *error) {
    session->error = error ? *error : (Error){0};
    session->error_ms = platform_now_ms();
}

bool session_has_error(const ClientSession *session) {
    return session->error.reason[0] != 0;
}

bool session_has_recent_error(const ClientSession *session) {
    return session_has_error(session) && platform_now_ms() - session->error_ms < ERROR_SHOWN_MS;
}
