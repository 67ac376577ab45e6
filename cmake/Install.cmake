# The program looks for its data at ../share/rootsmith, so the build folder gets the installed layout.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/rootsmith)
foreach(folder specs images patches recipes)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/rootsmith/${folder} SYMBOLIC)
  install(DIRECTORY ${folder} DESTINATION share/rootsmith)
endforeach()
install(TARGETS rootsmith DESTINATION bin)
