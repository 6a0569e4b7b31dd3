/* IDirect3DBaseTexture9 and its three kinds. What concerns one level is passed to that level. */
#include "bridges/d3d9/convert.h"
#include "bridges/d3d9/resource.h"

static DWORD WINAPI texture_GetLOD(Object *self)
{
    LOCK_GUARD();
    uint32_t level = 0;
    fs_get_lod(self->handle, &level);
    return level;
}

static DWORD WINAPI texture_SetLOD(Object *self, DWORD level)
{
    LOCK_GUARD();
    const DWORD old = texture_GetLOD(self);
    fs_set_lod(self->handle, level);
    return old;
}

static DWORD WINAPI texture_GetLevelCount(Object *self)
{
    return resource_desc(self).levels;
}

static HRESULT WINAPI texture_SetAutoGenFilterType(Object *self, D3DTEXTUREFILTERTYPE filter)
{
    LOCK_GUARD();
    return fs_set_auto_gen_filter_type(self->handle, filter);
}

static D3DTEXTUREFILTERTYPE WINAPI texture_GetAutoGenFilterType(Object *self)
{
    LOCK_GUARD();
    uint32_t filter = D3DTEXF_NONE;
    fs_get_auto_gen_filter_type(self->handle, &filter);
    return filter;
}

static void WINAPI texture_GenerateMipSubLevels(Object *self)
{
    LOCK_GUARD();
    fs_generate_mip_sub_levels(self->handle);
}

/* Gives a level's object, without a reference. It is created when it is first needed. */
static HRESULT find_level(void *texture, UINT face, UINT level, Object **part)
{
    LOCK_GUARD();
    Object *self = texture;
    FsResource handle = 0;
    const FsResult result = fs_get_level(self->handle, face, level, &handle);
    *part = FAILED(result) ? NULL : object_find(self, handle);
    if (FAILED(result) || *part) {
        return result;
    }
    *part = object_create_part(
        self->class == &volume_texture_class ? &volume_class : &surface_class, self, handle);
    if (!*part) {
        return E_OUTOFMEMORY;
    }
    (*part)->shares_references = true;
    return result;
}

static HRESULT get_level(void *texture, UINT face, UINT level, void *out)
{
    Object *part = NULL;
    const HRESULT result = find_level(texture, face, level, &part);
    const HRESULT returned = object_return(part, out);
    return FAILED(result) ? result : returned;
}

static HRESULT lock_rect(void *texture, UINT face, UINT level, D3DLOCKED_RECT *out,
                         const RECT *rect, DWORD flags)
{
    Object *part = NULL;
    const HRESULT result = find_level(texture, face, level, &part);
    return part ? IDirect3DSurface9_LockRect((IDirect3DSurface9 *)part, out, rect, flags) : result;
}

static HRESULT unlock_level(void *texture, UINT face, UINT level)
{
    LOCK_GUARD();
    return fs_unlock_level(handle_of(texture), face, level);
}

static HRESULT add_dirty_rect(void *texture, UINT face, const RECT *rect)
{
    LOCK_GUARD();
    return fs_add_dirty_rect(handle_of(texture), face, rect_to_fs(rect));
}

/* A cube's faces are alike, so this serves it too. */
static HRESULT WINAPI texture_GetLevelDesc(Object *self, UINT level, D3DSURFACE_DESC *desc)
{
    Object *part = NULL;
    const HRESULT result = find_level(self, 0, level, &part);
    return part ? IDirect3DSurface9_GetDesc((IDirect3DSurface9 *)part, desc) : result;
}

static HRESULT WINAPI texture_GetSurfaceLevel(IDirect3DTexture9 *iface, UINT level,
                                              IDirect3DSurface9 **out)
{
    return get_level(iface, 0, level, out);
}

static HRESULT WINAPI texture_LockRect(IDirect3DTexture9 *iface, UINT level, D3DLOCKED_RECT *out,
                                       const RECT *rect, DWORD flags)
{
    return lock_rect(iface, 0, level, out, rect, flags);
}

static HRESULT WINAPI texture_UnlockRect(IDirect3DTexture9 *iface, UINT level)
{
    return unlock_level(iface, 0, level);
}

static HRESULT WINAPI texture_AddDirtyRect(IDirect3DTexture9 *iface, const RECT *rect)
{
    return add_dirty_rect(iface, 0, rect);
}

static HRESULT WINAPI cube_GetCubeMapSurface(IDirect3DCubeTexture9 *iface, D3DCUBEMAP_FACES face,
                                             UINT level, IDirect3DSurface9 **out)
{
    return get_level(iface, face, level, out);
}

static HRESULT WINAPI cube_LockRect(IDirect3DCubeTexture9 *iface, D3DCUBEMAP_FACES face, UINT level,
                                    D3DLOCKED_RECT *out, const RECT *rect, DWORD flags)
{
    return lock_rect(iface, face, level, out, rect, flags);
}

static HRESULT WINAPI cube_UnlockRect(IDirect3DCubeTexture9 *iface, D3DCUBEMAP_FACES face,
                                      UINT level)
{
    return unlock_level(iface, face, level);
}

static HRESULT WINAPI cube_AddDirtyRect(IDirect3DCubeTexture9 *iface, D3DCUBEMAP_FACES face,
                                        const RECT *rect)
{
    return add_dirty_rect(iface, face, rect);
}

static HRESULT WINAPI volume_texture_GetLevelDesc(IDirect3DVolumeTexture9 *iface, UINT level,
                                                  D3DVOLUME_DESC *desc)
{
    Object *part = NULL;
    const HRESULT result = find_level(iface, 0, level, &part);
    return part ? IDirect3DVolume9_GetDesc((IDirect3DVolume9 *)part, desc) : result;
}

static HRESULT WINAPI volume_texture_GetVolumeLevel(IDirect3DVolumeTexture9 *iface, UINT level,
                                                    IDirect3DVolume9 **out)
{
    return get_level(iface, 0, level, out);
}

static HRESULT WINAPI volume_texture_LockBox(IDirect3DVolumeTexture9 *iface, UINT level,
                                             D3DLOCKED_BOX *out, const D3DBOX *box, DWORD flags)
{
    Object *part = NULL;
    const HRESULT result = find_level(iface, 0, level, &part);
    return part ? IDirect3DVolume9_LockBox((IDirect3DVolume9 *)part, out, box, flags) : result;
}

static HRESULT WINAPI volume_texture_UnlockBox(IDirect3DVolumeTexture9 *iface, UINT level)
{
    return unlock_level(iface, 0, level);
}

/* The library marks a volume as a whole, so the box's depth is of no use to it. */
static HRESULT WINAPI volume_texture_AddDirtyBox(IDirect3DVolumeTexture9 *iface, const D3DBOX *box)
{
    if (!box) {
        return add_dirty_rect(iface, 0, NULL);
    }
    const RECT face = {(LONG)box->Left, (LONG)box->Top, (LONG)box->Right, (LONG)box->Bottom};
    return add_dirty_rect(iface, 0, &face);
}

#define BASE_TEXTURE_METHODS(Vtable)                                                   \
    RESOURCE_METHODS(Vtable), INHERITED(Vtable, texture, SetLOD),                      \
        INHERITED(Vtable, texture, GetLOD), INHERITED(Vtable, texture, GetLevelCount), \
        INHERITED(Vtable, texture, SetAutoGenFilterType),                              \
        INHERITED(Vtable, texture, GetAutoGenFilterType),                              \
        INHERITED(Vtable, texture, GenerateMipSubLevels)

static const IDirect3DTexture9Vtbl texture_vtable = {
    BASE_TEXTURE_METHODS(IDirect3DTexture9Vtbl),
    INHERITED(IDirect3DTexture9Vtbl, texture, GetLevelDesc),
    .GetSurfaceLevel = texture_GetSurfaceLevel,
    .LockRect = texture_LockRect,
    .UnlockRect = texture_UnlockRect,
    .AddDirtyRect = texture_AddDirtyRect,
};

static const IDirect3DCubeTexture9Vtbl cube_vtable = {
    BASE_TEXTURE_METHODS(IDirect3DCubeTexture9Vtbl),
    INHERITED(IDirect3DCubeTexture9Vtbl, texture, GetLevelDesc),
    .GetCubeMapSurface = cube_GetCubeMapSurface,
    .LockRect = cube_LockRect,
    .UnlockRect = cube_UnlockRect,
    .AddDirtyRect = cube_AddDirtyRect,
};

static const IDirect3DVolumeTexture9Vtbl volume_texture_vtable = {
    BASE_TEXTURE_METHODS(IDirect3DVolumeTexture9Vtbl),
    .GetLevelDesc = volume_texture_GetLevelDesc,
    .GetVolumeLevel = volume_texture_GetVolumeLevel,
    .LockBox = volume_texture_LockBox,
    .UnlockBox = volume_texture_UnlockBox,
    .AddDirtyBox = volume_texture_AddDirtyBox,
};

const ObjectClass texture_class = {
    .vtable = &texture_vtable,
    .size = sizeof(Object),
    .interfaces = {&IID_IDirect3DTexture9, &IID_IDirect3DBaseTexture9, &IID_IDirect3DResource9}};

const ObjectClass cube_texture_class = {.vtable = &cube_vtable,
                                        .size = sizeof(Object),
                                        .interfaces = {&IID_IDirect3DCubeTexture9,
                                                       &IID_IDirect3DBaseTexture9,
                                                       &IID_IDirect3DResource9}};

const ObjectClass volume_texture_class = {.vtable = &volume_texture_vtable,
                                          .size = sizeof(Object),
                                          .interfaces = {&IID_IDirect3DVolumeTexture9,
                                                         &IID_IDirect3DBaseTexture9,
                                                         &IID_IDirect3DResource9}};
