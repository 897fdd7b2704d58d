/* Simpler English for some texts of the shipped and generated scenes, and their parameters. The
 * scenes keep their released words, because saved games and older servers know a scene by all its
 * bytes, and the parameters' names are keys in their files. */
#pragma once

/* Returns `text` itself if there is nothing simpler. The caller does not free the result. */
const char *simpler_wording(const char *text);
