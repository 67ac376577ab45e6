# The program looks for its data at ../share/rootsmith, so the build folder gets the installed layout.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/rootsmith)
foreach(folder specs images patches recipes targets systems compat)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/rootsmith/${folder} SYMBOLIC)
  # rootsmith's own spec needs the source beside it.
  install(DIRECTORY ${folder} DESTINATION share/rootsmith REGEX "/specs/rootsmith[^/]*$" EXCLUDE)
endforeach()
install(TARGETS rootsmith DESTINATION bin)
install(FILES completions/rootsmith DESTINATION share/bash-completion/completions)
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT man1/rootsmith.1 DEPENDS rootsmith cmake/manual-pages
    COMMAND ${PROJECT_SOURCE_DIR}/cmake/manual-pages $<TARGET_FILE:rootsmith> man1)
  add_custom_target(manual_pages ALL DEPENDS man1/rootsmith.1)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/man1 DESTINATION share/man)
endif()
install(FILES README.md CHANGELOG.md CONTRIBUTING.md SECURITY.md DESTINATION share/doc/rootsmith)
# The manual links to these.
foreach(folder recipes targets)
  file(CREATE_LINK ../../rootsmith/${folder} ${PROJECT_BINARY_DIR}/link-to-${folder} SYMBOLIC)
  install(FILES ${PROJECT_BINARY_DIR}/link-to-${folder} DESTINATION share/doc/rootsmith RENAME ${folder})
endforeach()
install(DIRECTORY docs examples DESTINATION share/doc/rootsmith)

# Made now, or `sudo cmake --install` would leave it root's, and cpack could not write it.
if(NOT EXISTS ${PROJECT_BINARY_DIR}/install_manifest.txt)
  file(TOUCH ${PROJECT_BINARY_DIR}/install_manifest.txt)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The rootsmith maintainers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "bubblewrap, ca-certificates, gpgv")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS git)
include(CPack)
