# What `cmake --install` puts where, and the Debian package that CPack makes of it.

include(GNUInstallDirs)
set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATADIR}/doc/bandscope)

# The program finds its modules by this relative place (core/io/modules.cpp), so the whole prefix can move.
get_property(modules GLOBAL PROPERTY BANDSCOPE_MODULES)
install(TARGETS bandscope RUNTIME DESTINATION bin)
install(TARGETS ${modules} LIBRARY DESTINATION lib/bandscope)

install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(FILES docs/notices.md TYPE DOC RENAME copyright)

# The licences of the code that is compiled into the program, as this system's copies of those libraries give them.
set(licences ${CMAKE_INSTALL_DOCDIR}/licences)
foreach(package libcli11-dev libeigen3-dev libfmt-dev libglm-dev nlohmann-json3-dev)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${licences} RENAME ${package}.txt OPTIONAL)
endforeach()
if(BANDSCOPE_HAS_CUDA)
    foreach(part cuda_runtime cuda_cccl)
        file(GLOB terms ${CUDAToolkit_BIN_DIR}/../EULA.txt ${CUDAToolkit_BIN_DIR}/../dist-info/nvidia_${part}-*/licenses/*)
        if(terms)
            list(GET terms 0 first)
            install(FILES ${first} DESTINATION ${licences} RENAME ${part}.txt)
        endif()
    endforeach()
endif()

if(NOT UNIX)
    return()
endif()

install(FILES ${PROJECT_BINARY_DIR}/bandscope.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES resources/desktop/bandscope.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES resources/desktop/bandscope.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES resources/icons/bandscope.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME bandscope)
set(CPACK_PACKAGE_CONTACT "The Bandscope project" CACHE STRING "The package's maintainer, as Name <address>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "viewer for hyperspectral cubes")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "\
Bandscope makes maps, masks and densities from FTIR, Raman, remote-sensing
and camera cubes of any size, live on an NVIDIA GPU or on the CPU. Its
commands apply the same analysis to many cubes.

GDAL adds GeoTIFF and other rasters. HDF5 adds MATLAB v7.3 and netCDF-4.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_STRIP_FILES ON)
# What is loaded while the program runs. The libraries that it links are added in DebianDepends.cmake.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "fonts-dejavu-core, fonts-liberation, libgl1, qt6-image-formats-plugins, qt6-qpa-plugins")
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/DebianDepends.cmake)
set(CPACK_BANDSCOPE_BUILD ${PROJECT_BINARY_DIR})
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
