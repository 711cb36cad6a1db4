// The core as a WebAssembly module. It imports only its memory, so the host sets the maximum.
//
// The host calls `start` once. Then it writes each request, ending with a zero byte, at the address
// that `reserve` gave, calls `ask`, and reads the reply from that same address.

#include "core.h"

#define EXPORT(name) __attribute__((export_name(name)))

enum { PAGE = 65536, MAX_PAGES = 65535 };

extern char __heap_base[]; // the linker's name for the end of the stack and the static data

static bool provide_memory(void *start, uint64_t size) {
    uint64_t wanted = ((uintptr_t)start + size + PAGE - 1) / PAGE;
    size_t pages = __builtin_wasm_memory_size(0);
    if (wanted <= pages) return true;
    return wanted <= MAX_PAGES && __builtin_wasm_memory_grow(0, wanted - pages) != SIZE_MAX;
}

static char *block; // it lies after the request

EXPORT("start") void start(void) { prepare(); }

// Return the address for requests of up to so many bytes, or 0 if there is no memory for them.
EXPORT("reserve") char *reserve(size_t length) {
    if (!provide_memory(__heap_base, (uint64_t)length + 8 + FIRST_BYTES)) return NULL;
    block = __heap_base + (length + 8) / 8 * 8;
    return __heap_base;
}

// Return the reply's length. To a faulty request it is `refused`, and the reason.
EXPORT("ask") size_t ask(void) {
    Request request;
    const char *fault = read_request(&request, __heap_base);
    if (fault) return write_text(write_text(__heap_base, "refused "), fault) - __heap_base;
    size_t length = reply(&request, block);
    __builtin_memmove(__heap_base, block, length);
    return length;
}
