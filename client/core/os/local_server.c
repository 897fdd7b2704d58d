#include "client/core/os/local_server.h"

#include "client/core/os/solo_folders.h"
#include "client/core/os/solo_lock.h"
#include "common/base/file.h"
#include "common/os/files.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

/* The first start after an upgrade may have a large database to convert. */
enum { START_TIMEOUT_S = 60, STOP_TIMEOUT_S = 10, MAX_LOG_READ = 64 * 1024 };

/* A reader of the records that takes longer than this to give way is suspended, so the game uses
 * the next folder. */
enum { READER_TIMEOUT_S = 10, READER_POLL_MS = 5 };

static const char PASSWORD_PREFIX[] = "FERRY_PASSWORD=";

extern char **environ;

typedef struct ChildProcess {
    const Profile *profile;
    LocalServerMode mode;
    bool only_host_makes_rooms;
    KeyLock lock; /* on its folder, or when hosting on its log */
    Buffer folder, log, password_variable;

    uv_loop_t loop;
    uv_process_t process;
    uv_pipe_t input, output;
    uv_timer_t deadline;
    char printed[2048];
    size_t printed_size;
    bool is_spawned, running, overdue;
} ChildProcess;

/* ---- One child process ---- */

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

static void set_deadline(ChildProcess *child, uint64_t seconds) {
    child->overdue = false;
    uv_update_time(&child->loop);
    uv_timer_start(&child->deadline, on_deadline, seconds * 1000, 0);
}

/* Returns this program's environment with the server's password in it, as an array that the caller
 * frees, or NULL. The password goes there because any user can read a command line. */
static char **make_environment(const ChildProcess *child) {
    size_t count = 0, used = 0;
    while (environ[count]) count++;
    char **variables = calloc(count + 2, sizeof *variables);
    if (!variables) return NULL;
    for (size_t i = 0; i < count; i++)
        if (strncmp(environ[i], PASSWORD_PREFIX, strlen(PASSWORD_PREFIX)) != 0)
            variables[used++] = environ[i];
    variables[used] = (char *)buffer_text(&child->password_variable);
    return variables;
}

/* Whoever starts a server is its host, even if its settings let only the host make rooms. */
static void write_host_keys(const Profile *profile, Buffer *flag) {
    KeyNumbers numbers = {0};
    profile_list_keys(profile, &numbers, &(Error){0});
    buffer_append_text(flag, "--maker-keys=");
    for (size_t i = 0; i < numbers.count && i < MAX_KEY_PREFIXES; i++) {
        KeyPair keys = {0};
        if (profile_read_key(profile, numbers.items[i], &keys, &(Error){0}))
            buffer_printf(flag, "%s,", key_fingerprint(&keys.public_key).text);
        sodium_memzero(&keys, sizeof keys);
    }
    free(numbers.items);
}

static int spawn(ChildProcess *child) {
    uv_fs_t request;
    int log_file = uv_fs_open(NULL, &request, buffer_text(&child->log),
                              O_WRONLY | O_CREAT | O_TRUNC, 0600, NULL);
    uv_fs_req_cleanup(&request);
    if (log_file < 0) return log_file;
    Buffer program = {0}, host_keys = {0};
    os_find_program("ferryd", &program);
    write_host_keys(child->profile, &host_keys);
    bool is_private = child->mode != SERVE_FRIENDS;
    const char *new_rooms = child->only_host_makes_rooms ? "--new-rooms=host" : NULL;
    /* When hosting for friends, a NULL ends the list early. A private game ignores the config
     * file, which is meant for hosting. */
    const char *arguments[] = {buffer_text(&program),
                               "--stop-with-input",
                               "--data",
                               buffer_text(&child->folder),
                               buffer_text(&host_keys),
                               is_private ? "--new-rooms=anyone" : new_rooms,
                               is_private ? "--bind=127.0.0.1" : NULL,
                               "--port=0",
                               "--config=",
                               "--uploads=true",
                               "--keep-rooms=false",
                               "--http=",
                               "--web=false",
                               "--public-url=",
                               "--trusted-proxies=",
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
        .env = make_environment(child),
        .flags = UV_PROCESS_DETACHED,
        .stdio_count = COUNT_OF(streams),
        .stdio = streams,
    };
    int error = options.env ? uv_spawn(&child->loop, &child->process, &options) : UV_ENOMEM;
    child->running = !error;
    free(options.env);
    buffer_free(&program);
    buffer_free(&host_keys);
    uv_fs_close(NULL, &request, log_file, NULL);
    uv_fs_req_cleanup(&request);
    return error ? error : uv_read_start((uv_stream_t *)&child->output, on_alloc, on_output);
}

static ChildProcess *child_create(void) {
    ChildProcess *child = calloc(1, sizeof *child);
    if (!child || uv_loop_init(&child->loop) != 0) {
        free(child);
        return NULL;
    }
    child->loop.data = child;
    uv_timer_init(&child->loop, &child->deadline);
    uv_pipe_init(&child->loop, &child->input, 0);
    uv_pipe_init(&child->loop, &child->output, 0);
    return child;
}

static void close_handle(uv_handle_t *handle, void *unused) {
    (void)unused;
    if (!uv_is_closing(handle)) uv_close(handle, NULL);
}

/* The process must not be running. */
static void child_destroy(ChildProcess *child) {
    uv_walk(&child->loop, close_handle, NULL);
    uv_run(&child->loop, UV_RUN_DEFAULT);
    uv_loop_close(&child->loop);
    key_lock_close(&child->lock);
    buffer_free(&child->folder);
    buffer_free(&child->log);
    buffer_free(&child->password_variable);
    free(child);
}

/* ---- Stopping ---- */

/* Only one child runs at a time, so a running one finds `exiting` free. */
void local_server_begin_stop(LocalServer *server) {
    ChildProcess *child = server->child;
    server->state = LOCAL_SERVER_STOPPED;
    server->child = NULL;
    if (child && child->running) {
        close_handle((uv_handle_t *)&child->input, NULL);
        set_deadline(child, STOP_TIMEOUT_S);
        server->exiting = child;
    } else if (child) {
        child_destroy(child);
    }
}

static void poll_exiting(LocalServer *server, uv_run_mode mode) {
    ChildProcess *child = server->exiting;
    uv_run(&child->loop, mode);
    if (child->running && child->overdue) uv_process_kill(&child->process, SIGKILL);
    if (child->running) return;
    child_destroy(child);
    server->exiting = NULL;
}

void local_server_stop(LocalServer *server) {
    local_server_begin_stop(server);
    while (server->exiting) poll_exiting(server, UV_RUN_ONCE);
}

bool local_server_is_idle(const LocalServer *server) {
    return !server->child && !server->exiting;
}

bool local_server_is_in_the_way(const LocalServer *server) {
    const ChildProcess *child = server->child;
    return child && child->lock.number != 0 && solo_lock_is_wanted(&child->lock);
}

/* ---- Starting ---- */

static bool read_banner(LocalServer *server) {
    char host[46], digits[6], key[sizeof server->fingerprint.text], end;
    const char *printed = server->child->printed, *port_line = NULL;
    int size = 0;
    if (sscanf(printed, "listening on %15[0-9.]%n", host, &size) == 1 ||
        sscanf(printed, "listening on [%45[0-9a-f:.]]%n", host, &size) == 1)
        port_line = printed + size;
    if (!port_line || sscanf(port_line, ":%5[0-9] key fingerprint: %39s%c", digits, key, &end) != 3)
        return false;
    uint16_t port = (uint16_t)strtoul(digits, NULL, 10);
    if (!address_parse(host, port, &server->address)) return false;
    server->lan_addresses = local_addresses(server->address);
    if (address_is_any(server->address)) address_parse("127.0.0.1", port, &server->address);
    return fingerprint_parse(key, &server->fingerprint);
}

/* ferryd ends with one line that begins with its name, which may follow lines of its log. */
static bool error_from_log(const char *log, Error *err) {
    static const char marker[] = "\nferryd: ";
    Buffer text = {0};
    file_read(log, MAX_LOG_READ, &text, err);
    buffer_insert(&text, 0, bytes_of_text("\n"));
    const char *line = strstr(buffer_text(&text), marker);
    line = line ? line + strlen(marker) : buffer_text(&text) + (text.size > 0);
    error_set(err, REASON_SYSTEM, "The server did not start. %.*s", (int)strcspn(line, "\n"), line);
    buffer_free(&text);
    return false;
}

/* Friends pin the key of a hosted server, so it has one folder whichever window starts it. */
static void find_folder(const Profile *profile, LocalServerMode mode, unsigned key,
                        Buffer *folder) {
    if (mode == SERVE_FRIENDS)
        buffer_printf(folder, "%s/hosted", buffer_text(&profile->folder));
    else
        buffer_append_text(folder, solo_folder(profile, key).text);
}

static LockResult take_hosting_log(const KeyLock *lock, Error *err) {
    return key_lock_take(lock, key_use("hosting log", "", 0), LOCK_EXCLUSIVE, err);
}

/* A game calls this again in each poll while it waits for a reader. */
static bool lock_folder(ChildProcess *child, Error *err) {
    KeyLock *lock = &child->lock;
    const Profile *profile = child->profile;
    if (child->mode == SERVE_FRIENDS)
        return key_lock_open_first(lock, profile, take_hosting_log, err);
    if (child->mode == SERVE_RECORDS) return solo_lock_for_reading(lock, profile, err);
    if (lock->number == 0) {
        set_deadline(child, READER_TIMEOUT_S);
        return solo_lock_for_game(lock, profile, err);
    }
    if (!child->overdue) return true;
    key_lock_close(lock);
    return solo_lock_unread_for_game(lock, profile, err);
}

static bool launch(ChildProcess *child, Error *err) {
    child->is_spawned = true;
    find_folder(child->profile, child->mode, child->lock.number, &child->folder);
    buffer_printf(&child->log, "%s/server-%u.log", buffer_text(&child->folder), child->lock.number);
    if (child->folder.failed || child->log.failed || child->password_variable.failed)
        return error_out_of_memory(err);
    if (!folder_make(buffer_text(&child->folder), err)) return false;
    if (child->mode != SERVE_FRIENDS && child->lock.number == FIRST_KEY)
        solo_folders_submit_for_merging(child->profile);
    int error = spawn(child);
    set_deadline(child, START_TIMEOUT_S);
    return !error || error_set(err, REASON_SYSTEM, "ferryd could not be run: %s. Is it installed?",
                               uv_strerror(error));
}

/* Returns false if the start has failed. */
static bool continue_start(LocalServer *server, uv_run_mode mode, Error *err) {
    ChildProcess *child = server->child;
    if (!child->is_spawned) {
        if (!lock_folder(child, err)) return false;
        if (child->mode == SERVE_PRIVATELY && solo_lock_is_being_read(&child->lock) &&
            !child->overdue) {
            if (mode != UV_RUN_NOWAIT) uv_sleep(READER_POLL_MS);
            uv_run(&child->loop, UV_RUN_NOWAIT);
            return true;
        }
        server->player_key = child->mode == SERVE_FRIENDS ? 0 : child->lock.number;
        if (!launch(child, err)) return false;
    }
    uv_run(&child->loop, mode);
    if (!child->running) return error_from_log(buffer_text(&child->log), err);
    if (read_banner(server)) server->state = LOCAL_SERVER_READY;
    return server->state == LOCAL_SERVER_READY || !child->overdue ||
           error_set(err, REASON_SYSTEM, "The server did not start within %d s. Its log is %s.",
                     START_TIMEOUT_S, buffer_text(&child->log));
}

static void poll_children(LocalServer *server, uv_run_mode mode) {
    if (server->exiting) poll_exiting(server, mode);
    if (server->exiting || server->state != LOCAL_SERVER_STARTING ||
        continue_start(server, mode, &server->error))
        return;
    local_server_begin_stop(server);
    server->state = LOCAL_SERVER_FAILED;
}

void local_server_poll(LocalServer *server) {
    poll_children(server, UV_RUN_NOWAIT);
}

void local_server_begin_start(LocalServer *server, const Profile *profile, LocalServerMode mode,
                              const char *password) {
    local_server_begin_stop(server);
    ChildProcess *child = server->child = child_create();
    server->state = child ? LOCAL_SERVER_STARTING : LOCAL_SERVER_FAILED;
    if (!child) {
        error_out_of_memory(&server->error);
        return;
    }
    child->mode = mode;
    child->only_host_makes_rooms = server->only_host_makes_rooms;
    child->profile = profile;
    buffer_printf(&child->password_variable, "%s%s", PASSWORD_PREFIX, password ? password : "");
}

bool local_server_start(LocalServer *server, const Profile *profile, LocalServerMode mode,
                        const char *password, Error *err) {
    local_server_begin_start(server, profile, mode, password);
    while (server->state == LOCAL_SERVER_STARTING) poll_children(server, UV_RUN_ONCE);
    if (server->state == LOCAL_SERVER_READY) return true;
    *err = server->error;
    local_server_stop(server);
    return false;
}
