#include "common/os/permissions.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <pwd.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    char text[80];
} UserName;

static UserName user_name(uid_t id) {
    UserName name;
    struct passwd entry, *found = NULL;
    char strings[4096];
    if (getpwuid_r(id, &entry, strings, sizeof strings, &found) == 0 && found)
        snprintf(name.text, sizeof name.text, "%s", found->pw_name);
    else
        snprintf(name.text, sizeof name.text, "user %u", (unsigned)id);
    return name;
}

static void append_for_shell(Buffer *out, const char *path) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    const char *quote = path[strspn(path, plain)] ? "'" : "";
    buffer_printf(out, "%s%s", quote, path[0] == '-' ? "./" : "");
    for (; *path; path++)
        if (*path == '\'')
            buffer_append_text(out, "'\\''");
        else
            buffer_append_byte(out, (uint8_t)*path);
    buffer_append_text(out, quote);
}

/* `path` is what forbids the access: either `asked` itself, or a folder above it. No command is
 * advised for such a folder, because it may be one like /var/lib. */
static bool explain(const char *asked, const char *path, const struct stat *status, Error *err) {
    Buffer word = {0};
    append_for_shell(&word, path);
    UserName owner = user_name(status->st_uid), self = user_name(geteuid());
    bool is_folder = S_ISDIR(status->st_mode);
    if (status->st_uid == geteuid())
        error_set(err, REASON_SYSTEM,
                  "%s has the mode %03o, so its owner, %s, has no permission to use it. Run "
                  "\"chmod u+rw%s %s\".",
                  path, (unsigned)status->st_mode & 0777, self.text, is_folder ? "x" : "",
                  buffer_text(&word));
    else if (strcmp(asked, path) != 0)
        error_set(err, REASON_SYSTEM,
                  "%s cannot be used, because the folder %s belongs to %s, and Ferry runs as %s, "
                  "who has no "
                  "permission there. Choose another place, or change that folder's owner.",
                  asked, path, owner.text, self.text);
    else
        error_set(
            err, REASON_SYSTEM,
            "%s belongs to %s, and Ferry runs as %s, who has no permission to use it. If it is "
            "meant for Ferry alone, have root run \"chown %s%u:%u %s%s\".",
            path, owner.text, self.text, is_folder ? "-R " : "", (unsigned)geteuid(),
            (unsigned)getegid(), buffer_text(&word), is_folder ? "/" : "");
    buffer_free(&word);
    return false;
}

bool permissions_check(const char *path, Access wanted, Error *err) {
    char copy[PATH_MAX], *nearest = copy;
    if (snprintf(copy, sizeof copy, "%s", path) >= (int)sizeof copy) return true;
    struct stat status;
    bool is_above = wanted == TO_REPLACE;
    if (is_above) nearest = dirname(nearest);
    for (; stat(nearest, &status) != 0; is_above = true) {
        bool is_top = strcmp(nearest, ".") == 0 || strcmp(nearest, "/") == 0;
        if (is_top || (errno != ENOENT && errno != EACCES)) return true;
        nearest = dirname(nearest);
    }
    int mode = (is_above ? 0 : R_OK) | (wanted == TO_READ ? 0 : W_OK) |
               (S_ISDIR(status.st_mode) ? X_OK : 0);
    return access(nearest, mode) == 0 || errno != EACCES || explain(path, nearest, &status, err);
}
