file(GLOB sources CONFIGURE_DEPENDS */*.cpp */*.h)
file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/* ${PROJECT_SOURCE_DIR}/shaders/*)

add_library(bandscope_app STATIC ${sources})
bandscope_join_folders(bandscope_app)
bandscope_warnings(bandscope_app)
# Without the dependency, moc would not look at a file that the glob has newly found.
set_target_properties(bandscope_app PROPERTIES AUTOMOC ON AUTOGEN_TARGET_DEPENDS "${sources}")
qt_add_resources(bandscope_app app_resources PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${resources})
target_compile_definitions(bandscope_app PRIVATE BANDSCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(bandscope_app
    PUBLIC bandscope_core bandscope_gpu glm::glm Qt6::OpenGL Qt6::Svg Qt6::Widgets
    PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

add_executable(bandscope main.cpp)
bandscope_warnings(bandscope)
target_link_libraries(bandscope PRIVATE bandscope_app)
add_dependencies(bandscope bandscope_modules)

if(UNIX)
    add_custom_command(TARGET bandscope POST_BUILD WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
        COMMAND bandscope --manual > bandscope.1
        COMMAND gzip --best --no-name --force bandscope.1)
endif()
