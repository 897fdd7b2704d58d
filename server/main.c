#include "common/cli/options.h"
#include "common/os/files.h"
#include "server/base/log.h"
#include "server/base/os_posix.h"
#include "server/loop.h"
#include "server/net/enet/udp_server.h"
#include "server/storage.h"

#include <stdlib.h>

static bool load_keys(const char *folder, KeyPair *keys, Error *err) {
    Buffer path = {0};
    buffer_printf(&path, "%s/server.key", folder);
    bool loaded = key_pair_from_file(buffer_text(&path), keys, err);
    buffer_free(&path);
    return loaded;
}

static bool serve_clients(Server *server, const char *folder, Error *err) {
    KeyPair keys;
    if (!load_keys(folder, &keys, err)) return false;
    Gateway gateway = {.server = server, .keys = &keys};
    SceneDir scene_dir;
    if (scene_dir_open(&scene_dir, server->settings->scenes, &server->catalog, err))
        gateway.transport = udp_server_create(server, err);
    bool served = gateway.transport && loop_run(&gateway, &scene_dir, folder, err);
    gateway_free(&gateway);
    scene_dir_close(&scene_dir);
    return served;
}

static bool serve_from(const char *folder, const Settings *settings, Error *err) {
    Server server;
    if (!folder_make(folder, err) || !server_init(&server, settings, err)) return false;
    server_set_time(&server, loop_now_ms());
    Storage storage;
    bool served = storage_open(&storage, &server, folder, err);
    if (served) {
        served = serve_clients(&server, folder, err);
        storage_close(&storage);
    }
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
    system_ignore_write_signals();
    Settings settings;
    int result = settings_load(&settings, argc, argv);
    if (result != KEEP_RUNNING) return result;
    Error err;
    if (!serve(&settings, &err)) return cli_error("ferryd", "%s", err.message);
    log_line(LOG_INFO, "stopped");
    return EXIT_SUCCESS;
}
