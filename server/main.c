#include "common/cli/options.h"
#include "common/os/files.h"
#include "server/banner.h"

#include "server/base/log.h"
#include "server/base/os_posix.h"
#include "server/loop.h"
#include "server/storage.h"

#include <stdlib.h>

static bool load_keys(const char *folder, KeyPair *keys, Refusal *why) {
    Buffer path = {0};
    buffer_printf(&path, "%s/server.key", folder);
    bool loaded = key_pair_from_file(buffer_text(&path), keys, why);
    buffer_free(&path);
    return loaded;
}

static bool serve_lobby(Lobby *lobby, const char *folder, Refusal *why) {
    KeyPair keys;
    if (!load_keys(folder, &keys, why)) return false;
    Gateway gateway;
    Hosted hosted;
    bool served = hosted_open(&hosted, lobby->settings->scenes, &lobby->catalog, why) &&
                  gateway_open(&gateway, lobby, &keys, why);
    if (served) {

        served = loop_run(&gateway, &hosted, folder, banner_print, why);
        gateway_close(&gateway);
    }
    hosted_close(&hosted);
    return served;
}

static bool serve_from(const char *folder, const Settings *settings, Refusal *why) {
    Lobby lobby;
    if (!folder_make(folder, why) || !lobby_open(&lobby, settings, why)) return false;
    lobby_set_time(&lobby, loop_now_ms());
    Archive archive;
    bool served = archive_open(&archive, &lobby, folder, why);
    if (served) {
        served = serve_lobby(&lobby, folder, why);
        archive_close(&archive);
    }
    lobby_close(&lobby);
    return served;
}

static bool serve(const Settings *settings, Refusal *why) {
    Buffer folder = {0};
    buffer_append_text(&folder, settings->data);
    bool served = wire_initialise(why) && (folder.size > 0 || default_data_folder(&folder, why)) &&
                  serve_from(buffer_text(&folder), settings, why);
    buffer_free(&folder);
    return served;
}

int main(int argc, char **argv) {
    system_ignore_write_signals();
    Settings settings;
    int result = settings_load(&settings, argc, argv);
    if (result != CARRY_ON) return result;
    Refusal why;
    if (!serve(&settings, &why)) return complain("ferryd", "%s", why.message);
    log_line(LOG_INFO, "stopped");
    return EXIT_SUCCESS;
}
