# A libFuzzer program for each parser: see docs/files.md. Without the option their sources are only compiled.
option(MANDELSCOPE_FUZZ "Build the fuzzers (needs clang)" OFF)

function(add_fuzzer name source)
  if(MANDELSCOPE_FUZZ)
    add_executable(fuzz_${name} ${source})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
    set(corpus ${CMAKE_CURRENT_BINARY_DIR}/corpus/${name})
    file(MAKE_DIRECTORY ${corpus})
    # OpenEXR sets aside as much as a damaged header claims, up to 2 GiB, before it finds the file too short.
    add_test(NAME Fuzz.${name} COMMAND fuzz_${name} -seed=1 -max_total_time=2 -rss_limit_mb=6000 ${corpus}
             ${PROJECT_SOURCE_DIR}/tests/formats/samples ${PROJECT_SOURCE_DIR}/tests/release1/files
             ${CMAKE_CURRENT_SOURCE_DIR}/seeds)
  else()
    add_library(fuzz_${name} OBJECT ${source})
  endif()
  target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(fuzz_${name} PRIVATE ms_formats ms_formula_program)
  target_compile_definitions(fuzz_${name} PRIVATE ${ARGN})
endfunction()

add_custom_target(fuzzers)
add_fuzzer(open open_fuzzer.cpp)
add_fuzzer(numbers numbers_fuzzer.cpp)
add_fuzzer(formula formula_fuzzer.cpp)
add_fuzzer(embedded_text embedded_text_fuzzer.cpp)
add_fuzzer(SceneFile importer_fuzzer.cpp IMPORTER=kSceneFile)
if(MANDELSCOPE_FUZZ)
  foreach(format TourFile KallesFraktaler Fraktaler3 RustFractal Xaos Fractint FormulaFile UltraFractal Gnofract GimpGradient
          GimpPalette ColourMap DeepDrill ViewerLink Coordinates)
    add_fuzzer(${format} importer_fuzzer.cpp IMPORTER=k${format})
  endforeach()
endif()
