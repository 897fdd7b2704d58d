/* ferryd's start-up and event loop, which own every other part of the server. The loop ticks while
 * anyone is connected or the rooms or an admin command have work, and otherwise sleeps.
 * SIGHUP reloads the scene folder, and SIGINT or SIGTERM stops the server. A node of a
 * fleet drains first. */
#include "common/cli/options.h"
#include "common/kinds/crossing/generator/daily.h"
#include "common/os/files.h"
#include "server/admin/socket.h"
#include "server/banner.h"
#include "server/base/log.h"
#include "server/base/os_posix.h"
#include "server/fleet/advertise.h"
#include "server/fleet/lease.h"
#include "server/http/server.h"
#include "server/import.h"
#include "server/node.h"
#include "server/restore.h"
#include "server/scenes/scene_dir.h"
#include "server/storage.h"
#include "server/tick_clock.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { SHUTDOWN_TIMEOUT_MS = 1000 };

typedef struct {
    uv_loop_t uv;
    uv_timer_t timer, fleet_timer;
    uv_poll_t socket;
    uv_async_t db_wakeup, fleet_wakeup;
    uv_signal_t interrupt, terminate, reload;
    uv_pipe_t input;
    char discarded_input[64];
    Gateway *gateway;
    SceneDir *scene_dir;
    Storage *storage;
    HttpServer http;
    WebServer web;
    TickClock clock;
    AdminServer admin;
    uint64_t stop_by_ms;
} Loop;

static uint64_t now_ms(void) {
    return uv_hrtime() / 1000000;
}

static void close_handle(uv_handle_t *handle, void *unused) {
    (void)unused;
    if (!uv_is_closing(handle)) uv_close(handle, NULL);
}

static void close_handles(Loop *loop) {
    db_worker_set_wakeup(loop->gateway->server->db, NULL);
    if (loop->storage->has_joined_fleet)
        db_worker_set_wakeup(&loop->gateway->server->fleet.db, NULL);
    uv_walk(&loop->uv, close_handle, NULL);
}

static void on_timer(uv_timer_t *timer);

static void start_ticking(Loop *loop) {
    if (uv_is_active((uv_handle_t *)&loop->timer)) return;
    if (loop->gateway->udp) uv_poll_stop(&loop->socket);
    loop->clock = tick_clock_start(uv_hrtime(), loop->gateway->server->settings->tick_rate);
    uv_timer_start(&loop->timer, on_timer, 0, 0);
}

static void wake(uv_loop_t *uv) {
    start_ticking(uv->data);
}

static void on_readable(uv_poll_t *socket, int status, int events) {
    (void)status, (void)events;
    start_ticking(socket->loop->data);
}

static void refresh_time(uv_loop_t *uv) {
    Loop *loop = uv->data;
    Server *server = loop->gateway->server;
    server_set_time(server, now_ms());
    if (!server_is_idle(server)) start_ticking(loop);
}

/* Sends the messages that waited for a commit, and starts the next one, at once and not at the next
 * tick. */
static void on_db_wakeup(uv_async_t *wakeup) {
    Loop *loop = wakeup->loop->data;
    if (!uv_is_active((uv_handle_t *)&loop->timer)) return;
    db_worker_poll(loop->gateway->server->db);
    commit_queue_flush(&loop->gateway->server->commits);
    gateway_resume_classes(loop->gateway);
    gateway_flush(loop->gateway);
}

static void tick(Loop *loop, uint64_t deadline) {
    Gateway *gateway = loop->gateway;
    Server *server = gateway->server;
    uint64_t began = uv_hrtime();
    server_set_time(server, now_ms());
    gateway_poll(gateway);
    server_tick(server);
    admin_server_poll(&loop->admin);
    gateway_flush(gateway);
    histogram_add(&server->metrics.tick_lateness, began > deadline ? began - deadline : 0);
    histogram_add(&server->metrics.tick_time, uv_hrtime() - began);
}

static void on_timer(uv_timer_t *timer) {
    Loop *loop = timer->loop->data;
    Gateway *gateway = loop->gateway;
    catalog_set_date(&gateway->server->catalog, date_at((uint64_t)time(NULL)));
    uint64_t deadline = tick_clock_deadline(&loop->clock);
    for (uint32_t due = tick_clock_take_due(&loop->clock, uv_hrtime()); due > 0; due--) {
        tick(loop, deadline);
        deadline += 1000000000 / loop->clock.rate;
    }
    bool is_idle = gateway_is_idle(gateway) && server_is_idle(gateway->server) &&
                   admin_server_is_idle(&loop->admin);
    if (gateway->stopping && (is_idle || now_ms() >= loop->stop_by_ms)) {
        close_handles(loop);
    } else if (is_idle) {
        web_rest(&loop->web);
        if (gateway->udp) uv_poll_start(&loop->socket, UV_READABLE, on_readable);
    } else {
        uv_update_time(&loop->uv);
        uv_timer_start(timer, on_timer, tick_clock_wait_ms(&loop->clock, uv_hrtime()), 0);
    }
}

static void stop_serving(Loop *loop) {
    loop->stop_by_ms = now_ms() + SHUTDOWN_TIMEOUT_MS;
    scene_dir_stop(loop->scene_dir);
    storage_stop(loop->storage);
    gateway_stop(loop->gateway);
    start_ticking(loop);
}

static void stop(Loop *loop, const char *cause) {
    Server *server = loop->gateway->server;
    if (loop->gateway->stopping || fleet_is_draining(&server->fleet)) return;
    log_line(LOG_INFO, "stopping: %s", cause);
    if (!fleet_is_on(&server->fleet)) {
        stop_serving(loop);
        return;
    }
    server_set_time(server, now_ms());
    node_drain(server);
    start_ticking(loop);
}

/* A node renews its lease from this thread, so one whose loop is stuck loses its rooms. */
static void poll_fleet(Loop *loop) {
    Server *server = loop->gateway->server;
    server_set_time(server, now_ms());
    node_poll(server);
    admin_server_poll_fleet(&loop->admin);
    if (server->fleet.phase == NODE_GONE && !loop->gateway->stopping) stop_serving(loop);
    if (!server_is_idle(server)) start_ticking(loop);
}

static void on_fleet_timer(uv_timer_t *timer) {
    poll_fleet(timer->loop->data);
}

static void on_fleet_wakeup(uv_async_t *wakeup) {
    poll_fleet(wakeup->loop->data);
}

static int start_fleet_handles(Loop *loop) {
    Fleet *fleet = &loop->gateway->server->fleet;
    int error = uv_async_init(&loop->uv, &loop->fleet_wakeup, on_fleet_wakeup);
    if (!error) db_worker_set_wakeup(&fleet->db, &loop->fleet_wakeup);
    if (!error) error = uv_timer_init(&loop->uv, &loop->fleet_timer);
    return error ? error
                 : uv_timer_start(&loop->fleet_timer, on_fleet_timer, 0, lease_poll_ms(fleet));
}

static bool join_fleet(Loop *loop, Error *err) {
    Server *server = loop->gateway->server;
    advertise_node(server->settings, loop->gateway->address, loop->web.is_listening,
                   &server->fleet.self);
    if (!fleet_is_on(&server->fleet)) return true;
    server_set_time(server, now_ms());
    return storage_join_fleet(loop->storage, err);
}

static void on_signal(uv_signal_t *handle, int number) {
    Loop *loop = handle->loop->data;
    if (number == SIGHUP) {
        scene_dir_reload(loop->scene_dir, &loop->uv);
        admin_server_listen(&loop->admin);
    } else {
        stop(loop, number == SIGINT ? "SIGINT" : "SIGTERM");
    }
}

static void on_alloc(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer) {
    (void)wanted;
    Loop *loop = handle->loop->data;
    *buffer = uv_buf_init(loop->discarded_input, sizeof loop->discarded_input);
}

static void on_input(uv_stream_t *input, ssize_t size, const uv_buf_t *buffer) {
    (void)buffer;
    if (size >= 0) return;
    uv_read_stop(input);
    stop(input->loop->data, "standard input closed");
}

static int watch_input(Loop *loop) {
    int error = uv_pipe_init(&loop->uv, &loop->input, 0);
    if (!error) error = uv_pipe_open(&loop->input, 0);
    return error ? error : uv_read_start((uv_stream_t *)&loop->input, on_alloc, on_input);
}

static int catch_signal(Loop *loop, uv_signal_t *handle, int number) {
    int error = uv_signal_init(&loop->uv, handle);
    return error ? error : uv_signal_start(handle, on_signal, number);
}

static int start_handles(Loop *loop) {
    int error = uv_timer_init(&loop->uv, &loop->timer);
    if (!error) error = uv_async_init(&loop->uv, &loop->db_wakeup, on_db_wakeup);
    if (!error) db_worker_set_wakeup(loop->gateway->server->db, &loop->db_wakeup);
    const Transport *udp = loop->gateway->udp;
    if (!error && udp) error = uv_poll_init_socket(&loop->uv, &loop->socket, udp->socket);
    if (!error && udp) error = uv_poll_start(&loop->socket, UV_READABLE, on_readable);
    if (!error) error = catch_signal(loop, &loop->interrupt, SIGINT);
    if (!error) error = catch_signal(loop, &loop->terminate, SIGTERM);
    if (!error) error = catch_signal(loop, &loop->reload, SIGHUP);
    if (!error && loop->gateway->server->settings->stop_with_input) error = watch_input(loop);
    if (!error && loop->storage->has_joined_fleet) error = start_fleet_handles(loop);
    return error;
}

/* Prints the banner once signals are being caught, and returns when the server has stopped. */
static bool loop_run(Gateway *gateway, SceneDir *scene_dir, Storage *storage, const char *folder,
                     Error *err) {
    if (gateway->server->settings->stop_with_input && uv_guess_handle(0) != UV_NAMED_PIPE)
        return error_set(err, REASON_SYSTEM, "--stop-with-input needs a pipe on standard input.");
    Loop loop = {.gateway = gateway,
                 .scene_dir = scene_dir,
                 .storage = storage,
                 .http = {.gateway = gateway, .refresh = refresh_time},
                 .web = {gateway, .wake = wake}};
    gateway->uv = &loop.uv;
    gateway->server->stopwatch = uv_hrtime;
    int error = uv_loop_init(&loop.uv);
    bool started = false;
    if (!error) {
        loop.uv.data = &loop;
        admin_server_open(&loop.admin, (AdminContext){gateway->server, folder, now_ms()}, &loop.uv,
                          wake);
        /* The monitoring port is first, so that it keeps a TCP port that both ask for. */
        bool is_open = http_open(&loop.http, gateway->server->settings->http, &loop.uv, err) &&
                       web_open(&loop.web, &loop.uv, err) && join_fleet(&loop, err);
        if (is_open) error = start_handles(&loop);
        started = is_open && !error;
        if (started) {
            banner_print(gateway, &loop.web);
            storage_start(storage, &loop.uv);
            refresh_time(&loop.uv);
        } else {
            close_handles(&loop);
        }
        uv_run(&loop.uv, UV_RUN_DEFAULT);
        admin_server_close(&loop.admin);
        uv_loop_close(&loop.uv);
        http_close(&loop.http);
        web_close(&loop.web);
    }
    gateway->uv = NULL;
    if (error) error_set(err, REASON_SYSTEM, "The server cannot start: %s.", uv_strerror(error));
    return started;
}

static bool serve_clients(Server *server, SceneDir *scene_dir, Storage *storage, const char *folder,
                          Error *err) {
    Gateway gateway = {.server = server, .keys = &storage->keys};
    bool served =
        gateway_open(&gateway, err) && loop_run(&gateway, scene_dir, storage, folder, err);
    gateway_free(&gateway);
    return served;
}

static bool serve_from(const char *folder, const Settings *settings, Error *err) {
    Server server;
    if (!folder_make(folder, err) || !server_init(&server, settings, err)) return false;
    server_set_time(&server, now_ms());
    SceneDir scene_dir;
    Storage storage;
    /* The host's scenes come first, so that the rooms that are recovered can share them. */
    bool served = scene_dir_open(&scene_dir, settings->scenes, &server.catalog, err) &&
                  storage_open(&storage, &server, folder, err);
    if (served) {
        served = serve_clients(&server, &scene_dir, &storage, folder, err);
        storage_close(&storage);
    }
    scene_dir_close(&scene_dir);
    server_free(&server);
    return served;
}

static bool serve(const Settings *settings, Error *err) {
    Buffer folder = {0};
    buffer_append_text(&folder, settings->data);
    bool served = net_init(err) && (folder.size > 0 || default_data_folder(&folder, err)) &&
                  serve_from(buffer_text(&folder), settings, err);
    buffer_free(&folder);
    return served;
}

int main(int argc, char **argv) {
    os_ignore_write_signals();
    if (argc > 1 && strcmp(argv[1], "restore") == 0) return run_restore(argc - 1, argv + 1);
    Settings settings;
    int result = settings_load(&settings, argc, argv);
    if (result != KEEP_RUNNING) return result;
    if (settings.import) return run_import(&settings);
    Error err;
    bool served = log_start(&err) && serve(&settings, &err);
    if (served) log_line(LOG_INFO, "stopped");
    log_stop();
    return served ? EXIT_SUCCESS : cli_error("ferryd", "%s", err.message);
}
