#include "bridges/vulkan/registry.h"

/* Vulkan passes a layer no context, so this is global. Nothing else in the layer is. */
static struct {
    pthread_mutex_t lock;
    Registered *entries;
    pthread_once_t link_once;
    Link *link;
} registry = {.lock = PTHREAD_MUTEX_INITIALIZER, .link_once = PTHREAD_ONCE_INIT};

/* A dispatchable object starts with the loader's table, which its children share. */
static const void *key_of(const void *handle)
{
    return *(const void *const *)handle;
}

void registry_add(Registered *entry, const void *handle)
{
    pthread_mutex_lock(&registry.lock);
    *entry = (Registered){.next = registry.entries, .key = key_of(handle)};
    registry.entries = entry;
    pthread_mutex_unlock(&registry.lock);
}

void registry_remove(Registered *entry)
{
    pthread_mutex_lock(&registry.lock);
    Registered **place = &registry.entries;
    while (*place != entry) {
        place = &(*place)->next;
    }
    *place = entry->next;
    pthread_mutex_unlock(&registry.lock);
}

void *registry_find(const void *handle)
{
    pthread_mutex_lock(&registry.lock);
    Registered *entry = registry.entries;
    while (entry && entry->key != key_of(handle)) {
        entry = entry->next;
    }
    pthread_mutex_unlock(&registry.lock);
    return entry;
}

static void open_link(void)
{
    registry.link = link_open();
}

Link *registry_link(void)
{
    pthread_once(&registry.link_once, open_link);
    return registry.link;
}
