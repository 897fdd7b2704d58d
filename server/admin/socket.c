#include "server/admin/socket.h"

#include "common/os/admin_socket.h"
#include "server/base/log.h"

#include <string.h>

static void take_visitor(Desk *desk);

static void clear(Caller *caller) {
    if (caller->call) call_release(caller->call);
    buffer_free(&caller->heard);
    buffer_free(&caller->answer);
    *caller = (Caller){0};
}

static void on_closed(uv_handle_t *handle) {
    Desk *desk = ((Caller *)handle)->desk;
    clear((Caller *)handle);
    take_visitor(desk);
}

static void hang_up(Caller *caller) {
    caller->phase = CALLER_IS_ANSWERED;
    if (!uv_is_closing((uv_handle_t *)caller)) uv_close((uv_handle_t *)caller, on_closed);
}

/* Without its end, or all that was heard if there is none. */
static Bytes first_line(const Caller *caller) {
    Bytes heard = buffer_bytes(&caller->heard);
    const uint8_t *end = heard.size > 0 ? memchr(heard.data, '\n', heard.size) : NULL;
    return end ? (Bytes){heard.data, (size_t)(end - heard.data)} : heard;
}

static void lend_block(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer) {
    (void)wanted;
    Desk *desk = ((Caller *)handle)->desk;
    *buffer = uv_buf_init(desk->block, sizeof desk->block);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer);

/* Nothing is read while a line waits for its answer, which bounds what a caller can pile up. */
static void go_on(Caller *caller) {
    size_t heard = caller->heard.size;
    bool has_line = first_line(caller).size < heard || heard > LONGEST_ADMIN_LINE ||
                    (caller->has_finished && heard > 0);
    if (has_line) {
        uv_read_stop((uv_stream_t *)caller);
        caller->phase = CALLER_WAITS;
        caller->desk->wake(caller->desk->uv);
    } else if (caller->has_finished || caller->heard.failed) {
        hang_up(caller);
    } else if (caller->phase != CALLER_SPEAKS) {
        caller->phase = CALLER_SPEAKS;
        if (uv_read_start((uv_stream_t *)caller, lend_block, on_read) != 0) hang_up(caller);
    }
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer) {
    Caller *caller = (Caller *)stream;
    if (size < 0)
        caller->has_finished = true;
    else
        buffer_append(&caller->heard, (Bytes){(const uint8_t *)buffer->base, (size_t)size});
    go_on(caller);
}

static void on_written(uv_write_t *writing, int error) {
    Caller *caller = (Caller *)writing->handle;
    buffer_free(&caller->answer);
    if (error || uv_is_closing((uv_handle_t *)caller))
        hang_up(caller);
    else
        go_on(caller);
}

static void send_answer(Caller *caller) {
    caller->phase = CALLER_IS_ANSWERED;
    uv_buf_t line = uv_buf_init((char *)caller->answer.data, (unsigned)caller->answer.size);
    if (caller->answer.failed ||
        uv_write(&caller->writing, (uv_stream_t *)caller, &line, 1, on_written) != 0)
        hang_up(caller);
}

static void turn_away(Caller *caller, const Refusal *why) {
    caller->has_finished = true;
    buffer_free(&caller->heard);
    call_write_refusal(why, &caller->answer);
    send_answer(caller);
}

static void take_visitor(Desk *desk) {
    size_t place = 0;
    while (place < COUNT_OF(desk->callers) && desk->callers[place].phase != CALLER_ABSENT) place++;
    if (!desk->has_visitor || place == COUNT_OF(desk->callers) ||
        uv_is_closing((uv_handle_t *)&desk->listener))
        return;
    desk->has_visitor = false;
    Caller *caller = &desk->callers[place];
    *caller = (Caller){.desk = desk, .phase = CALLER_IS_ANSWERED};
    uv_pipe_init(desk->uv, &caller->pipe, 0);
    Refusal why;
    if (uv_accept((uv_stream_t *)&desk->listener, (uv_stream_t *)caller) != 0) {
        hang_up(caller);
    } else if (place == MOST_CALLERS) {
        refuse(&why, REASON_BUSY, "%d other programs are using the server's socket. End some.",
               MOST_CALLERS);
        turn_away(caller, &why);
    } else {
        go_on(caller);
    }
}

static void on_visitor(uv_stream_t *listener, int error) {
    Desk *desk = listener->data;
    desk->has_visitor = !error;
    take_visitor(desk);
}

static void start_listening(Desk *desk) {
    int descriptor = admin_socket_listen(desk->office.folder);
    int error = descriptor < 0 ? descriptor : uv_pipe_open(&desk->listener, descriptor);
    if (!error) error = uv_listen((uv_stream_t *)&desk->listener, MOST_CALLERS, on_visitor);
    desk->is_listening = !error;
    if (error)
        log_line(LOG_WARNING,
                 "ferryctl admin will not work, as %s/" ADMIN_SOCKET
                 " cannot be made: %s; mend that, and send SIGHUP",
                 desk->office.folder,
                 error == UV_EADDRINUSE ? "something else has that name" : uv_strerror(error));
}

void desk_open(Desk *desk, Office office, uv_loop_t *uv, void (*wake)(uv_loop_t *uv)) {
    *desk = (Desk){.office = office, .uv = uv, .wake = wake};
    uv_pipe_init(uv, &desk->listener, 0);
    desk->listener.data = desk;
    start_listening(desk);
}

void desk_listen(Desk *desk) {
    if (desk->is_listening) return;
    start_listening(desk);
    if (desk->is_listening) log_line(LOG_INFO, "ferryctl admin works now");
}

static bool begin_call(Caller *caller, Refusal *why) {
    Bytes line = first_line(caller);
    if (line.size > LONGEST_ADMIN_LINE)
        return refuse(why, REASON_BAD_COMMAND, "A line has at most %d bytes.", LONGEST_ADMIN_LINE);
    caller->call = call_begin(caller->desk->office, line);
    buffer_drop_front(&caller->heard, line.size + (line.size < caller->heard.size));
    return caller->call || refuse_for_memory(why);
}

static void serve(Caller *caller) {
    Refusal why;
    if (!caller->call && !begin_call(caller, &why)) {
        turn_away(caller, &why);
    } else if (call_poll(caller->call, &caller->answer)) {
        call_release(caller->call);
        caller->call = NULL;
        send_answer(caller);
    }
}

void desk_tend(Desk *desk) {
    for (size_t i = 0; i < MOST_CALLERS; i++)
        if (desk->callers[i].phase == CALLER_WAITS) serve(&desk->callers[i]);
}

bool desk_is_idle(const Desk *desk) {
    for (size_t i = 0; i < MOST_CALLERS; i++)
        if (desk->callers[i].phase == CALLER_WAITS) return false;
    return true;
}

void desk_close(Desk *desk) {
    for (size_t i = 0; i < COUNT_OF(desk->callers); i++) clear(&desk->callers[i]);
    if (desk->is_listening) admin_socket_remove(desk->office.folder);
}
