# diorama_options: the flags that all of the project's own code is compiled with.
add_library(diorama_options INTERFACE)
target_compile_definitions(diorama_options INTERFACE
  _XOPEN_SOURCE=700 _DEFAULT_SOURCE DIORAMA_VERSION="${PROJECT_VERSION}")
target_compile_options(diorama_options INTERFACE
  -Wall -Wextra -Wshadow -Wvla -Wformat=2 -Wundef -Wwrite-strings
  "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes;-Wno-missing-braces>"
  -fno-math-errno) # lets sqrt be one instruction

if(DIORAMA_STRICT)
  target_compile_options(diorama_options INTERFACE -Werror)
endif()

if(DIORAMA_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  target_compile_options(diorama_options INTERFACE ${sanitizers} -O1 -fno-omit-frame-pointer)
  target_link_options(diorama_options INTERFACE ${sanitizers})
  add_library(sanitizer_support OBJECT cmake/sanitizer_support.c)
  target_sources(diorama_options INTERFACE
    $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:$<TARGET_OBJECTS:sanitizer_support>>)
endif()
