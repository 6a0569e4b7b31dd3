set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
# The C++ standard is part of a symbol name in SystemC, and Debian builds it as C++17.
set(CMAKE_CXX_STANDARD 17 CACHE STRING "The C++ standard that SystemC was built with")
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_TARGET_MESSAGES OFF)
# The layers can go into a shared library. Hidden, their functions are still inlined and called
# directly there.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)

add_compile_definitions(_DEFAULT_SOURCE _FILE_OFFSET_BITS=64)
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wvla -Wformat=2
  "$<$<COMPILE_LANGUAGE:C>:-Wpedantic;-Wmissing-prototypes;-Wstrict-prototypes>")
# Results must not depend on whether the host fuses multiplies and adds.
add_compile_options(-ffp-contract=off)

if(FLIPSIM_WERROR)
  add_compile_options(-Werror)
endif()

if(FLIPSIM_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
    -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

if(FLIPSIM_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
