# Writes every file under FOLDER into the C file OUTPUT, so that the program needs no shader folder.
file(GLOB_RECURSE names RELATIVE ${FOLDER} ${FOLDER}/*)
set(source "#include \"gpu/embedded_shaders.h\"\n\nconst EmbeddedShader EMBEDDED_SHADERS[] = {\n")
foreach(name IN LISTS names)
  file(READ ${FOLDER}/${name} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND source "    {\"${name}\", \"${bytes}\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${source}    {0},\n};\n")
