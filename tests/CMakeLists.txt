find_package(Qt6 REQUIRED COMPONENTS Test)

set(BANDSCOPE_SAMPLES ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH "Real files for the tests; they skip without")

add_compile_options(${BANDSCOPE_TEST_OPTIONS})

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
bandscope_join_folders(test_support)
target_link_libraries(test_support PUBLIC bandscope_core bandscope_gpu Qt6::Test)

# Every build compiles the fuzz targets and runs their seeds as tests. Only a sanitised one can link libFuzzer.
file(GLOB fuzz CONFIGURE_DEPENDS fuzz/*.cpp)
add_library(fuzz_targets STATIC ${fuzz})
bandscope_join_folders(fuzz_targets)
target_link_libraries(fuzz_targets PUBLIC test_support PRIVATE ZLIB::ZLIB)
if(BANDSCOPE_SANITIZE STREQUAL "address")
    add_executable(bandscope_fuzz EXCLUDE_FROM_ALL fuzz/entry/libfuzzer.cpp)
    target_link_libraries(bandscope_fuzz PRIVATE fuzz_targets TBB::tbb -fsanitize=fuzzer)
    # Away from the modules, so that no input reaches the parsers of GDAL or HDF5.
    set_target_properties(bandscope_fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz)
elseif(UNIX)
    add_library(bandscope_fuzz OBJECT fuzz/entry/libfuzzer.cpp)
    target_link_libraries(bandscope_fuzz PRIVATE fuzz_targets TBB::tbb)
endif()

# One program for a folder of tests, and one CTest entry for each of its <name>_test.cpp.
function(bandscope_tests folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    if(BANDSCOPE_SANITIZE STREQUAL "thread" AND folder STREQUAL "app")
        list(FILTER sources INCLUDE REGEX "/tests/app/(main|document/|support/|window/)") # Those of the worker.
    endif()
    add_executable(${folder}_tests ${sources})
    bandscope_join_folders(${folder}_tests)
    set_target_properties(${folder}_tests PROPERTIES AUTOMOC ON AUTOGEN_TARGET_DEPENDS "${sources}")
    target_link_libraries(${folder}_tests PRIVATE test_support ${ARGN})
    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    foreach(source IN LISTS sources)
        get_filename_component(name ${source} NAME_WE)
        add_test(NAME ${folder}/${name} COMMAND ${folder}_tests ${name})
        set_tests_properties(${folder}/${name} PROPERTIES
            TIMEOUT 600 ENVIRONMENT BANDSCOPE_SAMPLES=${BANDSCOPE_SAMPLES})
    endforeach()
endfunction()

bandscope_tests(core fuzz_targets Eigen3::Eigen nlohmann_json::nlohmann_json TBB::tbb ZLIB::ZLIB)
bandscope_tests(app bandscope_app)
add_dependencies(core_tests bandscope_modules)
add_dependencies(app_tests bandscope)
if(BANDSCOPE_SANITIZE STREQUAL "address")
    target_sources(app_tests PRIVATE sanitize/keep_libraries.cpp)
elseif(BANDSCOPE_SANITIZE STREQUAL "thread")
    set(invoke _ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv)
    target_sources(app_tests PRIVATE sanitize/queued_calls.cpp)
    set_source_files_properties(sanitize/queued_calls.cpp PROPERTIES COMPILE_DEFINITIONS INVOKE_SYMBOL="${invoke}")
    target_link_options(app_tests PRIVATE LINKER:--wrap=${invoke})
endif()

# Bandscope's side of the benchmark; bench/run.py drives it.
file(GLOB bench CONFIGURE_DEPENDS bench/*.cpp bench/actions/*.cpp)
add_executable(bandscope_bench EXCLUDE_FROM_ALL ${bench})
bandscope_join_folders(bandscope_bench)
target_link_libraries(bandscope_bench PRIVATE bandscope_core bandscope_gpu nlohmann_json::nlohmann_json Qt6::Core)

# The one job that needs a display has a program of its own.
add_executable(bandscope_display_bench EXCLUDE_FROM_ALL bench/display/main.cpp)
target_link_libraries(bandscope_display_bench PRIVATE bandscope_app)
add_dependencies(bandscope_bench bandscope_display_bench)

# Comparisons with Python libraries, through the command line. scripts/test puts their interpreter on the path.
file(GLOB peers CONFIGURE_DEPENDS peers/test_*.py)
foreach(file IN LISTS peers)
    get_filename_component(name ${file} NAME_WE)
    add_test(NAME peers/${name} COMMAND /usr/bin/env python3 -m pytest -q -rs -p no:cacheprovider ${file})
    set_tests_properties(peers/${name} PROPERTIES
        TIMEOUT 600 ENVIRONMENT "BANDSCOPE=$<TARGET_FILE:bandscope>;BANDSCOPE_SAMPLES=${BANDSCOPE_SAMPLES}")
endforeach()

add_executable(bandscope_window_bench EXCLUDE_FROM_ALL bench/window/main.cpp bench/window/tour.cpp)
bandscope_join_folders(bandscope_window_bench)
target_link_libraries(bandscope_window_bench PRIVATE bandscope_app nlohmann_json::nlohmann_json Qt6::OpenGLWidgets)
