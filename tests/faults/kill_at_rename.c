/* A library to preload into a program. It kills the program just before its Nth call of rename,
 * where N is $KILL_AT_RENAME. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

int rename(const char *old, const char *new) {
    static long calls;
    const char *fatal = getenv("KILL_AT_RENAME");
    if (fatal && ++calls == strtol(fatal, NULL, 10)) raise(SIGKILL);
    return renameat(AT_FDCWD, old, AT_FDCWD, new);
}
