#include "client/core/os/local_server.h"

#include "client/core/os/solo_lock.h"
#include "common/base/file.h"
#include "common/os/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { START_TIMEOUT_MS = 10000, STOP_TIMEOUT_MS = 3000, MAX_LOG_READ = 64 * 1024 };

typedef struct ChildProcess {
    uv_loop_t loop;
    uv_process_t process;
    uv_pipe_t input, output;
    uv_timer_t deadline;
    char printed[2048];
    size_t printed_size;
    bool running, overdue;
} ChildProcess;

static void on_child_exit(uv_process_t *process, int64_t status, int signal) {
    (void)status, (void)signal;
    ((ChildProcess *)process->loop->data)->running = false;
}

static void on_deadline(uv_timer_t *timer) {
    ((ChildProcess *)timer->loop->data)->overdue = true;
    uv_stop(timer->loop);
}

static void on_alloc(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer) {
    (void)wanted;
    ChildProcess *child = handle->loop->data;
    *buffer = uv_buf_init(child->printed + child->printed_size,
                          (unsigned)(sizeof child->printed - 1 - child->printed_size));
}

static void on_output(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer) {
    (void)buffer;
    if (size < 0) uv_read_stop(stream);
    if (size > 0) ((ChildProcess *)stream->loop->data)->printed_size += (size_t)size;
}

static void set_deadline(ChildProcess *child, uint64_t ms) {
    child->overdue = false;
    uv_update_time(&child->loop);
    uv_timer_start(&child->deadline, on_deadline, ms, 0);
}

/* Finds the ferryd beside this program, or else leaves it to the PATH. */
static void find_program(Buffer *path) {
    char own[1024];
    size_t size = sizeof own;
    const char *slash = uv_exepath(own, &size) == 0 ? strrchr(own, '/') : NULL;
    if (slash) buffer_printf(path, "%.*s/ferryd", (int)(slash - own), own);
    if (file_exists(buffer_text(path))) return;
    buffer_clear(path);
    buffer_append_text(path, "ferryd");
}

static int spawn(ChildProcess *child, const char *folder, const char *log, LocalServerMode mode) {
    uv_fs_t request;
    int log_file = uv_fs_open(NULL, &request, log, O_WRONLY | O_CREAT | O_TRUNC, 0600, NULL);
    uv_fs_req_cleanup(&request);
    if (log_file < 0) return log_file;
    Buffer program = {0};
    find_program(&program);
    /* When hosting for friends, the NULL ends the list early. A private game ignores the config
     * file, which is meant for hosting. */
    const char *arguments[] = {buffer_text(&program),
                               "--stop-with-input",
                               "--data",
                               folder,
                               mode != SERVE_FRIENDS ? "--bind=127.0.0.1" : NULL,
                               "--port=0",
                               "--config=",
                               "--uploads=true",
                               "--keep-rooms=false",
                               "--http=",
                               NULL};
    uv_stdio_container_t streams[] = {
        {UV_CREATE_PIPE | UV_READABLE_PIPE, {.stream = (uv_stream_t *)&child->input}},
        {UV_CREATE_PIPE | UV_WRITABLE_PIPE, {.stream = (uv_stream_t *)&child->output}},
        {UV_INHERIT_FD, {.fd = log_file}},
    };
    /* The child is detached, so that Ctrl-C reaches only this program, which can then leave
     * cleanly. */
    uv_process_options_t options = {
        .exit_cb = on_child_exit,
        .file = arguments[0],
        .args = (char **)arguments,
        .flags = UV_PROCESS_DETACHED,
        .stdio_count = COUNT_OF(streams),
        .stdio = streams,
    };
    int error = uv_spawn(&child->loop, &child->process, &options);
    child->running = !error;
    buffer_free(&program);
    uv_fs_close(NULL, &request, log_file, NULL);
    uv_fs_req_cleanup(&request);
    return error ? error : uv_read_start((uv_stream_t *)&child->output, on_alloc, on_output);
}

static bool read_banner(LocalServer *server) {
    char host[16], digits[6], key[sizeof server->fingerprint.text], end;
    if (sscanf(server->child->printed, "listening on %15[0-9.]:%5[0-9] key fingerprint: %39s%c",
               host, digits, key, &end) != 4)
        return false;
    uint16_t port = (uint16_t)strtoul(digits, NULL, 10);
    if (!address_parse(host, port, &server->address)) return false;
    server->lan_addresses = local_addresses(server->address);
    if (server->address.ipv4 == 0) address_parse("127.0.0.1", port, &server->address);
    return fingerprint_parse(key, &server->fingerprint);
}

static bool error_from_log(const char *log, Error *err) {
    Buffer text = {0};
    file_read(log, MAX_LOG_READ, &text, err);
    const char *line = buffer_text(&text);
    if (strncmp(line, "ferryd: ", strlen("ferryd: ")) == 0) line += strlen("ferryd: ");
    error_set(err, REASON_SYSTEM, "The server did not start. %.*s", (int)strcspn(line, "\n"), line);
    buffer_free(&text);
    return false;
}

static bool launch(LocalServer *server, const char *folder, const char *log, LocalServerMode mode,
                   Error *err) {
    ChildProcess *child = server->child;
    child->loop.data = child;
    uv_timer_init(&child->loop, &child->deadline);
    uv_pipe_init(&child->loop, &child->input, 0);
    uv_pipe_init(&child->loop, &child->output, 0);
    if (!folder_make(folder, err)) return false;
    int error = spawn(child, folder, log, mode);
    if (error)
        return error_set(err, REASON_SYSTEM, "ferryd could not be run: %s. Is it installed?",
                         uv_strerror(error));
    for (set_deadline(child, START_TIMEOUT_MS); child->running && !child->overdue;) {
        if (read_banner(server)) return true;
        uv_run(&child->loop, UV_RUN_ONCE);
    }
    return error_from_log(log, err);
}

/* Friends pin the key of a hosted server, so it has one folder whichever window starts it. */
static void find_folder(const Profile *profile, LocalServerMode mode, unsigned key,
                        Buffer *folder) {
    buffer_append_text(folder, buffer_text(&profile->folder));
    if (mode == SERVE_FRIENDS)
        buffer_append_text(folder, "/hosted");
    else
        buffer_printf(folder, "/private/%u", key);
}

bool local_server_has_private_data(const Profile *profile, unsigned key) {
    Buffer folder = {0};
    find_folder(profile, SERVE_PRIVATELY, key, &folder);
    bool exists = file_exists(buffer_text(&folder));
    buffer_free(&folder);
    return exists;
}

static LockResult take_hosting_log(const KeyLock *lock, Error *err) {
    return key_lock_take(lock, key_use("hosting log", "", 0), LOCK_EXCLUSIVE, err);
}

static bool lock_folder(KeyLock *lock, const Profile *profile, LocalServerMode mode, Error *err) {
    if (mode == SERVE_FRIENDS) return key_lock_open_first(lock, profile, take_hosting_log, err);
    return (mode == SERVE_RECORDS ? solo_lock_for_reading : solo_lock_for_game)(lock, profile, err);
}

bool local_server_start(LocalServer *server, const Profile *profile, LocalServerMode mode,
                        const char *password, Error *err) {
    *server = (LocalServer){0};
    if (!lock_folder(&server->lock, profile, mode, err)) return false;
    server->player_key = mode == SERVE_FRIENDS ? 0 : server->lock.number;
    server->child = calloc(1, sizeof *server->child);
    if (!server->child || uv_loop_init(&server->child->loop) != 0) {
        free(server->child);
        server->child = NULL;
        key_lock_close(&server->lock);
        return error_out_of_memory(err);
    }
    Buffer folder = {0}, log = {0};
    find_folder(profile, mode, server->lock.number, &folder);
    buffer_printf(&log, "%s/server-%u.log", buffer_text(&folder), server->lock.number);
    /* The password goes through the environment, because any user can read a command line. */
    uv_os_setenv("FERRY_PASSWORD", password ? password : "");
    bool started = launch(server, buffer_text(&folder), buffer_text(&log), mode, err);
    uv_os_unsetenv("FERRY_PASSWORD");
    buffer_free(&folder);
    buffer_free(&log);
    if (!started) local_server_stop(server);
    return started;
}

static void close_handle(uv_handle_t *handle, void *unused) {
    (void)unused;
    if (!uv_is_closing(handle)) uv_close(handle, NULL);
}

void local_server_stop(LocalServer *server) {
    ChildProcess *child = server->child;
    if (!child) return;
    close_handle((uv_handle_t *)&child->input, NULL);
    for (set_deadline(child, STOP_TIMEOUT_MS); child->running; uv_run(&child->loop, UV_RUN_ONCE))
        if (child->overdue) uv_process_kill(&child->process, SIGKILL);
    uv_walk(&child->loop, close_handle, NULL);
    uv_run(&child->loop, UV_RUN_DEFAULT);
    uv_loop_close(&child->loop);
    free(child);
    server->child = NULL;
    key_lock_close(&server->lock);
}
