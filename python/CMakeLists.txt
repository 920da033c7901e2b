# pith._native, the compiled half of the Python module.
if(SKBUILD)
  find_package(Python 3.14 REQUIRED COMPONENTS Interpreter Development.Module)
elseif(NOT CMAKE_CROSSCOMPILING)
  find_package(Python 3.14 QUIET COMPONENTS Interpreter Development.Module)
endif()
if(NOT Python_FOUND)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS native/*.cc)
add_library(python_module MODULE EXCLUDE_FROM_ALL ${sources})
target_link_libraries(python_module PRIVATE pith_engine Python::Module)
# With the stable ABI, one wheel serves every Python from 3.14 on.
target_compile_definitions(python_module PRIVATE Py_LIMITED_API=0x030E0000)
# Other extensions in the process bring their own Abseil and Protocol Buffers.
target_link_options(python_module PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(python_module PROPERTIES
  OUTPUT_NAME _native PREFIX "" SUFFIX .abi3.so CXX_VISIBILITY_PRESET hidden)

if(SKBUILD)
  install(TARGETS python_module DESTINATION pith COMPONENT python)
else()
  # Beside its Python half, where the tests and benchmarks import it.
  set_target_properties(python_module PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/pith)
endif()
