# Included from src/CMakeLists.txt, this embeds shaders/ and assets/ in the resources module. Run as a script,
# it writes one such table: FUNCTION_NAME returns FILES, each under the name at the same place in NAMES.
if(CMAKE_SCRIPT_MODE_FILE)
  set(arrays "")
  set(entries "")
  set(index 0)
  foreach(file name IN ZIP_LISTS FILES NAMES)
    file(READ ${file} hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
    string(APPEND arrays "constexpr char kFile${index}[] = \"${bytes}\";\n")
    string(APPEND entries "  {\"${name}\", {kFile${index}, sizeof kFile${index} - 1}},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  file(WRITE ${OUTPUT} "#include \"resources/resources.hpp\"\nnamespace mandelscope {\nnamespace {\n${arrays}"
    "constexpr EmbeddedFile kFiles[] = {\n${entries}  {}};\n}\n"
    "std::span<const EmbeddedFile> ${FUNCTION_NAME}() { return {kFiles, ${index}}; }\n}\n")
  return()
endif()

# Files after the folder come from system packages, and are embedded under their bare names.
function(embed_folder folder)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_SOURCE_DIR}/${folder}/*)
  list(TRANSFORM names PREPEND ${PROJECT_SOURCE_DIR}/${folder}/ OUTPUT_VARIABLE files)
  foreach(extra IN LISTS ARGN)
    get_filename_component(name ${extra} NAME)
    list(APPEND names ${name})
    list(APPEND files ${extra})
  endforeach()
  set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded_${folder}.cpp)
  add_custom_command(OUTPUT ${output} VERBATIM COMMENT "Embedding ${folder}"
    COMMAND ${CMAKE_COMMAND} -DFUNCTION_NAME=embedded_${folder} "-DFILES=${files}" "-DNAMES=${names}"
            -DOUTPUT=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
  target_sources(ms_resources PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

embed_folder(shaders)
embed_folder(assets ${MANDELSCOPE_SYSTEM_ASSETS})
