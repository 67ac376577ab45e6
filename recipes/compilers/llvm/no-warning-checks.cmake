# LLVM's runtimes try out a hundred warning options, each with a build of its own. Nobody reads the warnings.
include(CheckCCompilerFlag)
include(CheckCXXCompilerFlag)
include_guard(GLOBAL)
foreach(language c cxx)
  cmake_language(EVAL CODE "
    function(check_${language}_compiler_flag flag result)
      if(flag MATCHES \"^(-W[a-z][^, ]*|-pedantic|/.*)$\")
        set(\${result} \"\" CACHE INTERNAL \"\")
      else()
        _check_${language}_compiler_flag(\"\${flag}\" \${result})
      endif()
    endfunction()")
endforeach()
