# Writes INPUT to the header OUTPUT as the string NAME, and lists the files that it included in OUTPUT.d.
get_filename_component(folder ${INPUT} DIRECTORY)
file(READ ${INPUT} text)
set(files ${INPUT})
while(text MATCHES "#include \"([^\"]+)\"")
    set(directive ${CMAKE_MATCH_0})
    list(APPEND files ${folder}/${CMAKE_MATCH_1})
    file(READ ${folder}/${CMAKE_MATCH_1} included)
    string(REPLACE "${directive}" "${included}" text "${text}")
endwhile()

# A list of characters, since MSVC limits the length of a string literal.
string(HEX "${text}" hex)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," characters "${hex}")
file(WRITE ${OUTPUT} "#pragma once\nnamespace vrs::embedded {\ninline constexpr char ${NAME}[] = {${characters}0};\n}\n")

list(TRANSFORM files REPLACE " " "\\\\ ")
list(JOIN files " " files)
string(REPLACE " " "\\ " target "${OUTPUT}")
file(WRITE ${OUTPUT}.d "${target}: ${files}\n")
