# BANDSCOPE_SANITIZE, as scripts/sanitize and scripts/fuzz use it.

# Lets libFuzzer see which branches of the target's parsers an input takes.
function(bandscope_guide_fuzzers target)
    if(BANDSCOPE_SANITIZE STREQUAL "address")
        target_compile_options(${target} PRIVATE -O1 -fsanitize=fuzzer-no-link
            -fsanitize-coverage-allowlist=${PROJECT_SOURCE_DIR}/tests/fuzz/guides.txt)
    endif()
endfunction()

if(NOT BANDSCOPE_SANITIZE)
    return()
endif()

if(BANDSCOPE_SANITIZE STREQUAL "address")
    set(sanitizers -fsanitize=address,undefined)
elseif(BANDSCOPE_SANITIZE STREQUAL "thread")
    set(sanitizers -fsanitize=thread)
else()
    message(FATAL_ERROR "BANDSCOPE_SANITIZE is address or thread, not ${BANDSCOPE_SANITIZE}")
endif()
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR BANDSCOPE_HAS_CUDA)
    message(FATAL_ERROR "BANDSCOPE_SANITIZE needs Clang and -DBANDSCOPE_CUDA=OFF")
endif()

add_compile_options(${sanitizers} -fno-omit-frame-pointer)
add_link_options(${sanitizers})
# An index past the end of a span or a vector's size is still inside some allocation, where no sanitizer would see it.
add_compile_definitions(_GLIBCXX_ASSERTIONS)

# Instrumented code is not vectorised, so more optimisation would only lengthen the build.
set(CMAKE_CXX_FLAGS_DEBUG -gline-tables-only)
set(BANDSCOPE_LOOP_OPTIONS -O1)
set(BANDSCOPE_TEST_OPTIONS "")
