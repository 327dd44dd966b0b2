# cmake -DOUTPUT=page_files.cpp -DFOLDER=... -P embed.cmake
# Writes page_file() of page_files.h, with the bytes of each file in FOLDER.
file(GLOB names RELATIVE ${FOLDER} ${FOLDER}/*)
set(cases "")
foreach(name ${names})
  file(READ ${FOLDER}/${name} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND cases "  if (name == \"${name}\") return \"${bytes}\";\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"server/http/page_files.h\"\n\n"
     "std::string_view vedette::page_file(std::string_view name) {\n${cases}  return {};\n}\n")
