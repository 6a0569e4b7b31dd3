/* Those on whose behalf memory is read and written. */
#ifndef SIM_MEMORY_CLIENTS_H
#define SIM_MEMORY_CLIENTS_H

/* X(id, name, arbiter priority, meaning). A client's place in the list is its code in hardware. */
#define MEMORY_CLIENTS(X)                                                                  \
    X(BLIT, "blit", 0, "The blit engine working for applications, as in a present's copy") \
    X(COMPOSITOR, "compositor", 0, "The blit engine working for the compositor")           \
    X(RENDER, "render", 0, "Applications' timed work writing its target")                  \
    X(DEPTH, "depth", 0, "The depth/stencil unit")                                         \
    X(SCANOUT, "scanout", 2, "The display engine fetching lines")                          \
    X(COMMAND, "command", 1, "The command processor: ring, DMA buffers and fences")        \
    X(PAGING, "paging", 0, "The copy engine moving and clearing allocations")              \
    X(COPY, "copy", 0, "The copy engine working for applications")                         \
    X(BACKGROUND, "background", 0, "The steady load of `background.gb_s`")

typedef enum MemoryClient {
#define X(id, name, priority, meaning) CLIENT_##id,
    MEMORY_CLIENTS(X)
#undef X
    CLIENT_COUNT
} MemoryClient;

typedef struct ClientInfo {
    const char *name;
    int priority;
    const char *meaning;
} ClientInfo;

extern const ClientInfo memory_clients[CLIENT_COUNT];

#endif
