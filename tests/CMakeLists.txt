# One GoogleTest program per folder.

find_package(GTest REQUIRED)

foreach(folder ${HUNCH_FOLDERS})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp)
  if(sources)
    add_executable(${folder}_tests ${sources})
    target_link_libraries(${folder}_tests PRIVATE ${HUNCH_LAST_LIBRARY} GTest::gtest_main GTest::gmock)
    add_test(NAME ${folder} COMMAND ${folder}_tests)
  endif()
endforeach()
