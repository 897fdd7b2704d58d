/* Keeps LeakSanitizer's reports to Ferry's own leaks. Other builds get nothing from this file. */
int dlclose(void *library);
const char *__lsan_default_suppressions(void); // NOLINT(bugprone-reserved-identifier)

#ifdef FERRY_SANITIZED
/* What a graphics driver still holds would look leaked once it had been unloaded. */
int dlclose(void *library) {
    (void)library;
    return 0;
}

/* SDL never frees the error that it gets where there is no message bus. */
const char *__lsan_default_suppressions(void) {
    return "leak:libdbus-1.so\n";
}
#endif
