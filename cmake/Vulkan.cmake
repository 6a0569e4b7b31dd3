# The Vulkan layer of `flipsim launch`. It is built with the command, where the Vulkan headers are.
find_path(FLIPSIM_VULKAN_HEADERS vulkan/vk_layer.h)
# A sanitizer's runtime must be loaded first, which it cannot be in another's program. The layer's
# swap chain handles are pointers, which Vulkan's are only on 64-bit hosts.
if(NOT FLIPSIM_VULKAN_HEADERS OR FLIPSIM_SANITIZE OR FLIPSIM_FUZZ OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
  return()
endif()
file(STRINGS "${FLIPSIM_VULKAN_HEADERS}/vulkan/vulkan_core.h" is_recent
  REGEX "define VK_EXT_surface_maintenance1 ")
if(NOT is_recent)
  message(STATUS "The Vulkan headers are older than 1.3.237, so `flipsim launch` gets no layer")
  return()
endif()

find_package(Threads REQUIRED)
set(directory "${PROJECT_BINARY_DIR}/vulkan")
file(GLOB sources CONFIGURE_DEPENDS bridges/vulkan/*.c)
add_library(vulkan_layer MODULE ${sources})
flipsim_restrict_includes(vulkan_layer bridges/vulkan traces/launch_protocol.h)
target_include_directories(vulkan_layer SYSTEM PRIVATE "${FLIPSIM_VULKAN_HEADERS}")
target_link_libraries(vulkan_layer PRIVATE Threads::Threads)
# The loader unloads a layer with the last instance, but the link and its thread must stay.
target_link_options(vulkan_layer PRIVATE LINKER:-z,nodelete LINKER:--no-undefined)
set_target_properties(vulkan_layer PROPERTIES
  OUTPUT_NAME VkLayer_flipsim_swapchain LIBRARY_OUTPUT_DIRECTORY "${directory}")
configure_file(bridges/vulkan/flipsim_swapchain.json.in "${directory}/flipsim_swapchain.json" @ONLY)
add_dependencies(flipsim vulkan_layer)

# The loader does not look here, so no other program sees the layer.
install(TARGETS vulkan_layer DESTINATION "${CMAKE_INSTALL_LIBDIR}/flipsim/vulkan")
install(FILES "${directory}/flipsim_swapchain.json" DESTINATION "${CMAKE_INSTALL_LIBDIR}/flipsim/vulkan")

# tests/vulkan/check builds these for use. They are named here to give clang-tidy their compile commands.
find_path(FLIPSIM_XCB_HEADERS xcb/xcb.h)
if(FLIPSIM_TESTS AND FLIPSIM_XCB_HEADERS)
  file(GLOB sources CONFIGURE_DEPENDS tests/vulkan/*.c)
  add_library(vulkan_programs OBJECT EXCLUDE_FROM_ALL ${sources})
endif()
