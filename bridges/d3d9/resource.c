#include "bridges/d3d9/resource.h"

#include "bridges/d3d9/clock.h"

FsResourceDesc resource_desc(const Object *self)
{
    LOCK_GUARD();
    FsResourceDesc desc = {0};
    fs_get_desc(self->handle, &desc);
    return desc;
}

void resource_prepare_lock(DWORD flags)
{
    if (flags & D3DLOCK_DONOTWAIT) {
        clock_catch_up();
    }
}

DWORD WINAPI resource_SetPriority(Object *self, DWORD priority)
{
    LOCK_GUARD();
    const DWORD old = resource_GetPriority(self);
    fs_set_priority(self->handle, priority);
    return old;
}

DWORD WINAPI resource_GetPriority(Object *self)
{
    LOCK_GUARD();
    uint32_t priority = 0;
    fs_get_priority(self->handle, &priority);
    return priority;
}

void WINAPI resource_PreLoad(Object *self)
{
    LOCK_GUARD();
    fs_pre_load(self->handle);
}

D3DRESOURCETYPE WINAPI resource_GetType(Object *self)
{
    return resource_desc(self).type;
}

/* The container of a surface that stands alone is its device. */
HRESULT WINAPI resource_GetContainer(Object *self, REFIID iid, void **out)
{
    return object_QueryInterface(self->container ? self->container : self->owner, iid, out);
}

HRESULT WINAPI resource_Unlock(Object *self)
{
    LOCK_GUARD();
    return fs_unlock(self->handle);
}
