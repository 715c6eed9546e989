find_package(GTest REQUIRED)
include(GoogleTest)

# The tests of src/FOLDER are tests/FOLDER/*.cpp, built into one program. Further arguments are libraries.
function(add_module_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(test_${folder} ${sources})
  target_include_directories(test_${folder} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(test_${folder} PRIVATE ms_${folder} GTest::gtest_main ${ARGN})
  gtest_discover_tests(test_${folder} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)
endfunction()

add_module_tests(base)

add_module_tests(platform)

add_module_tests(numeric)

add_module_tests(model)

add_module_tests(orbit)

add_module_tests(colour ms_backends_gl)

add_module_tests(gl)

add_module_tests(gpu_reduce)

add_module_tests(render)

add_module_tests(engine)

add_module_tests(image dep::png dep::jpeg dep::openexr)

add_module_tests(formats)
target_compile_definitions(test_formats PRIVATE SAMPLES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/formats/samples")
add_subdirectory(fuzz)

add_module_tests(output)

add_module_tests(viewport)

add_module_tests(app)

add_module_tests(ui)
add_dependencies(test_ui mandelscope)
target_compile_definitions(test_ui PRIVATE MANDELSCOPE_PROGRAM="$<TARGET_FILE:mandelscope>")

add_module_tests(cli dep::json GTest::gmock)
add_dependencies(test_cli mandelscope)
target_compile_definitions(test_cli PRIVATE PROGRAM="$<TARGET_FILE:mandelscope>" RECIPES="${PROJECT_SOURCE_DIR}/docs/recipes")

function(add_directions_test name folder visible)
  add_test(NAME ModuleDirections.${name}
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}/src -DMODULE=${folder} "-DVISIBLE=${visible}"
            -P ${CMAKE_CURRENT_SOURCE_DIR}/module_directions.cmake)
endfunction()

get_property(modules GLOBAL PROPERTY MANDELSCOPE_MODULES)
foreach(folder IN LISTS modules)
  string(REPLACE "/" "_" name ${folder})
  get_target_property(visible ms_${name} VISIBLE_MODULES)
  add_directions_test(${name} ${folder} "${visible}")
endforeach()
add_directions_test(RejectsAnUndeclaredUse model "model;base")
set_tests_properties(ModuleDirections.RejectsAnUndeclaredUse PROPERTIES PASS_REGULAR_EXPRESSION "numeric/")
