/* A library to preload, which answers every name lookup from the file that FERRY_NAME_FILE names.
 * The file lists IPv4 addresses, and is read again for each lookup. If it lists none, the lookup
 * fails. If it is a named pipe, the lookup waits for the test to write to it. */
#include <arpa/inet.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_ANSWERS = 32 };

typedef struct {
    struct addrinfo entries[MAX_ANSWERS];
    struct sockaddr_in addresses[MAX_ANSWERS];
} Answers;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
int getaddrinfo(const char *name, const char *service, const struct addrinfo *hints,
                struct addrinfo **result) {
    (void)name, (void)service, (void)hints;
    const char *path = getenv("FERRY_NAME_FILE");
    FILE *file = path ? fopen(path, "r") : NULL;
    Answers *answers = calloc(1, sizeof *answers);
    if (!file || !answers) abort();
    size_t count = 0;
    for (char text[16]; count < MAX_ANSWERS && fscanf(file, "%15s", text) == 1; count++) {
        struct sockaddr_in *address = &answers->addresses[count];
        *address = (struct sockaddr_in){.sin_family = AF_INET};
        if (inet_pton(AF_INET, text, &address->sin_addr) != 1) abort();
        answers->entries[count] = (struct addrinfo){
            .ai_family = AF_INET, .ai_addrlen = sizeof *address, .ai_addr = (void *)address};
        if (count > 0) answers->entries[count - 1].ai_next = &answers->entries[count];
    }
    fclose(file);
    if (count == 0) {
        free(answers);
        return EAI_NONAME;
    }
    *result = answers->entries;
    return 0;
}

void freeaddrinfo(struct addrinfo *first) {
    free(first);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
