rootsmith_module(audit USES cpu archive packages)
find_package(Zydis REQUIRED)
target_link_libraries(rootsmith_audit PRIVATE Zydis::Zydis)

# For rules_digest(). CMake runs again whenever one of these files changes.
file(GLOB_RECURSE rules CONFIGURE_DEPENDS *.?pp ../cpu/*.?pp ../elf/*.?pp ../../recipes/libcs/libc.yaml
  ../../systems/libcs/*.yaml ../../systems/common/glibc.yaml ../../systems/common/go.yaml
  ../../systems/common/packages.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${rules})
set(digest)
foreach(rule IN LISTS rules)
  file(SHA256 ${rule} part)
  string(SHA256 digest "${digest}${part}")
endforeach()
file(CONFIGURE OUTPUT audit_rules_digest.inc CONTENT "\"${digest}\"\n")
target_include_directories(rootsmith_audit PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
