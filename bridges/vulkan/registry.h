/* Finds the layer's own state from the handles that a program passes. */
#ifndef BRIDGES_VULKAN_REGISTRY_H
#define BRIDGES_VULKAN_REGISTRY_H

#include "bridges/vulkan/link.h"

/* The first member of whatever is registered. */
typedef struct Registered {
    struct Registered *next;
    const void *key;
} Registered;

void registry_add(Registered *entry, const void *handle);
void registry_remove(Registered *entry);

/* A physical device finds its instance's entry, and a queue its device's. */
void *registry_find(const void *handle);

/* The process's link to the simulator, or NULL if `flipsim launch` did not start it. */
Link *registry_link(void);

#endif
