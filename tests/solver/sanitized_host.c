// A host for the sanitizers: it reads a request on each line, and prints each reply.
//
// The core carves up one block, where a stray write would go unseen. So the block is no larger than
// `request_bytes` promises, and all of it that the core has not asked for is poisoned.
// An argument is the most bytes that the core is given.

#include <sanitizer/asan_interface.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core.h"

static char *block;
static uint64_t block_size, allowed = UINT64_MAX;

static bool provide_memory(void *start, uint64_t size) {
    uint64_t wanted = (char *)start - block + size;
    if (wanted > block_size) abort();
    if (wanted > allowed) return false;
    ASAN_UNPOISON_MEMORY_REGION(start, size);
    return true;
}

static void answer(const char *line) {
    Request request;
    char *text = strndup(line, strcspn(line, "\n")); // so that a read past its end is caught
    const char *fault = read_request(&request, text);
    if (fault) {
        printf("refused %s\n", fault);
    } else {
        block = malloc(block_size = request_bytes(&request));
        ASAN_POISON_MEMORY_REGION(block + FIRST_BYTES, block_size - FIRST_BYTES);
        size_t length = reply(&request, block);
        printf("%.*s\n", (int)length - (block[length - 1] == '\n'), block);
        free(block);
    }
    free(text);
}

int main(int count, char **arguments) {
    if (count > 1) allowed = strtoull(arguments[1], NULL, 10);
    prepare();
    for (char line[1 << 17]; fgets(line, sizeof line, stdin);) answer(line);
}
