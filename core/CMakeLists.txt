file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/presets/*.json)

find_library(DEFLATE_LIBRARY deflate REQUIRED)

add_library(bandscope_core STATIC ${sources})
bandscope_join_folders(bandscope_core)
bandscope_instantiate_kernels(bandscope_core cpu core/cpu/launcher.h cpp)
# Every sample of a file passes through these, whose loops are vectorised only at -O3.
set_source_files_properties(io/samples.cpp io/scatter.cpp PROPERTIES COMPILE_OPTIONS "${BANDSCOPE_LOOP_OPTIONS}")
bandscope_warnings(bandscope_core)
bandscope_guide_fuzzers(bandscope_core)
qt_add_resources(bandscope_core presets PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${presets})
target_include_directories(bandscope_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(bandscope_core
    PUBLIC fmt::fmt
    PRIVATE Eigen3::Eigen nlohmann_json::nlohmann_json Qt6::Core TBB::tbb ZLIB::ZLIB ${DEFLATE_LIBRARY})

add_subdirectory(modules)
