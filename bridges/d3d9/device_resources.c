/* The device's methods that create resources and manage their memory. */
#include "bridges/d3d9/device.h"
#include "bridges/d3d9/resource.h"

enum {
    MIB = 1 << 20
};

/* The library's resources cannot be shared with other devices, or lie in the program's memory. */
static HRESULT refuse_sharing(IDirect3DDevice9Ex *iface, void *out)
{
    object_return(NULL, out);
    return ((Object *)iface)->is_ex ? bridge_unsupported("A resource's pSharedHandle") : E_NOTIMPL;
}

/* The Usage that the Ex methods add can ask only for protected content and restricted sharing. */
static HRESULT refuse_usage(DWORD usage, void *out)
{
    const DWORD restrictions = D3DUSAGE_RESTRICTED_CONTENT | D3DUSAGE_RESTRICT_SHARED_RESOURCE |
                               D3DUSAGE_RESTRICT_SHARED_RESOURCE_DRIVER;
    object_return(NULL, out);
    return usage & ~restrictions ? D3DERR_INVALIDCALL
                                 : bridge_unsupported("A surface's D3DUSAGE_RESTRICT flag");
}

HRESULT WINAPI device_CreateTexture(IDirect3DDevice9Ex *iface, UINT width, UINT height, UINT levels,
                                    DWORD usage, D3DFORMAT format, D3DPOOL pool,
                                    IDirect3DTexture9 **out, HANDLE *shared)
{
    LOCK_GUARD();
    if (shared) {
        return refuse_sharing(iface, out);
    }
    FsResource handle = 0;
    const FsResult result =
        fs_create_texture(handle_of(iface), width, height, levels, usage, format, pool, &handle);
    return object_return_new(&texture_class, (Object *)iface, result, &handle, out);
}

HRESULT WINAPI device_CreateVolumeTexture(IDirect3DDevice9Ex *iface, UINT width, UINT height,
                                          UINT depth, UINT levels, DWORD usage, D3DFORMAT format,
                                          D3DPOOL pool, IDirect3DVolumeTexture9 **out,
                                          HANDLE *shared)
{
    LOCK_GUARD();
    if (shared) {
        return refuse_sharing(iface, out);
    }
    FsResource handle = 0;
    const FsResult result = fs_create_volume_texture(handle_of(iface), width, height, depth, levels,
                                                     usage, format, pool, &handle);
    return object_return_new(&volume_texture_class, (Object *)iface, result, &handle, out);
}

HRESULT WINAPI device_CreateCubeTexture(IDirect3DDevice9Ex *iface, UINT edge, UINT levels,
                                        DWORD usage, D3DFORMAT format, D3DPOOL pool,
                                        IDirect3DCubeTexture9 **out, HANDLE *shared)
{
    LOCK_GUARD();
    if (shared) {
        return refuse_sharing(iface, out);
    }
    FsResource handle = 0;
    const FsResult result =
        fs_create_cube_texture(handle_of(iface), edge, levels, usage, format, pool, &handle);
    return object_return_new(&cube_texture_class, (Object *)iface, result, &handle, out);
}

HRESULT WINAPI device_CreateVertexBuffer(IDirect3DDevice9Ex *iface, UINT size_bytes, DWORD usage,
                                         DWORD fvf, D3DPOOL pool, IDirect3DVertexBuffer9 **out,
                                         HANDLE *shared)
{
    LOCK_GUARD();
    if (shared) {
        return refuse_sharing(iface, out);
    }
    FsResource handle = 0;
    FsResult result = fs_create_vertex_buffer(handle_of(iface), size_bytes, usage, pool, &handle);
    result = object_return_new(&vertex_buffer_class, (Object *)iface, result, &handle, out);
    if (SUCCEEDED(result)) {
        ((VertexBuffer *)*out)->fvf = fvf;
    }
    return result;
}

HRESULT WINAPI device_CreateIndexBuffer(IDirect3DDevice9Ex *iface, UINT size_bytes, DWORD usage,
                                        D3DFORMAT format, D3DPOOL pool, IDirect3DIndexBuffer9 **out,
                                        HANDLE *shared)
{
    LOCK_GUARD();
    if (shared) {
        return refuse_sharing(iface, out);
    }
    FsResource handle = 0;
    const FsResult result =
        fs_create_index_buffer(handle_of(iface), size_bytes, usage, format, pool, &handle);
    return object_return_new(&index_buffer_class, (Object *)iface, result, &handle, out);
}

HRESULT WINAPI device_CreateRenderTarget(IDirect3DDevice9Ex *iface, UINT width, UINT height,
                                         D3DFORMAT format, D3DMULTISAMPLE_TYPE samples,
                                         DWORD quality, BOOL lockable, IDirect3DSurface9 **out,
                                         HANDLE *shared)
{
    LOCK_GUARD();
    if (shared) {
        return refuse_sharing(iface, out);
    }
    FsResource handle = 0;
    const FsResult result = fs_create_render_target(handle_of(iface), width, height, format,
                                                    samples, quality, lockable, &handle);
    return object_return_new(&surface_class, (Object *)iface, result, &handle, out);
}

HRESULT WINAPI device_CreateRenderTargetEx(IDirect3DDevice9Ex *iface, UINT width, UINT height,
                                           D3DFORMAT format, D3DMULTISAMPLE_TYPE samples,
                                           DWORD quality, BOOL lockable, IDirect3DSurface9 **out,
                                           HANDLE *shared, DWORD usage)
{
    return usage ? refuse_usage(usage, out)
                 : device_CreateRenderTarget(iface, width, height, format, samples, quality,
                                             lockable, out, shared);
}

HRESULT WINAPI device_CreateDepthStencilSurface(IDirect3DDevice9Ex *iface, UINT width, UINT height,
                                                D3DFORMAT format, D3DMULTISAMPLE_TYPE samples,
                                                DWORD quality, BOOL discard,
                                                IDirect3DSurface9 **out, HANDLE *shared)
{
    LOCK_GUARD();
    if (shared) {
        return refuse_sharing(iface, out);
    }
    FsResource handle = 0;
    const FsResult result = fs_create_depth_stencil_surface(handle_of(iface), width, height, format,
                                                            samples, quality, discard, &handle);
    return object_return_new(&surface_class, (Object *)iface, result, &handle, out);
}

HRESULT WINAPI device_CreateDepthStencilSurfaceEx(IDirect3DDevice9Ex *iface, UINT width,
                                                  UINT height, D3DFORMAT format,
                                                  D3DMULTISAMPLE_TYPE samples, DWORD quality,
                                                  BOOL discard, IDirect3DSurface9 **out,
                                                  HANDLE *shared, DWORD usage)
{
    return usage ? refuse_usage(usage, out)
                 : device_CreateDepthStencilSurface(iface, width, height, format, samples, quality,
                                                    discard, out, shared);
}

HRESULT WINAPI device_CreateOffscreenPlainSurface(IDirect3DDevice9Ex *iface, UINT width,
                                                  UINT height, D3DFORMAT format, D3DPOOL pool,
                                                  IDirect3DSurface9 **out, HANDLE *shared)
{
    LOCK_GUARD();
    if (shared) {
        return refuse_sharing(iface, out);
    }
    FsResource handle = 0;
    const FsResult result =
        fs_create_offscreen_plain_surface(handle_of(iface), width, height, format, pool, &handle);
    return object_return_new(&surface_class, (Object *)iface, result, &handle, out);
}

HRESULT WINAPI device_CreateOffscreenPlainSurfaceEx(IDirect3DDevice9Ex *iface, UINT width,
                                                    UINT height, D3DFORMAT format, D3DPOOL pool,
                                                    IDirect3DSurface9 **out, HANDLE *shared,
                                                    DWORD usage)
{
    return usage ? refuse_usage(usage, out)
                 : device_CreateOffscreenPlainSurface(iface, width, height, format, pool, out,
                                                      shared);
}

UINT WINAPI device_GetAvailableTextureMem(IDirect3DDevice9Ex *iface)
{
    LOCK_GUARD();
    const UINT largest_bytes = UINT32_MAX / MIB * MIB;
    uint64_t size_bytes = 0;
    fs_get_available_texture_mem(handle_of(iface), &size_bytes);
    return size_bytes < largest_bytes ? (UINT)size_bytes : largest_bytes;
}

HRESULT WINAPI device_EvictManagedResources(IDirect3DDevice9Ex *iface)
{
    LOCK_GUARD();
    return fs_evict_managed_resources(handle_of(iface));
}
