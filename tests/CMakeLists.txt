find_package(GTest REQUIRED)
include(GoogleTest)

# Optimising the tests themselves would take longer than running them.
add_compile_options($<$<CONFIG:Release,Sanitize>:-O0>)

# The tests of src/FOLDER are tests/FOLDER/*.cpp, built into one program and labelled FOLDER.
# Further arguments are libraries.
function(add_module_tests folder)
  list(TRANSFORM system_folders REPLACE .+ ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/\\0/*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp ${patterns})
  string(REPLACE "/" "_" name ${folder})
  add_executable(test_${name} ${sources})
  target_include_directories(test_${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(test_${name} PRIVATE $<TARGET_NAME_IF_EXISTS:ms_${name}> GTest::gtest_main ${ARGN})
  gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300 LABELS ${name})
endfunction()

add_module_tests(base)
add_executable(child child/main.cpp)
target_link_libraries(child PRIVATE ms_platform)
add_library(uses_child INTERFACE)
add_dependencies(uses_child child)
target_compile_definitions(uses_child INTERFACE CHILD="$<TARGET_FILE:child>")

add_module_tests(platform ms_platform_fonts uses_child)
add_module_tests(typeset)
if(MANDELSCOPE_FONT MATCHES DejaVu)
  target_compile_definitions(test_typeset PRIVATE FONT_IS_DEJAVU)
endif()
add_module_tests(numeric)
add_module_tests(formula ms_formula_syntax ms_scene)
add_module_tests(scene)
add_module_tests(deep dep::highway)
add_module_tests(colour ms_devices_gl)
add_module_tests(tour)
add_module_tests(explain)
add_module_tests(gl)
add_module_tests(devices/reduce)
add_module_tests(render)
add_module_tests(devices uses_child)
add_module_tests(landscape)
add_module_tests(buddhabrot)
# The plain sampling that they compare with takes millions of orbits.
set_source_files_properties(buddhabrot/plain_sampling.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_UNITY_BUILD_INCLUSION ON)
add_module_tests(formats/images dep::zlib dep::png dep::jpeg dep::openexr)
add_module_tests(formats)
target_compile_definitions(test_formats PRIVATE SAMPLES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/formats/samples")
add_subdirectory(fuzz)

add_module_tests(output ms_output_shards)
add_module_tests(release1 ms_output_shards ms_app)
target_compile_definitions(test_release1 PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/release1/files")
add_module_tests(release2 ms_app)
target_compile_definitions(test_release2 PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/release2/files")
add_module_tests(viewport)
add_module_tests(app)
# Most of these drive an X11 window. MANDELSCOPE_PROGRAM, in the environment, points them at another build, as under Wine.
if(system STREQUAL linux)
  add_module_tests(ui dep::imgui dep::glfw)
  add_dependencies(test_ui mandelscope)
  add_test(NAME Endurance.TellsACreepFromAPlateau COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/ui/memory_creep_test.sh)
  target_compile_definitions(test_ui PRIVATE GLFW_INCLUDE_NONE MANDELSCOPE_PROGRAM="$<TARGET_FILE:mandelscope>")
endif()

add_module_tests(cli dep::json GTest::gmock)
add_dependencies(test_cli mandelscope)
target_compile_definitions(test_cli PRIVATE PROGRAM="$<TARGET_FILE:mandelscope>" RECIPES="${PROJECT_SOURCE_DIR}/docs/recipes")

if(NOT WIN32)
  add_test(NAME Run.ChoosesWhereThePackagesComeFrom COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run_test.sh)
endif()

add_test(NAME Sources.IncludeHeadersPortably
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/portable_headers.cmake)

function(add_directions_test name folders visible)
  add_test(NAME ModuleDirections.${name}
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}/src "-DFOLDERS=${folders}" "-DVISIBLE=${visible}"
            -P ${CMAKE_CURRENT_SOURCE_DIR}/module_directions.cmake)
endfunction()

get_property(modules GLOBAL PROPERTY MANDELSCOPE_MODULES)
foreach(folder IN LISTS modules)
  string(REPLACE "/" "_" name ${folder})
  get_target_property(visible ms_${name} VISIBLE_MODULES)
  get_target_property(folders ms_${name} FOLDERS)
  add_directions_test(${name} "${folders}" "${visible}")
endforeach()
add_directions_test(RejectsAnUndeclaredUse scene/view "scene/view;base")
set_tests_properties(ModuleDirections.RejectsAnUndeclaredUse PROPERTIES PASS_REGULAR_EXPRESSION "numeric/")

function(add_definitions_test name folder other_systems)
  add_test(NAME OneDefinition.${name}
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}/${folder} "-DOTHER_SYSTEMS=${other_systems}"
            -P ${CMAKE_CURRENT_SOURCE_DIR}/one_definition.cmake)
endfunction()

add_definitions_test(HoldsOnLinux src "macos|windows")
add_definitions_test(HoldsOnMacOs src "linux|windows")
add_definitions_test(HoldsOnWindows src "linux|macos|posix")
add_definitions_test(RejectsTwins tests/defined_twice windows)
set_tests_properties(OneDefinition.RejectsTwins PROPERTIES PASS_REGULAR_EXPRESSION "Defined twice: mandelscope::Twin")
