/* What both platforms share. */
#include "client/window/platform/locale.h"

#include "common/text/i18n.h"

const char *const language_names[] = {"automatic", "en", "zh_cn", NULL};

bool locale_is_english(void) {
    const char *sample = N_("Settings");
    return _(sample) == sample;
}
