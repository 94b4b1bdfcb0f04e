# CPack reads this when it makes the package. Its own search for libraries would make those of the modules, which are
# far larger than the program, required.

function(packages_linked_by files result)
    # dpkg-shlibdeps wants to be in a source package.
    set(folder ${CPACK_BANDSCOPE_BUILD}/_CPack_Packages)
    file(WRITE ${folder}/debian/control "")
    execute_process(COMMAND dpkg-shlibdeps -O ${files} WORKING_DIRECTORY ${folder}
        OUTPUT_VARIABLE packages OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_VARIABLE messages RESULT_VARIABLE failed)
    if(failed)
        message(FATAL_ERROR "dpkg-shlibdeps: ${failed} ${messages}")
    endif()
    string(REGEX REPLACE "^shlibs:Depends=" "" packages "${packages}")
    string(REPLACE ", " ";" packages "${packages}")
    set(${result} ${packages} PARENT_SCOPE)
endfunction()

packages_linked_by(${CPACK_BANDSCOPE_BUILD}/bandscope required)
list(JOIN required ", " text)
string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", ${text}")

file(GLOB modules ${CPACK_BANDSCOPE_BUILD}/bandscope_*.so)
if(modules)
    packages_linked_by("${modules}" recommended)
    list(FILTER recommended INCLUDE REGEX "gdal|hdf5")
    list(JOIN recommended ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
endif()
