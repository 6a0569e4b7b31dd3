/* Between Direct3D's structures and the library's. Results, formats and flags are equal in both. */
#ifndef BRIDGES_D3D9_CONVERT_H
#define BRIDGES_D3D9_CONVERT_H

#include "bridges/d3d9/bridge.h"

/* These have the same layout in both, so NULL stays NULL. */
_Static_assert(sizeof(RECT) == sizeof(FsRect) && sizeof(D3DRECT) == sizeof(FsRect), "RECT");
_Static_assert(sizeof(POINT) == sizeof(FsPoint), "POINT");
_Static_assert(sizeof(D3DBOX) == sizeof(FsBox), "D3DBOX");
_Static_assert(sizeof(D3DDISPLAYMODE) == sizeof(FsDisplayMode), "D3DDISPLAYMODE");

static inline const FsRect *rect_to_fs(const RECT *rect)
{
    return (const FsRect *)rect;
}

static inline FsDisplayMode *mode_to_fs(D3DDISPLAYMODE *mode)
{
    return (FsDisplayMode *)mode;
}

FsPresentParameters parameters_to_fs(const D3DPRESENT_PARAMETERS *parameters, FsWindow window);
D3DPRESENT_PARAMETERS parameters_from_fs(const FsPresentParameters *parameters, HWND window);

/* Whether the mode that CreateDeviceEx and ResetEx take only repeats the parameters, as it must. */
bool mode_matches_parameters(const D3DDISPLAYMODEEX *mode, const D3DPRESENT_PARAMETERS *parameters);

/* The caller must have set the size in `mode_ex`. Either output may be NULL. */
HRESULT mode_to_ex(const D3DDISPLAYMODE *mode, D3DDISPLAYMODEEX *mode_ex,
                   D3DDISPLAYROTATION *rotation);

D3DCAPS9 caps_from_fs(const FsFullCaps *full);
void identifier_from_fs(const FsAdapterIdentifier *identifier, D3DADAPTER_IDENTIFIER9 *out);

#endif
