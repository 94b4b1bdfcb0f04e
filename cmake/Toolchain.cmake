# Compilers and their options, for every target.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_program(CCACHE ccache)
if(CCACHE)
    # Relative paths let every checkout share one cache.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
    set(CMAKE_CUDA_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()

find_program(MOLD mold)
if(MOLD)
    add_link_options(-fuse-ld=mold)
endif()

if(NOT MSVC)
    # Only kernels repay -O3 (see Kernels.cmake). Products are fused only where the code calls fma, on both
    # processors, so that CPU and GPU round alike.
    string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
    add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off;-fno-trapping-math;-fno-math-errno>")
    add_link_options(LINKER:--as-needed)
    set(BANDSCOPE_LOOP_OPTIONS -O3)
    # Tests must compile quickly, and need not run fast.
    set(BANDSCOPE_TEST_OPTIONS -O1)
endif()

if(BANDSCOPE_CUDA)
    include(CheckLanguage)
    find_program(CMAKE_CUDA_COMPILER nvcc PATHS /usr/local/cuda/bin)
    check_language(CUDA)
endif()
if(BANDSCOPE_CUDA AND CMAKE_CUDA_COMPILER)
    # Machine code for Hopper, and PTX that the driver compiles for any other card from Turing on.
    set(CMAKE_CUDA_ARCHITECTURES 75-virtual 90-real CACHE STRING "CUDA architectures")
    set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
    set(CMAKE_CUDA_FLAGS "${CMAKE_CUDA_FLAGS} -Xfatbin=-compress-all")
    enable_language(CUDA)
    find_package(CUDAToolkit 12 REQUIRED)
    # CMake 3.25 does not know CUDA_STANDARD 20.
    add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:-std=c++20;--expt-relaxed-constexpr;--fmad=false>")
    set(BANDSCOPE_HAS_CUDA ON)
else()
    message(STATUS "Building without CUDA: Bandscope will compute on the CPU")
endif()

# Warnings for the product's own targets. CMAKE_COMPILE_WARNING_AS_ERROR makes them errors.
function(bandscope_warnings target)
    if(MSVC)
        target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:/W4>)
    else()
        # GCC 12 sees overlaps in std::string concatenation that cannot happen.
        target_compile_options(${target} PRIVATE
            "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wnon-virtual-dtor;-Woverloaded-virtual>"
            "$<$<COMPILE_LANGUAGE:CXX>:-Wno-missing-field-initializers>"
            "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wshadow=local;-Wno-restrict>")
    endif()
endfunction()

# Compiles each folder of a target as one unit, which takes a third of the time: most of it goes into library headers.
function(bandscope_join_folders target)
    if(NOT BANDSCOPE_JOIN_FOLDERS)
        return()
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME name)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${name}")
    endforeach()
endfunction()
