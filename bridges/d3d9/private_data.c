#include "bridges/d3d9/private_data.h"

#include <stdlib.h>
#include <string.h>

struct PrivateData {
    PrivateData *next;
    GUID guid;
    IUnknown *unknown; /* with D3DSPD_IUNKNOWN, the pointer that `bytes` holds; otherwise NULL */
    DWORD size;
    uint8_t bytes[];
};

/* Returns the link to the entry, or the NULL link that ends the list. */
static PrivateData **find(Object *self, REFGUID guid)
{
    PrivateData **link = &self->private_data;
    while (*link && !IsEqualGUID(&(*link)->guid, guid)) {
        link = &(*link)->next;
    }
    return link;
}

/* Releasing an interface runs the program's code, so the entry leaves the list first. */
static void remove_entry(PrivateData **link)
{
    PrivateData *entry = *link;
    *link = entry->next;
    if (entry->unknown) {
        IUnknown_Release(entry->unknown);
    }
    free(entry);
}

HRESULT WINAPI object_SetPrivateData(Object *self, REFGUID guid, const void *data, DWORD size,
                                     DWORD flags)
{
    LOCK_GUARD();
    const bool is_unknown = flags & D3DSPD_IUNKNOWN;
    if (!guid || !data || (is_unknown && size != sizeof data)) {
        return D3DERR_INVALIDCALL;
    }
    PrivateData *entry = malloc(sizeof *entry + size);
    if (!entry) {
        return E_OUTOFMEMORY;
    }
    PrivateData **link = find(self, guid);
    *entry = (PrivateData){*link, *guid, is_unknown ? (IUnknown *)data : NULL, size};
    memcpy(entry->bytes, is_unknown ? (const void *)&data : data, size);
    *link = entry;
    if (entry->unknown) {
        IUnknown_AddRef(entry->unknown);
    }
    if (entry->next) {
        remove_entry(&entry->next);
    }
    return D3D_OK;
}

HRESULT WINAPI object_GetPrivateData(Object *self, REFGUID guid, void *data, DWORD *size)
{
    LOCK_GUARD();
    const PrivateData *entry = guid ? *find(self, guid) : NULL;
    if (!entry) {
        return D3DERR_NOTFOUND;
    }
    if (!size) {
        return D3DERR_INVALIDCALL;
    }
    const DWORD capacity = *size;
    *size = entry->size;
    if (!data) {
        return D3D_OK;
    }
    if (capacity < entry->size) {
        return D3DERR_MOREDATA;
    }
    memcpy(data, entry->bytes, entry->size);
    if (entry->unknown) {
        IUnknown_AddRef(entry->unknown);
    }
    return D3D_OK;
}

HRESULT WINAPI object_FreePrivateData(Object *self, REFGUID guid)
{
    LOCK_GUARD();
    PrivateData **link = guid ? find(self, guid) : NULL;
    if (!link || !*link) {
        return D3DERR_NOTFOUND;
    }
    remove_entry(link);
    return D3D_OK;
}

void private_data_free_all(Object *self)
{
    while (self->private_data) {
        remove_entry(&self->private_data);
    }
}
