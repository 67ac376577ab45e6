# Libraries come from the sysroot, the project's own folders and those that the user names, never from the host.
#
# CMake's only means for that is CMAKE_FIND_ROOT_PATH. It keeps a search folder that lies within a root, and looks for
# any other folder under each root.
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

# The project's folders are roots too, but its own include and lib must not pass for the system's.
# So those names are ignored, and given in full for each real root.
set(_rootsmith_own "${CMAKE_SOURCE_DIR}" "${CMAKE_BINARY_DIR}")
list(APPEND CMAKE_SYSTEM_IGNORE_PATH /include /include/@MULTIARCH@ /lib /lib/@MULTIARCH@)
list(APPEND CMAKE_SYSTEM_IGNORE_PREFIX_PATH ${_rootsmith_own})

function(_rootsmith_roots_changed)
  foreach(root IN LISTS CMAKE_FIND_ROOT_PATH CMAKE_SYSROOT)
    list(FIND _rootsmith_own "${root}" own)
    if(own EQUAL -1)
      list(APPEND CMAKE_SYSTEM_INCLUDE_PATH "${root}/include")
      list(APPEND CMAKE_SYSTEM_LIBRARY_PATH "${root}/lib/@MULTIARCH@" "${root}/lib")
    endif()
  endforeach()
  foreach(list CMAKE_SYSTEM_INCLUDE_PATH CMAKE_SYSTEM_LIBRARY_PATH)
    list(REMOVE_DUPLICATES ${list})
    set(${list} "${${list}}" PARENT_SCOPE)
  endforeach()
endfunction()

# Makes a root of each folder in these variables, and in the environment's, unless it is the host's system.
function(_rootsmith_add_roots)
  set(roots ${CMAKE_FIND_ROOT_PATH})
  foreach(name IN LISTS ARGN)
    file(TO_CMAKE_PATH "$ENV{${name}}" from_environment)
    foreach(folder IN LISTS ${name} from_environment)
      if(IS_ABSOLUTE "${folder}" AND NOT folder MATCHES "^/*(usr(/local)?)?(/(lib|lib64|include|share)(/.*)?)?/*$")
        list(APPEND roots "${folder}")
      endif()
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES roots)
  set(_rootsmith_roots "${roots}" PARENT_SCOPE)
endfunction()

# The project may name more folders at any time before find_package. That call sets CMAKE_FIND_PACKAGE_NAME, so watching
# the variable catches it.
macro(_rootsmith_watch variable access)
  if("${access}" STREQUAL "MODIFIED_ACCESS")
    if("${variable}" STREQUAL "CMAKE_FIND_ROOT_PATH")
      _rootsmith_roots_changed()
    else()
      string(TOUPPER "${CMAKE_FIND_PACKAGE_NAME}" _rootsmith_upper)
      _rootsmith_add_roots(${CMAKE_FIND_PACKAGE_NAME}_ROOT ${_rootsmith_upper}_ROOT ${_rootsmith_upper}_ROOT_DIR
                           CMAKE_PREFIX_PATH CMAKE_INCLUDE_PATH CMAKE_LIBRARY_PATH)
      set(CMAKE_FIND_ROOT_PATH "${_rootsmith_roots}")
    endif()
  endif()
endmacro()

_rootsmith_add_roots(CMAKE_PREFIX_PATH CMAKE_INCLUDE_PATH CMAKE_LIBRARY_PATH _rootsmith_own CMAKE_INSTALL_PREFIX)
set(CMAKE_FIND_ROOT_PATH "${_rootsmith_roots}")
_rootsmith_roots_changed()
get_property(_rootsmith_watches GLOBAL PROPERTY ROOTSMITH_WATCHES)
if(NOT _rootsmith_watches)
  set_property(GLOBAL PROPERTY ROOTSMITH_WATCHES ON)
  foreach(_rootsmith_name CMAKE_FIND_PACKAGE_NAME CMAKE_PREFIX_PATH CMAKE_FIND_ROOT_PATH)
    variable_watch(${_rootsmith_name} _rootsmith_watch)
  endforeach()
endif()
