#include "driver/handles/handle_table.h"

#include <stdlib.h>

enum {
    /* The slot and the generation have this many bits each; the serial number has the other 24. */
    FIELD_BITS = 20,
    FIELD_LIMIT = 1 << FIELD_BITS,
    FIRST_PROCESS_ID = 10000, /* above the ids of a scenario's applications */
};

uint32_t handle_slot(FsHandle handle)
{
    return handle >> FIELD_BITS & (FIELD_LIMIT - 1);
}

/*
 * A handle names its machine by a serial number, so this registry lists the machines that are
 * alive.
 */
static struct {
    Host *hosts;
    uint64_t last_serial;
} registry;

static Host **registry_find(uint64_t serial)
{
    Host **host = &registry.hosts;
    while (*host && (*host)->serial != serial) {
        host = &(*host)->next;
    }
    return host;
}

void host_init(Host *host, Sim *sim, StreamTable *streams, VirtualDesktop *desktop,
               void (*destroy)(Object *object))
{
    *host = (Host){{OBJECT_MACHINE, host, .destroy = destroy},
                   ++registry.last_serial,
                   registry.hosts,
                   sim,
                   streams,
                   desktop,
                   .slot_count = 1,
                   .caller = DEFAULT_CALLER,
                   .last_process_id = FIRST_PROCESS_ID - 1};
    list_init(&host->display_clients);
    list_init(&host->window_chains);
    registry.hosts = host;
}

bool is_in_probe_callback(void)
{
    const Host *host = registry.hosts;
    while (host && !host->is_in_probe_callback) {
        host = host->next;
    }
    return host != NULL;
}

Host *handle_host(FsHandle handle)
{
    return *registry_find(handle >> 2 * FIELD_BITS);
}

Object *object_find_any(FsHandle handle)
{
    const Host *host = handle_host(handle);
    const uint32_t slot = handle_slot(handle);
    Object *object = host && slot > 0 && slot < host->slot_count ? host->slots[slot].object : NULL;
    return object && object->handle == handle ? object : NULL;
}

void *object_find(FsHandle handle, ObjectKind kind)
{
    Object *object = object_find_any(handle);
    return object && object->kind == kind ? object : NULL;
}

/* Returns a free slot, or 0 if there is no room for one. */
static uint32_t allocate_slot(Host *host)
{
    const uint32_t reused = host->first_free;
    if (reused) {
        host->first_free = host->slots[reused].next_free;
        return reused;
    }
    if (host->slot_count >= host->slot_capacity) {
        const uint32_t capacity = MAX(2 * host->slot_capacity, 64);
        Slot *slots =
            capacity <= FIELD_LIMIT ? realloc(host->slots, capacity * sizeof *slots) : NULL;
        if (!slots) {
            return 0;
        }
        host->slots = slots;
        host->slot_capacity = capacity;
    }
    host->slots[host->slot_count] = (Slot){0};
    return host->slot_count++;
}

static Object *outermost(Object *object)
{
    while (object && object->container) {
        object = object->container;
    }
    return object;
}

void object_hold(Object *object)
{
    if (object) {
        outermost(object)->holds++;
    }
}

void object_drop_hold(Object *object)
{
    Object *held = outermost(object);
    if (held && --held->holds == 0) {
        held->destroy(held);
    }
}

FsResult object_get_handle(Object *object, FsHandle *handle)
{
    Host *host = object->host;
    if (object->references == 0) {
        const uint32_t slot = allocate_slot(host);
        object_hold(object);
        if (!slot) {
            object_drop_hold(object);
            return FS_ERR_OUTOFMEMORY;
        }
        object_hold(object->owner);
        host->slots[slot].object = object;
        object->handle =
            (host->serial << FIELD_BITS | slot) << FIELD_BITS | host->slots[slot].generation;
    }
    object->references++;
    *handle = object->handle;
    return FS_OK;
}

/* A slot that has run out of generations is not used again. */
static void close_handle(Object *object)
{
    Host *host = object->host;
    Slot *slot = &host->slots[handle_slot(object->handle)];
    Object *owner = object->owner;
    slot->object = NULL;
    if (++slot->generation < FIELD_LIMIT) {
        slot->next_free = host->first_free;
        host->first_free = handle_slot(object->handle);
    }
    object->references = 0;
    object->client = NULL;
    object->handle = 0;
    object_drop_hold(object);
    object_drop_hold(owner);
}

void host_end_handles_of(Host *host, const void *client)
{
    for (uint32_t slot = 1; slot < host->slot_count; slot++) {
        Object *object = host->slots[slot].object;
        if (object && object->client == client) {
            close_handle(object);
        }
    }
}

void host_fini(Host *host)
{
    for (uint32_t slot = 1; slot < host->slot_count; slot++) {
        if (host->slots[slot].object) {
            close_handle(host->slots[slot].object);
        }
    }
    free(host->slots);
    *registry_find(host->serial) = host->next;
}

FsResult core_add_ref(FsHandle handle)
{
    Object *object = object_find_any(handle);
    return object && object->references < UINT32_MAX ? object_get_handle(object, &handle)
                                                     : FS_ERR_INVALIDCALL;
}

void object_release(Object *object)
{
    if (--object->references == 0) {
        close_handle(object);
    }
}

bool object_is_blocked_from_reset(const Object *owner)
{
    const Host *host = owner->host;
    for (uint32_t slot = 1; slot < host->slot_count; slot++) {
        const Object *object = host->slots[slot].object;
        if (object && object->owner == owner && object->blocks_reset) {
            return true;
        }
    }
    return false;
}
