include(GNUInstallDirs)

# The program itself writes its man page and its completion scripts.
set(generated "")
function(install_from_program name destination)
  set(file ${CMAKE_CURRENT_BINARY_DIR}/${destination}/${name})
  cmake_path(GET file PARENT_PATH folder)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${file} COMMAND mandelscope ${ARGN} ${file} DEPENDS mandelscope COMMENT "Writing ${name}")
  install(FILES ${file} DESTINATION ${CMAKE_INSTALL_DATADIR}/${destination})
  set(generated ${generated} ${file} PARENT_SCOPE)
endfunction()

install_from_program(mandelscope.1.gz man/man1 manual man | gzip -9n >)
install_from_program(mandelscope bash-completion/completions manual bash >)
install_from_program(_mandelscope zsh/vendor-completions manual zsh >)
install_from_program(mandelscope.fish fish/vendor_completions.d manual fish >)
add_custom_target(desktop_files ALL DEPENDS ${generated})

install(TARGETS mandelscope)
install(FILES ${PROJECT_SOURCE_DIR}/assets/icon.png RENAME mandelscope.png
        DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/256x256/apps)
install(FILES mandelscope.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES mandelscope.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)
install(FILES FONTS.txt DESTINATION ${CMAKE_INSTALL_DOCDIR})
foreach(package fonts-inter fonts-dejavu-core fonts-material-design-icons-iconfont)
  install(FILES /usr/share/doc/${package}/copyright RENAME ${package}.txt DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences OPTIONAL)
endforeach()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DOCDIR} USE_SOURCE_PERMISSIONS)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Mandelscope project")
set(CPACK_PACKAGE_DESCRIPTION
  "Explores the Mandelbrot set and its Julia sets at any depth, on a GPU or the CPU,\nand makes posters and zoom videos.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded or started at run time, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, ocl-icd-libopencl1 | libopencl1")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "opencl-icd, parallel")
include(CPack)
