#include "client/window/platform/locale.h"

#include "common/text/i18n.h"

#include <SDL.h>
#include <locale.h>

const char *const language_names[] = {"automatic", "en", "zh_cn", NULL};

/* It is read once, since choosing changes the first of these. */
static const char *wish_of_environment(void) {
    static const char *const names[] = {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"};
    static char wish[128];
    for (size_t i = 0; i < COUNT_OF(names) && !wish[0]; i++)
        if (SDL_getenv(names[i])) SDL_strlcpy(wish, SDL_getenv(names[i]), sizeof wish);
    if (!wish[0]) SDL_strlcpy(wish, "en", sizeof wish);
    return wish;
}

/* gettext heeds LANGUAGE under any locale but plain C, so that of the language need not exist. */
static void leave_the_c_locale(void) {
    static const char *const tries[] = {"", "en_US.UTF-8", "C.UTF-8"};
    for (size_t i = 0; i < COUNT_OF(tries); i++) {
        const char *taken = setlocale(LC_MESSAGES, tries[i]);
        if (taken && taken[0] != 'C') return;
    }
}

void locale_set_language(Language tongue) {
    const char *wish = wish_of_environment();
    SDL_setenv("LANGUAGE",
               tongue == LANGUAGE_AUTOMATIC ? wish
               : tongue == LANGUAGE_CHINESE ? "zh_CN"
                                            : "en",
               true);
    leave_the_c_locale();
    char *programs = SDL_GetBasePath();
    Buffer folder = {0};
    buffer_printf(&folder, "%s../share/locale", programs ? programs : "/usr/bin/");
    bindtextdomain("ferry", buffer_text(&folder));
    bind_textdomain_codeset("ferry", "UTF-8");
    textdomain("ferry"); /* this also makes gettext forget what it has looked up */
    buffer_free(&folder);
    SDL_free(programs);
}

bool locale_is_english(void) {
    const char *sample = N_("Settings");
    return _(sample) == sample;
}
