# What is installed on every system. The rule sets and the pages are inside the program, which looks for its fonts
# from where it lies.
install(TARGETS vedette DESTINATION bin)
foreach(face Sans Sans-Bold Sans-Oblique Sans-BoldOblique Serif Serif-Bold Serif-Italic Serif-BoldItalic)
  file(GLOB_RECURSE font /usr/share/fonts/DejaVu${face}.ttf)
  list(POP_FRONT font font_file)
  if(font_file)
    install(FILES ${font_file} DESTINATION share/vedette/fonts)
  else()
    message(WARNING "The font DejaVu${face} is missing, so it will not be installed: run scripts/setup.")
  endif()
endforeach()
install(FILES /usr/share/doc/fonts-dejavu-core/copyright DESTINATION share/vedette/fonts OPTIONAL)
install(DIRECTORY datasets/games datasets/rules DESTINATION share/vedette)

include(cmake/install_${VEDETTE_SYSTEM}.cmake)
