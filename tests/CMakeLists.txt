# One GoogleTest program per folder, the JavaScript tests in each tier, and the rules on includes and targets.

find_package(GTest REQUIRED)

add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/targets.cpp frontend/compiled.cpp)
target_link_libraries(fuzzer PRIVATE hunch_shell)
target_precompile_headers(fuzzer REUSE_FROM json_headers)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)

add_executable(test262-server EXCLUDE_FROM_ALL test262/server.cpp)
target_link_libraries(test262-server PRIVATE hunch_shell)
target_precompile_headers(test262-server REUSE_FROM json_headers)
hunch_make_runnable(runnable test262-server)

add_compile_options(-O0)  # Optimizing the tests themselves takes far longer than it saves.
hunch_header_group(test_headers HEADERS <gmock/gmock.h> <gtest/gtest.h> LIBRARIES GTest::gmock)

# The tests of the public API see nothing else.
add_library(public_api INTERFACE)
target_link_libraries(public_api INTERFACE Hunch::hunch hunch_settings fmt::fmt)

foreach(folder ${HUNCH_FOLDERS} api)
  hunch_list_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  if(sources)
    add_executable(${folder}_tests ${sources})
    target_link_libraries(${folder}_tests PRIVATE
      $<IF:$<STREQUAL:${folder},api>,public_api,${HUNCH_LAST_LIBRARY}> GTest::gtest_main GTest::gmock)
    target_precompile_headers(${folder}_tests REUSE_FROM test_headers)
    hunch_make_runnable(runnable ${folder}_tests)
    add_test(NAME ${folder} COMMAND ${runnable})
  endif()
endforeach()

find_package(rapidcheck REQUIRED)
target_link_libraries(feedback_tests PRIVATE rapidcheck)

add_test(NAME layering COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-layering ${PROJECT_SOURCE_DIR} ${HUNCH_FOLDERS})
list(JOIN HUNCH_TARGETS , targets)
add_test(NAME targets COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-targets ${PROJECT_SOURCE_DIR} ${targets} ${HUNCH_FOLDERS})
add_test(NAME findings
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-findings ${HUNCH_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/findings)

add_test(NAME generator WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMAND ${CMAKE_COMMAND} -E env HUNCH=${HUNCH_PROGRAM} python3 -m unittest generator.self_test)
add_test(NAME differential COMMAND ${PROJECT_SOURCE_DIR}/scripts/differential --count 40 --jobs 2
  --hunch ${HUNCH_PROGRAM} --save ${PROJECT_BINARY_DIR}/differential)
set_tests_properties(differential PROPERTIES PROCESSORS 2)
add_test(NAME expressions
  COMMAND ${HUNCH_PROGRAM} --deterministic --expose-internals ${CMAKE_CURRENT_SOURCE_DIR}/optimizer/expressions.js 1000)

add_dependencies(api_tests hunch-program)
target_compile_definitions(api_tests PRIVATE HUNCH_PROGRAM="${HUNCH_PROGRAM}")

if(TARGET shell_tests)
  add_dependencies(shell_tests hunch-program hunch-library)
  target_compile_definitions(shell_tests PRIVATE HUNCH_PROGRAM="${HUNCH_PROGRAM}"
    HUNCH_LIBRARY="$<TARGET_FILE:hunch-library>" HUNCH_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/shell/fixtures")
endif()

file(GLOB host_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/host/*.test.cjs)
foreach(script ${host_tests})
  add_test(NAME ${script} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMAND ${HUNCH_PROGRAM} ${script})
  set_tests_properties(${script} PROPERTIES TIMEOUT 300)
endforeach()

set(flags_default "")
set(flags_no-jit --no-jit)
set(flags_stress-jit --stress-jit --verify)
set(flags_stress-all --stress-jit --stress-deopt 97 --stress-gc 1009)

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/js/*.js)
list(REMOVE_ITEM scripts js/harness.js)
foreach(script ${scripts})
  foreach(mode default no-jit stress-jit stress-all)
    add_test(NAME ${script}:${mode} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
      COMMAND ${HUNCH_PROGRAM} ${flags_${mode}} --expose-internals --script js/harness.js --script ${script})
    set_tests_properties(${script}:${mode} PROPERTIES TIMEOUT 300 LABELS ${mode})
  endforeach()
endforeach()
