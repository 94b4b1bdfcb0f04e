# Readers that need a large library. The program loads them on first use, and runs without them (see core/io/modules.h).

find_package(GDAL 3.6)
find_package(HDF5 1.10.7 COMPONENTS C)

add_custom_target(bandscope_modules)

function(bandscope_module name library)
    if(NOT TARGET ${library})
        message(STATUS "Building without ${name}: Bandscope will not read its formats")
        return()
    endif()
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
    add_library(bandscope_${name} MODULE ${sources})
    bandscope_warnings(bandscope_${name})
    set_target_properties(bandscope_${name} PROPERTIES PREFIX "")
    target_link_libraries(bandscope_${name} PRIVATE bandscope_core ${library})
    add_dependencies(bandscope_modules bandscope_${name})
    set_property(GLOBAL APPEND PROPERTY BANDSCOPE_MODULES bandscope_${name})
endfunction()

bandscope_module(gdal GDAL::GDAL)
bandscope_module(hdf5 HDF5::HDF5)
