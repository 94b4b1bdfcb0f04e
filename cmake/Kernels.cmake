# Every core/<family>/kernels.h lists its kernels as bandscope::<family>::Kernels. Each executor compiles each list
# in a translation unit of its own, so a kernel is named once and an edit rebuilds one family.

file(GLOB kernel_lists CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/core ${PROJECT_SOURCE_DIR}/core/*/kernels.h)
list(TRANSFORM kernel_lists REPLACE "/kernels.h" "" OUTPUT_VARIABLE BANDSCOPE_KERNEL_FAMILIES)

# Adds to `target` the definition of bandscope::<executor>::allKernels(), made with the launchers in `header`.
function(bandscope_instantiate_kernels target executor header extension)
    set(templates ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    foreach(family IN LISTS BANDSCOPE_KERNEL_FAMILIES)
        set(source ${CMAKE_CURRENT_BINARY_DIR}/kernels/${family}.${extension})
        configure_file(${templates}/kernel_family.in ${source} @ONLY)
        target_sources(${target} PRIVATE ${source})
        set_source_files_properties(${source} PROPERTIES
            COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:${BANDSCOPE_LOOP_OPTIONS}>" SKIP_UNITY_BUILD_INCLUSION ON)
        string(APPEND declarations "void add_${family}(KernelTable& table);\n")
        string(APPEND calls "    add_${family}(table);\n")
    endforeach()
    configure_file(${templates}/kernel_table.in ${CMAKE_CURRENT_BINARY_DIR}/kernels/table.cpp @ONLY)
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/kernels/table.cpp)
endfunction()
