pkg_check_modules(DESKTOP_LIBRARIES REQUIRED IMPORTED_TARGET libpng)

flipsim_layer(desktop
  SEES sim display gpu dmaengine driver workloads/desktop
  LINKS runtime PkgConfig::DESKTOP_LIBRARIES m
  SOURCES artwork.c canvas.c desktop.c font.c scene.c shell.c sprites.c windows.c)
flipsim_embed_bytes(desktop font/atlas12.png font/atlas17.png font/atlas32.png)
