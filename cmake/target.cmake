# Chooses the target. Whatever depends on the processor is in a folder with the target's name, in each layer that needs
# one, and only the chosen target's folders are built.

set(HUNCH_TARGETS x86 aarch64)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  set(HUNCH_TARGET x86)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  set(HUNCH_TARGET aarch64)
else()
  message(FATAL_ERROR "Hunch runs on x86-64 and AArch64, and this build is for ${CMAKE_SYSTEM_PROCESSOR}.")
endif()
set(HUNCH_OTHER_TARGETS ${HUNCH_TARGETS})
list(REMOVE_ITEM HUNCH_OTHER_TARGETS ${HUNCH_TARGET})

include(${CMAKE_CURRENT_LIST_DIR}/${HUNCH_TARGET}/target.cmake)

# The C++ files in and under a folder, without those of other targets.
function(hunch_list_sources result folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  foreach(other ${HUNCH_OTHER_TARGETS})
    file(GLOB_RECURSE foreign ${folder}/${other}/*.cpp)
    list(REMOVE_ITEM sources ${foreign})
  endforeach()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Gives the file that runs a program of the current folder on this machine. In a cross-build that is a script, run-NAME.
function(hunch_make_runnable result name)
  set(program ${CMAKE_CURRENT_BINARY_DIR}/${name})
  set(${result} ${program} PARENT_SCOPE)
  if(CMAKE_CROSSCOMPILING_EMULATOR)
    set(launcher ${CMAKE_CURRENT_BINARY_DIR}/run-${name})
    list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
    configure_file(${PROJECT_SOURCE_DIR}/cmake/launcher.in ${launcher} @ONLY)
    set(${result} ${launcher} PARENT_SCOPE)
  endif()
endfunction()
