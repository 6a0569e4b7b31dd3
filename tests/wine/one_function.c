/*
 * Runs one function of a file of Wine's tests, which it includes unchanged. The command line has
 * the function's name. tests/wine/check defines these:
 *
 *   SOURCE     the file's name
 *   FUNCTIONS  X(name) for each function that can be chosen
 *   SUITE_name for device, visual or d3d9ex
 */
#include SOURCE

/* What the file's own START_TEST does before it calls its functions. */
static void set_up(void)
{
    /* A function that failed may have left its mode behind. */
    ChangeDisplaySettingsW(NULL, 0);
#ifndef SUITE_visual
    registry_mode.dmSize = sizeof registry_mode;
    EnumDisplaySettingsW(NULL, ENUM_REGISTRY_SETTINGS, &registry_mode);
    RegisterClassA(&(WNDCLASSA){.lpfnWndProc = DefWindowProcA, .lpszClassName = "d3d9_test_wc"});
#endif
#ifdef SUITE_d3d9ex
    pDirect3DCreate9Ex = (void *)GetProcAddress(LoadLibraryA("d3d9.dll"), "Direct3DCreate9Ex");
#endif
}

/* Wine's own d3d9.dll passes these tests, and a wrong override would silently choose it. */
static BOOL is_flipsim(void)
{
    D3DADAPTER_IDENTIFIER9 identifier = {0};
    IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION);
    if (direct3d) {
        IDirect3D9_GetAdapterIdentifier(direct3d, D3DADAPTER_DEFAULT, 0, &identifier);
        IDirect3D9_Release(direct3d);
    }
    return strstr(identifier.Description, "flipsim") != NULL;
}

void run_function(const char *name)
{
    set_up();
    if (!is_flipsim()) {
        ok(FALSE, "This is not flipsim's d3d9.dll.\n");
        return;
    }
#define X(function)                     \
    if (strcmp(name, #function) == 0) { \
        function();                     \
        return;                         \
    }
    FUNCTIONS
    ok(FALSE, "There is no function %s.\n", name);
}
